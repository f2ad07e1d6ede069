#include "pilot/families/thruster/model/learnt_sheet.h"

#include "pilot/families/thruster/model/envelope.h"

namespace sortie::pilot::thruster {
namespace {

struct LearntSheetTuning {
  // Smaller traits are left out of a learnt sheet: as shares of the axis's acceleration or of the
  // stick's travel, and in seconds. Lower writes down noise.
  float least_share = 0.02F;
  float least_ease_s = 0.02F;
};
constexpr LearntSheetTuning kLearntSheet;

// To three figures, and within the range of its field.
float Tidy(float value, float low, float high) {
  if (value <= low) return low;
  const double unit = std::pow(10.0, std::floor(std::log10(value)) - 2);
  return std::clamp(static_cast<float>(std::round(value / unit) * unit), low, high);
}

v1::Feel FeelOf(const CraftModel& model, int axis) {
  const AxisParameters& values = model.values(axis);
  v1::Feel feel;
  // The curve of that form that has the same area under it.
  const float expo = 1 - values[kCurveLow] - values[kCurveHigh];
  if (values[kDeadZone] > kLearntSheet.least_share / 2)
    feel.set_dead_zone(Tidy(values[kDeadZone], 0, 0.5F));
  if (expo > kLearntSheet.least_share) feel.set_expo(Tidy(expo, 0, 1));
  if (model.sheet(axis).commands_rate && values[kEaseTime] > kLearntSheet.least_ease_s)
    feel.set_ease_s(Tidy(values[kEaseTime], 0, 20));
  feel.set_lag_s(Tidy(values[kLag], 0, 2));
  return feel;
}

void WriteTravel(const CraftModel& model, int axis, v1::TravelAxis& out) {
  const Response& response = model.response();
  const AxisSheet& sheet = model.sheet(axis);
  float accel = sheet.commands_rate ? response.limit[axis] : model.values(axis)[kGain];
  float reverse = sheet.commands_rate ? response.reverse_limit[axis] : response.reverse_gain[axis];
  if (kControlSigns[axis] < 0) std::swap(accel, reverse);
  out.set_accel_mps2(Tidy(accel, 1e-3F, 1e5F));
  if (sheet.reverses) out.set_reverse_accel_mps2(Tidy(reverse, 1e-3F, 1e5F));
  if (sheet.commands_rate) out.set_speed_mps(Tidy(model.values(axis)[kGain], 0.01F, 1e5F));
  *out.mutable_feel() = FeelOf(model, axis);
}

void WriteTurn(const CraftModel& model, const Envelope& envelope, int axis, v1::TurnAxis& out) {
  const AxisParameters& values = model.values(axis);
  const bool commands_rate = model.sheet(axis).commands_rate;
  out.set_rate_dps(Tidy(envelope.max_spin[axis - kFirstTurnAxis] / Radians(1), 0.01F, 3600));
  out.set_accel_dps2(Tidy(values[commands_rate ? kLimit : kGain] / Radians(1), 1e-3F, 1e6F));
  out.clear_drag_per_s();
  if (values[kDrag] * model.sheet(axis).full_rate > kLearntSheet.least_share * values[kGain])
    out.set_drag_per_s(Tidy(values[kDrag], 0, 1000));
  *out.mutable_feel() = FeelOf(model, axis);
}

template <class Drive>
void WriteDrive(const CraftModel& model, const Envelope& envelope, Drive& drive) {
  const AxisParameters& throttle = model.values(0);
  const float cruise_mps = drive.cruise_speed_mps();
  const auto unless_slight = [&](float value, float per_mps2, float most) {
    return value * per_mps2 > kLearntSheet.least_share * envelope.accel.x() ? Tidy(value, 0, most)
                                                                            : 0;
  };
  WriteTravel(model, 0, *drive.mutable_throttle());
  if (drive.has_strafe_right()) WriteTravel(model, 1, *drive.mutable_strafe_right());
  WriteTurn(model, envelope, kAxisCount - 1, *drive.mutable_yaw());
  drive.set_drag_per_s(unless_slight(throttle[kDrag], cruise_mps, 20));
  drive.set_drag_per_m(unless_slight(throttle[kSquareDrag], Square(cruise_mps), 1000));
  drive.set_grip_per_s(unless_slight(envelope.grip_per_s, cruise_mps / 4, 1000));
  drive.set_boost_accel_mps2(unless_slight(envelope.boost_accel_mps2, 1, 1e6F));
  drive.clear_min_speed_mps();
  if (!envelope.backs && (model.sheet(0).reverses || envelope.least_speed_mps > 0))
    drive.set_min_speed_mps(Tidy(envelope.least_speed_mps, 0, 0.99F * cruise_mps));
}

}  // namespace

v1::VehicleType LearntSheet(const CraftModel& model, const v1::VehicleType& declared) {
  const Envelope envelope(model);
  v1::VehicleType sheet = declared;
  if (sheet.has_planar()) {
    WriteDrive(model, envelope, *sheet.mutable_planar());
    return sheet;
  }
  v1::Thrusters& drive = *sheet.mutable_thrusters();
  WriteDrive(model, envelope, drive);
  if (drive.has_strafe_up()) WriteTravel(model, 2, *drive.mutable_strafe_up());
  WriteTurn(model, envelope, kFirstTurnAxis, *drive.mutable_roll());
  WriteTurn(model, envelope, kFirstTurnAxis + 1, *drive.mutable_pitch());
  return sheet;
}

}  // namespace sortie::pilot::thruster
