#include "pilot/core/mount.h"

namespace sortie::pilot {
namespace {

float Wrapped(float angle) { return std::remainder(angle, 2 * kPi); }

}  // namespace

Mount::Mount(const v1::Weapon& sheet)
    : kind(sheet.kind_case()),
      muzzle(BodyFromOffset(sheet.muzzle())),
      rest{-Radians(sheet.yaw_deg()), Radians(sheet.pitch_deg())},
      is_turret(sheet.has_turret()),
      yaw_arc(Radians(sheet.turret().yaw_arc_deg())),
      min_pitch(is_turret ? Radians(sheet.turret().min_pitch_deg()) : rest.pitch),
      max_pitch(is_turret ? Radians(sheet.turret().max_pitch_deg()) : rest.pitch),
      turn_rate(Radians(sheet.turret().rate_dps())),
      inherits_velocity(sheet.gun().inherits_velocity()),
      drag_per_s(sheet.gun().drag_per_s()),
      falls(sheet.gun().feels_gravity()),
      min_range_m(sheet.launcher().min_range_m()),
      range_m(sheet.gun().range_m() + sheet.beam().range_m() + sheet.launcher().range_m() +
              sheet.countermeasure().range_m() + sheet.rockets().range_m()),
      lock_cone(Radians(sheet.launcher().lock_cone_deg())),
      lock_s(sheet.launcher().lock_s()) {
  if (sheet.has_gun()) round_mps = sheet.gun().muzzle_speed_mps();
  if (sheet.has_rockets()) round_mps = sheet.rockets().speed_mps();
  rest.pitch = std::clamp(rest.pitch, min_pitch, max_pitch);
}

Bearing Mount::Limit(const Bearing& wanted, float share) const {
  const float arc = yaw_arc >= kPi ? kPi : yaw_arc * share;
  const float margin = (1 - share) * std::min((max_pitch - min_pitch) / 2, Radians(30));
  return {Wrapped(rest.yaw + std::clamp(Wrapped(wanted.yaw - rest.yaw), -arc, arc)),
          std::clamp(wanted.pitch, min_pitch + margin,
                     std::max(min_pitch + margin, max_pitch - margin))};
}

Bearing Mount::Slew(const Bearing& from, const Bearing& wanted, float dt_s) const {
  const Bearing to = Limit(wanted);
  const float most = turn_rate * dt_s;
  const float turn = yaw_arc >= kPi ? Wrapped(to.yaw - from.yaw)
                                    : Wrapped(to.yaw - rest.yaw) - Wrapped(from.yaw - rest.yaw);
  return {Wrapped(from.yaw + std::clamp(turn, -most, most)),
          from.pitch + std::clamp(to.pitch - from.pitch, -most, most)};
}

}  // namespace sortie::pilot
