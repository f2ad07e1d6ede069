#include "pilot/families/wing/guidance/bombsight.h"

namespace sortie::pilot::wing {

Bombsight::Bombsight(const Situation& situation, const Intent::Delivery& delivery)
    : situation_(situation),
      delivery_(delivery),
      bombs_(situation.vehicle().sheet.weapons(static_cast<int>(delivery.weapon)).bombs()) {
  const Ship* ship = situation.Known(delivery.ship);
  const Mount& mount = situation.vehicle().mounts[delivery.weapon];
  mark_ = Between(situation.position(),
                  ship != nullptr ? situation.PositionOf(*ship) : delivery.point) +
          delivery.error - situation.motion().world_from_body * mount.muzzle;
  if (ship != nullptr) mark_velocity_ = Flat(ship->motion.velocity);
  if (mount.kind == v1::Weapon::kBombs) {
    fall_ = Drop(situation.motion().velocity);
  } else {
    rocket_ = SolveLead(mark_, mark_velocity_, Vec3::Zero(),
                        {mount.round_mps, 0, situation.motion().velocity, situation.scene.gravity});
  }
}

Bombsight::Fall Bombsight::Drop(const Vec3& velocity) const {
  const double drag = std::max(bombs_.drag_per_s(), 1e-6F);
  const Position settled =
      situation_.air.wind.cast<double>() + situation_.scene.gravity.cast<double>() / drag;
  const Position spare = velocity.cast<double>() - settled;
  const auto after = [&](double time_s) -> Position {
    return settled * time_s - spare * (std::expm1(-drag * time_s) / drag);
  };
  const double gravity = std::max(-situation_.scene.gravity.z(), 0.1F);
  const double depth = std::max(-mark_.z(), 1.0F);
  double time_s = (velocity.z() + std::sqrt(Square(velocity.z()) + 2 * gravity * depth)) / gravity;
  for (int i = 0; i < 4; ++i)
    time_s += (after(time_s).z() + depth) /
              std::max(-settled.z() - spare.z() * std::exp(-drag * time_s), 1.0);
  return {Flat(after(time_s).cast<float>() - mark_ - mark_velocity_ * static_cast<float>(time_s)),
          static_cast<float>(time_s)};
}

Setpoint::Sight Bombsight::Sight() const {
  const Quat& attitude = situation_.motion().world_from_body;
  const Vec3 off_nose =
      Nose(attitude) - attitude * situation_.vehicle().mounts[delivery_.weapon].rest.Direction();
  return {UnitOr((rocket_ ? rocket_->direction : mark_.normalized()) + off_nose, Nose(attitude)),
          mark_.cross(mark_velocity_ - situation_.motion().velocity) /
              std::max(mark_.squaredNorm(), 1e4F)};
}

// Gravity moves the aircraft as it would the bomb, so only the air and the engine move the miss.
Setpoint Bombsight::Dive() const {
  const Path& path = situation_.path();
  const Envelope& envelope = situation_.envelope;
  const Vec3 right = UnitOr(Across(RightOf(delivery_.run), path.ahead), path.right());
  const Vec3 top = right.cross(path.ahead);
  const auto moved_by = [&](const Vec3& change) -> Vec3 {
    return Drop(situation_.motion().velocity + change).miss - fall_.miss;
  };
  const float gain =
      std::min(kBombsight.gain_lags / envelope.load_lag_s, kBombsight.most_gain_per_s);
  const Vec3 wanted = -gain * fall_.miss - moved_by(path.ahead) * (kG * situation_.air.push);
  const Vec3 by_top = moved_by(top);
  const Vec3 by_right = moved_by(right);
  const float upward = wanted.dot(delivery_.run) / (kG * std::max(by_top.dot(delivery_.run), 0.5F));
  const float aside = wanted.dot(RightOf(delivery_.run)) / (kG * std::max(by_right.norm(), 0.5F));

  const float dive = std::atan2(-path.ahead.z(), path.ahead.dot(delivery_.run));
  const float least = std::max(PushOverLoad(envelope, path.speed_mps),
                               (dive - kBombsight.steepest) * gain * path.speed_mps / kG);
  const float load = std::min(std::max(upward, least), kBombsight.most_g);
  // With next to no lift to bank, a skid does the steering.
  const float bank = std::clamp(aside * load / (Square(load) + kBombsight.bank_fade_g2),
                                -kBombsight.most_bank, kBombsight.most_bank);
  return {.lift = path.top * load,
          .speed_mps = 0,
          .sideslip = std::clamp(-(aside - load * std::sin(bank)) /
                                     (kBombsight.side_load_per_radian * situation_.air.pressure),
                                 -kBombsight.most_skid, kBombsight.most_skid),
          .top = top * std::cos(bank) + right * std::sin(bank)};
}

const char* Bombsight::WhyHold() const {
  const Mount& mount = situation_.vehicle().mounts[delivery_.weapon];
  const bool is_bomb = mount.kind == v1::Weapon::kBombs;
  const Motion& motion = situation_.motion();
  if (situation_.duty.hold_fire) return "it was ordered to hold fire";
  if (delivery_.within_m <= 0) return "it has not reached its point of release";
  if (is_bomb) {
    const float step_m = Flat(motion.velocity).norm() * situation_.clock.usual_dt_s;
    if (fall_.miss.norm() > delivery_.within_m + step_m ||
        (delivery_.sweeps && fall_.miss.dot(delivery_.run) < -step_m / 2))
      return "the bomb would miss";
    if (-mark_.z() < bombs_.blast_m()) return "it would be caught in the blast";
  } else {
    if (!rocket_ || mark_.norm() > mount.range_m) return "the target is out of range";
    if ((motion.world_from_body * mount.rest.Direction() - rocket_->direction).norm() *
            rocket_->flight_s * mount.round_mps >
        delivery_.within_m)
      return "the nose is not on the target";
    if (!situation_.HasLine(situation_.position(),
                            Moved(situation_.position(), mark_ * kBombsight.clear_share)))
      return "a wall is in the line of fire";
  }
  const Position impact =
      Moved(situation_.position(), mark_ + mark_velocity_ * flight_s() + fall_.miss);
  const auto is_bystander = [&](ShipHandle handle) {
    const Ship* ship = Find(situation_.scene.ships, handle);
    return ship != nullptr && handle != delivery_.ship && ship->vehicle->is_ship();
  };
  // It allows for an aim as bad as its own, and for all that it knows it will miss by.
  const float margin_m =
      fall_.miss.norm() +
      kBombsight.aim_errors * Radians(situation_.doctrine.gunnery().aim_error_deg()) * mark_.norm();
  const bool endangers =
      situation_.scene.index
          .Nearest({.asker = &situation_.self,
                    .from = impact,
                    .within_m = (is_bomb ? bombs_.blast_m() : kBombsight.rocket_blast_m) + margin_m,
                    .side = ShipIndex::Side::kNotEnemies,
                    .count = 1,
                    .accepts = is_bystander})
          .size > 0;
  return endangers ? "a ship that is no enemy would be in the blast" : nullptr;
}

}  // namespace sortie::pilot::wing
