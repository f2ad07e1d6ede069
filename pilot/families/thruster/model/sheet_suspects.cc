#include "pilot/families/thruster/model/sheet_suspects.h"

#include "absl/strings/str_cat.h"
#include "proto/sheet_check.h"

namespace sortie::pilot::thruster {
namespace {

// Checks the fields of one axis.
struct AxisAudit {
  void Check(const char* field, float said, float measured, Parameter parameter) const {
    // A host that reaches a commanded rate sooner than it says does no harm, nor one that could
    // turn faster than it lets the pilot.
    const bool only_if_weak =
        parameter == kLimit || parameter == kReverseLimit || parameter == kDrag;
    if (measured * kWrongFactor > said && (only_if_weak || measured < kWrongFactor * said)) return;
    const float unit = sheet.turns() ? Radians(1) : 1;
    found.push_back({{.field = absl::StrCat(family, kControlNames[sheet.axis], ".", field),
                      .declared = said / unit,
                      .measured = measured / unit},
                     sheet.axis,
                     parameter,
                     parameter == kDrag ? measured / said : said / measured});
  }

  void CheckTurn() const {
    if (sheet.commands_rate) {
      const bool is_default =
          std::abs(sheet.accel * kDefaultSecondsToTurnRate / sheet.full_rate - 1) < 1e-3F;
      if (!is_default) Check("accel_dps2", sheet.accel, values[kLimit], kLimit);
      return Check("rate_dps", sheet.full_rate, values[kGain], kGain);
    }
    Check("accel_dps2", sheet.accel, values[kGain], kGain);
    if (values[kDrag] > 0) Check("rate_dps", sheet.full_rate, values[kGain] / values[kDrag], kDrag);
  }

  void CheckTravel(const Response& response, const Proof& proof) const {
    const bool rate = sheet.commands_rate;
    const Parameter strength = rate ? kLimit : kGain;
    std::array names = {"accel_mps2", "reverse_accel_mps2"};
    if (kControlSigns[sheet.axis] < 0) std::swap(names[0], names[1]);
    if ((proof.forward & AxisBit(sheet.axis)) != 0) {
      Check(names[0], sheet.accel, values[strength], strength);
      if (rate) Check("speed_mps", sheet.full_rate, values[kGain], kGain);
    }
    if ((proof.reverse & AxisBit(sheet.axis)) != 0 && sheet.reverses) {
      Check(names[1], sheet.reverse_accel,
            (rate ? response.reverse_limit : response.reverse_gain)[sheet.axis],
            !sheet.is_throttle() ? strength
            : rate               ? kReverseLimit
                                 : kReverse);
    }
  }

  const char* family;
  const AxisSheet& sheet;
  const AxisParameters& values;
  std::vector<Suspect>& found;
};

}  // namespace

std::vector<Suspect> FindSuspects(const CraftModel& model, const v1::VehicleType& declared,
                                  uint32_t axes) {
  const Proof& proof = model.proof();
  std::vector<Suspect> found;
  for (axes &= proof.forward | proof.reverse; axes != 0;) {
    const int axis = TakeLowest(axes);
    const AxisAudit audit{declared.has_planar() ? "planar." : "thrusters.", model.sheet(axis),
                          model.values(axis), found};
    if (audit.sheet.turns()) {
      audit.CheckTurn();
    } else {
      audit.CheckTravel(model.response(), proof);
    }
  }
  return found;
}

}  // namespace sortie::pilot::thruster
