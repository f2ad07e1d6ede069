#include "pilot/tactics/berth.h"
#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct ReturnTuning {
  // A craft that hovers has parked below this share of its cruise speed. Higher, and flying through
  // counts; lower, and a gust keeps it from arriving.
  float parked_speed_share = 0.05F;
  // One that cannot stop may add this multiple of its least speed. Near 1, it never counts as
  // there.
  float parked_least_speeds = 2;
};
constexpr ReturnTuning kReturn;

// Goes back to its airfield: as far as the final approach, or if it hovers to its parking place.
class Return final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const FlightStrip& strip = decision.memory.strip;
    if (!strip.IsIn(kReturning)) return nullptr;
    const bool keeps_formation = strip.phase() == Phase::kInbound &&
                                 decision.situation.duty.leader && !decision.vehicle().hovers;
    return keeps_formation ? nullptr : strip.reason;
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    const Vehicle& vehicle = decision.vehicle();
    if (!vehicle.hovers) return {Goal::Return{decision.TravelSpeed()}};
    FlightStrip& strip = decision.memory.strip;
    const Goal::Reach berth = ToBerth(decision);
    if (const std::optional<Goal::SetDown> down = OntoBerth(decision)) {
      if (situation.self.on_ground && strip.Note(PhaseEvent::kParks))
        strip.reason = "it has set down on its parking place";
      return {*down};
    }
    if (!vehicle.alights && strip.parking &&
        Distance(situation.position(), berth.point) < vehicle.radius_m &&
        situation.motion().velocity.norm() <
            kReturn.parked_least_speeds * decision.craft.LeastSpeed() +
                kReturn.parked_speed_share * vehicle.cruise_mps) {
      strip.Note(PhaseEvent::kParks);
      strip.reason = "it has reached its parking place";
    }
    return {berth};
  }

  void GiveUp(Decision& decision) const override {
    FlightStrip& strip = decision.memory.strip;
    if (strip.Note(PhaseEvent::kGivesUp)) strip.failed = true;
  }

  bool MayEvade(const Decision& decision) const override {
    return decision.memory.strip.phase() != Phase::kBase;
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Return)

}  // namespace sortie::pilot
