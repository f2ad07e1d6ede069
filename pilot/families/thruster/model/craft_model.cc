#include "pilot/families/thruster/model/craft_model.h"

namespace sortie::pilot::thruster {
namespace {

struct CraftModelTuning {
  // The times of learning suit a craft with up to this much lag. Higher, and a slow craft's
  // episodes are too short to show its response.
  float quick_lag_s = 0.1F;
  // A speed is news once it is this multiple of the highest that has been borne out. Near 1, every
  // ship reports in while it speeds up.
  float speed_step = 1.1F;
};
constexpr CraftModelTuning kCraftModel;

std::array<AxisSheet, kAxisCount> AxisSheets(const v1::Thrusters& drive, bool planar) {
  return {{{drive, planar, 0},
           {drive, planar, 1},
           {drive, planar, 2},
           {drive, planar, 3},
           {drive, planar, 4},
           {drive, planar, 5}}};
}

}  // namespace

bool Proof::Covers(const Proof& other) const {
  return (other.forward & ~forward) == 0 && (other.reverse & ~reverse) == 0 &&
         (slowing || !other.slowing) && other.speed_mps <= kCraftModel.speed_step * speed_mps;
}

void Proof::Add(const Proof& other) {
  forward |= other.forward;
  reverse |= other.reverse;
  slowing = slowing || other.slowing;
  speed_mps = std::max(speed_mps, other.speed_mps);
}

CraftModel::CraftModel(const v1::VehicleType& sheet)
    : cruise_mps_(DriveOf(sheet).cruise_speed_mps()),
      declared_lag_s_(DriveOf(sheet).lag_s()),
      slowness_(std::max(1.0F, declared_lag_s_ / kCraftModel.quick_lag_s)),
      sheets_(AxisSheets(DriveOf(sheet), sheet.has_planar())) {
  for (size_t spare = kAxisCount; spare < kWidth; ++spare)
    sheets_[0].SetLane(sheets_[0].declared, spare, response_);
  for (const AxisSheet& axis : sheets_) {
    Set(axis.axis, axis.declared);
    if (!axis.moves) continue;
    moving_axes_ |= AxisBit(axis.axis);
    keyed_axes_ |= axis.on_off ? AxisBit(axis.axis) : 0;
    usual_accel_[axis.axis] = axis.usual_accel;
    highest_[axis.axis] = axis.has_control() ? 1 : 0;
    lowest_[axis.axis] = axis.has_control() && axis.reverses ? -1 : 0;
  }
}

void CraftModel::Set(int axis, const AxisParameters& values) {
  values_[axis] = values;
  for (AxisParameters& other : values_) other[kDelay] = values_[axis][kDelay];
  sheets_[axis].SetLane(values_[axis], axis, response_);
  is_curved_ = is_curved_ || values[kDeadZone] > 0 || values[kCurveLow] != 1.0F / 3 ||
               values[kCurveHigh] != 2.0F / 3;
  ++fit_edition_;
  ++edition_;
}

void CraftModel::Prove(const Proof& more) {
  if (proof_.Covers(more)) return;
  proof_.Add(more);
  ++edition_;
}

void CraftModel::Disprove(uint32_t axes) {
  proof_.forward &= ~axes;
  proof_.reverse &= ~axes;
  proof_.slowing = proof_.slowing && (axes & AxisBit(0)) == 0;
  ++edition_;
}

v1::Thrusters DriveOf(const v1::VehicleType& sheet) {
  if (!sheet.has_planar()) return sheet.thrusters();
  // The two messages number their fields alike.
  v1::Thrusters drive;
  std::ignore = drive.ParseFromString(sheet.planar().SerializeAsString());
  return drive;
}

}  // namespace sortie::pilot::thruster
