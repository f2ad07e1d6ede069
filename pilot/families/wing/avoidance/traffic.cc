#include "pilot/families/wing/avoidance/traffic.h"

#include "pilot/core/explain.h"
#include "pilot/sense/missiles.h"

namespace sortie::pilot::wing {
namespace {

struct TrafficTuning {
  // The steps of a rollout, and the longest that it may be. Longer steps cut the corners of a
  // dodge; a shorter rollout sees a missile late.
  int steps = 20;
  float longest_s = 12.0F;
  // It runs this far past the time to dodge a ship, and past this multiple of a missile's time.
  // Less ends before the nearest pass; more coarsens the steps.
  float past_ship_s = 1;
  float missile_times = 1.3F;
  float past_missile_s = 0.5F;
  // It watches this many ships, within this multiple of its own flight in the time to dodge this
  // many radii, plus those. Fewer or nearer misses a danger; more costs time.
  size_t ships_watched = 6;
  float watched_flights = 1.5F;
  float watched_radii = 4;
  // Ships that close more slowly than this may pass nearer, as in a formation, down to this share
  // of the separation. A higher speed or a lower share risks a touch; the reverse breaks up
  // formations.
  float fast_mps = 40;
  float least_separation = 0.1F;
  // It wants a missile to miss by this many of its bursts. Less trusts the forecast too far; more
  // dodges those that would miss.
  float missile_bursts = 6;
  // The time to dodge allows for this roll, and counts on at least this pull. Less roll or more
  // pull dodges late.
  float dodge_roll = kPi / 4;
  float least_dodge_g = 0.5F;
  // Once it dodges, it looks this much further ahead. Less chatters.
  float keep_dodging_s = 0.5F;
  // The side to pass on comes from a forecast of at most this long. More trusts a passing
  // acceleration; less goes by where they are now.
  float side_forecast_s = 3.0F;
  // A pass on the wrong side counts for this share of its distance. More lets both dodge the same
  // way; less crosses the other's path to get to the right side.
  float wrong_side_share = 0.5F;
  // What is too near already may come to this share of its distance. At 1, any drift starts a
  // dodge.
  float nearer_share = 0.98F;

  // It tries this many directions, each at full pull and as this much added to the wanted lift.
  // Fewer miss a gap, and more cost time; too small an addition leaves only the full pulls.
  int directions = 12;
  float gentle_dodge_g = 0.8F;
  // The costs of a full pull's difference from the wanted lift and from the last dodge, where a hit
  // costs 1. More accepts nearer passes; less dodges harder than it must, and flits.
  float detour_cost = 0.02F;
  float change_cost = 0.03F;
};
constexpr TrafficTuning kTraffic;

// Something that must be kept at a distance. Its places are relative to the aircraft's present one.
struct Hazard {
  const Ship* ship;
  Vec3 position;
  float hulls_m;  // Between their centres, when they touch.
  float wanted_m;
  // Two pilots who meet work out opposite sides to pass on, since each sees the other's figures.
  Vec3 side = Vec3::Zero();
  bool homing = false;
  bool triggers = true;
};

struct Pass {
  float distance_m = kFar;
  float in_s = 0;
  Vec3 position = Vec3::Zero();
  bool wrong_side = false;
  float last_m = 0;  // Their distance at the end, on the side to pass.
};

using Track = std::array<Vec3, kTraffic.steps + 1>;

Track Fly(const Situation& situation, Setpoint setpoint, float dt_s) {
  PointMass point_mass(situation);
  Track track;
  track[0] = Vec3::Zero();
  for (int i = 1; i <= kTraffic.steps; ++i) {
    point_mass.Step(setpoint, dt_s);
    track[i] = point_mass.moved();
  }
  return track;
}

// A ship is taken to go on turning as it is, and a missile to steer by proportional navigation.
Pass Meet(const Hazard& hazard, const Track& track, float dt_s, bool turning = true) {
  const v1::Missile& missile = hazard.ship->vehicle->sheet.missile();
  Vec3 position = hazard.position;
  Vec3 velocity = hazard.ship->motion.velocity;
  Vec3 spin = velocity.cross(hazard.ship->acceleration) / std::max(velocity.squaredNorm(), 1.0F);
  if (!turning) spin.setZero();
  Pass pass;
  for (int i = 0; i < kTraffic.steps; ++i) {
    const Vec3 apart = track[i] - position;
    if (hazard.homing) {
      const Vec3 drift = (track[i + 1] - track[i]) / dt_s - velocity;
      spin = Limited(
          apart.cross(drift) * (missile.navigation_gain() / std::max(apart.squaredNorm(), 1.0F)),
          Radians(missile.turn_rate_dps()));
    }
    const Vec3 turned =
        UnitOr(velocity + spin.cross(velocity) * dt_s, Vec3::Zero()) * velocity.norm();
    const Vec3 move = (velocity + turned) * (dt_s / 2);
    const Vec3 span = track[i + 1] - track[i] - move;
    const float share = NearestShare(apart, span);
    const Vec3 miss = apart + span * share;
    if (miss.norm() < pass.distance_m) {
      pass = {miss.norm(), (static_cast<float>(i) + share) * dt_s, position + move * share,
              miss.dot(hazard.side) < 0};
    }
    position += move;
    velocity = turned;
  }
  pass.last_m = (track[kTraffic.steps] - position).dot(hazard.side);
  return pass;
}

Hazard Watch(const Situation& situation, const Ship& ship) {
  const Ship& self = situation.self;
  const Vec3 position = Between(self.motion.position, ship.motion.position);
  const Vec3 closing = self.motion.velocity - ship.motion.velocity;
  const float hulls_m = self.vehicle->radius_m + ship.vehicle->radius_m;
  const float in_s = std::clamp(position.dot(closing) / std::max(closing.squaredNorm(), 1.0F), 0.0F,
                                kTraffic.side_forecast_s);
  const Vec3 miss =
      closing * in_s - position + (self.acceleration - ship.acceleration) * (Square(in_s) / 2);
  const Vec3 tie_break =
      closing.norm() > 1 ? RightOf(closing) : Vec3(Vec3::UnitZ() * (self.id < ship.id ? 1 : -1));
  return {
      &ship, position, hulls_m,
      hulls_m + situation.doctrine.airmanship().separation_m() *
                    std::clamp(closing.norm() / kTraffic.fast_mps, kTraffic.least_separation, 1.0F),
      UnitOr(miss + tie_break * (hulls_m / 4), tie_break)};
}

float Shortfall(const Hazard& hazard, const Pass& pass) {
  // What is too near already must not come nearer, and must end up clear.
  const float wanted_m = std::min(hazard.wanted_m, kTraffic.nearer_share * hazard.position.norm());
  const float way = pass.wrong_side ? kTraffic.wrong_side_share : 1;
  return std::max(1 - pass.distance_m * way / std::max(wanted_m, 1e-3F), 0.0F) *
             Ramp(wanted_m, 0, 1) +
         (hazard.position.norm() < hazard.wanted_m
              ? std::max(1 - pass.last_m / hazard.wanted_m, 0.0F) / 2
              : 0);
}

void Explain(const Situation& situation, const Hazard& hazard, const Pass& pass) {
  v1::Danger& danger = *situation.why->add_dangers();
  danger.set_kind(hazard.ship->vehicle->kind());
  danger.set_ship_id(hazard.ship->id);
  Write(Moved(situation.self.motion.position, pass.position), danger.mutable_position());
  danger.set_gap_m(pass.distance_m - hazard.hulls_m);
  danger.set_in_s(pass.in_s);
  danger.set_severity(Ramp(pass.distance_m, hazard.wanted_m, hazard.hulls_m));
}

}  // namespace

void Traffic::Check(const Situation& situation, const Setpoint& wanted,
                    const NeverTrigger& ignored) {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float most = envelope.MaxLoad(path.speed_mps);
  const float hull_m = situation.vehicle().radius_m;
  const bool was_dodging = std::exchange(response_, nullptr) != nullptr;
  // The time to roll some of the way, and to pull clear of that much.
  const auto dodge_s = [&](float distance_m) {
    return situation.doctrine.dodging().look_ahead() *
           (situation.think_interval_s() + situation.forecast.ahead_s + envelope.load_lag_s +
            envelope.RollTime(kTraffic.dodge_roll, path.speed_mps) +
            std::sqrt(2 * distance_m / (kG * std::max(most - 1, kTraffic.least_dodge_g))));
  };

  std::array<Hazard, kTraffic.ships_watched + 4> list;
  size_t count = 0;
  float horizon_s = 0;
  // What is low on the ground is left to the clearance that it keeps from that.
  const auto is_in_the_air = [&](ShipHandle handle) {
    const Ship* ship = Find(situation.scene.ships, handle);
    return ship != nullptr &&
           !(ship->grounded() && ship->vehicle->hull.half_size_m.z() <
                                     situation.doctrine.airmanship().ground_clearance_m() / 4);
  };
  const float soon_s = dodge_s(kTraffic.watched_radii * hull_m);
  for (const ShipHandle handle : situation.scene.index.Nearest(
           {.asker = &situation.self,
  .from = situation.position(),
  .span = situation.motion().velocity * soon_s,
  .within_m = kTraffic.watched_flights * path.speed_mps * soon_s + kTraffic.watched_radii * hull_m,
  .count = kTraffic.ships_watched,
  .accepts = is_in_the_air})) {
    const Ship* ship = Find(situation.scene.ships, handle);
    if (ship == nullptr) continue;
    Hazard& hazard = list[count++] = Watch(situation, *ship);
    hazard.triggers = std::ranges::count(ignored, handle) == 0;
    horizon_s = std::max(horizon_s, dodge_s(hazard.wanted_m) + kTraffic.past_ship_s);
  }
  for (const Incoming::Missile& missile : Incoming(situation)) {
    if (missile.in_s > situation.doctrine.dodging().evade_missiles_s()) continue;
    const float burst_m = hull_m + missile.ship->vehicle->sheet.missile().fuze_m();
    list[count++] = {.ship = missile.ship,
                     .position = missile.position,
                     .hulls_m = burst_m,
                     .wanted_m = kTraffic.missile_bursts * burst_m,
                     .homing = missile.homing};
    horizon_s =
        std::max(horizon_s, kTraffic.missile_times * missile.in_s + kTraffic.past_missile_s);
  }
  const std::span<const Hazard> hazards(list.data(), count);
  if (hazards.empty()) return;

  const float dt_s = std::min(horizon_s, kTraffic.longest_s) / kTraffic.steps;
  const Track wanted_track = Fly(situation, wanted, dt_s);
  for (const Hazard& hazard : hazards) {
    Pass pass = Meet(hazard, wanted_track, dt_s);
    // Head on, it does not count on the other to keep up its own dodge.
    if (pass.distance_m > hazard.wanted_m && !hazard.homing &&
        hazard.ship->motion.velocity.dot(path.ahead) < 0)
      pass = Meet(hazard, wanted_track, dt_s, /*turning=*/false);
    if (pass.distance_m > hazard.wanted_m) continue;
    if (situation.why != nullptr) Explain(situation, hazard, pass);
    const bool is_missile = hazard.ship->vehicle->sheet.has_missile();
    if (!hazard.triggers || Shortfall(hazard, pass) <= 0 ||
        (!is_missile &&
         pass.in_s > dodge_s(hazard.wanted_m) + (was_dodging ? kTraffic.keep_dodging_s : 0)))
      continue;
    // The missiles come last in the list.
    response_ = is_missile ? "evade_missile" : "give_way";
  }
  if (response_ == nullptr) return;

  const Vec3 wanted_lift = Limited(Across(wanted.lift, path.ahead), most);
  const Vec3 last_lift = lift_;
  float least = kFar;
  const auto consider = [&](const Vec3& lift) {
    const Track track = Fly(situation, {.lift = lift, .speed_mps = wanted.speed_mps}, dt_s);
    float cost = kTraffic.detour_cost * (lift - wanted_lift).norm() / most +
                 (was_dodging ? kTraffic.change_cost * (lift - last_lift).norm() / most : 0);
    for (const Hazard& hazard : hazards) cost += Shortfall(hazard, Meet(hazard, track, dt_s));
    if (cost >= least) return;
    least = cost;
    lift_ = lift;
  };
  consider(path.top * envelope.MinLoad(path.speed_mps) / 2);
  for (int i = 0; i < kTraffic.directions; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kTraffic.directions;
    const Vec3 direction = path.top * std::cos(angle) + path.right() * std::sin(angle);
    consider(direction * most);
    consider(Limited(wanted_lift + direction * kTraffic.gentle_dodge_g, most));
  }
}

}  // namespace sortie::pilot::wing
