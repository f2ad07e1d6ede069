#include "pilot/families/wing/avoidance/traffic.h"

#include "absl/strings/str_format.h"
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
  // A friend whose path is within this cosine of its own and its velocity within this, is company.
  // Wider trusts one that crosses; narrower dodges its own formation in a turn.
  float company_cosine = 0.75F;
  float company_mps = 35;
  // It keeps this much time in hand with company. Less risks a touch; more breaks up formations.
  float company_spare_s = 0.6F;
  // It wants a missile to miss by this many of its bursts. Less trusts the forecast too far; more
  // dodges those that would miss.
  float missile_bursts = 6;
  // The time to dodge allows for this roll, and counts on at least this pull. Less roll or more
  // pull dodges late.
  float dodge_roll = kPi / 4;
  float least_dodge_g = 0.5F;
  // Outside combat it begins sooner for each one that would pass within this many of the distances
  // that it wants. Fewer forget a crowd as soon as it begins to part.
  float crowd_distances = 3;
  // In such a crowd it prefers this lift to the right, and one between these upwards. Less leaves
  // them close together; more throws them off their courses.
  float crowd_aside_g = 1;
  float crowd_least_g = 0.3F;
  float crowd_most_g = 2.2F;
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
  // Outside combat it also tries this much added to straight flight, and begins in time for that.
  // More throws it far off its course; less dodges early for what would have missed.
  float calm_dodge_g = 1.3F;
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
  // Company is watched all the time and corrected for, so a held stick says little of where the two
  // will be. It is dodged only when there is just the time to stop closing; 0 for any other.
  float stop_closing_s = 0;
};

struct Pass {
  float distance_m = kFar;
  float in_s = 0;
  Vec3 position = Vec3::Zero();
  bool wrong_side = false;
  float near_in_s = kFar;  // Until it is first nearer than is wanted.
  float last_m = 0;        // Their distance at the end, on the side to pass.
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

// A ship is taken to go on turning as it is, and a missile to steer by proportional navigation at
// what flies `chased`.
Track Foresee(const Hazard& hazard, const Track& chased, float dt_s, bool turning = true) {
  const v1::Missile& missile = hazard.ship->vehicle->sheet.missile();
  Vec3 velocity = hazard.ship->motion.velocity;
  Vec3 spin = velocity.cross(hazard.ship->acceleration) / std::max(velocity.squaredNorm(), 1.0F);
  if (!turning) spin.setZero();
  // A steady spin is square to the velocity, so each step lengthens that alike.
  const float shortening = 1 / std::sqrt(1 + spin.squaredNorm() * dt_s * dt_s);
  Track track;
  track[0] = hazard.position;
  for (int i = 0; i < kTraffic.steps; ++i) {
    if (hazard.homing) {
      const Vec3 apart = chased[i] - track[i];
      const Vec3 drift = (chased[i + 1] - chased[i]) / dt_s - velocity;
      spin = Limited(
          apart.cross(drift) * (missile.navigation_gain() / std::max(apart.squaredNorm(), 1.0F)),
          Radians(missile.turn_rate_dps()));
    }
    Vec3 turned = velocity + spin.cross(velocity) * dt_s;
    turned = hazard.homing ? Vec3(UnitOr(turned, Vec3::Zero()) * velocity.norm())
                           : Vec3(turned * shortening);
    track[i + 1] = track[i] + (velocity + turned) * (dt_s / 2);
    velocity = turned;
  }
  return track;
}

Pass Meet(const Hazard& hazard, const Track& its, const Track& own, float dt_s) {
  Pass pass;
  float least_m2 = Square(pass.distance_m);
  for (int i = 0; i < kTraffic.steps; ++i) {
    const Vec3 apart = own[i] - its[i];
    const Vec3 span = own[i + 1] - its[i + 1] - apart;
    const float share = NearestShare(apart, span);
    const Vec3 miss = apart + span * share;
    if (miss.squaredNorm() >= least_m2) continue;
    least_m2 = miss.squaredNorm();
    const float in_s = (static_cast<float>(i) + share) * dt_s;
    pass = {miss.norm(), in_s, its[i] + (its[i + 1] - its[i]) * share, miss.dot(hazard.side) < 0,
            std::min(pass.near_in_s, miss.norm() < hazard.wanted_m ? in_s : kFar)};
  }
  pass.last_m = (own.back() - its.back()).dot(hazard.side);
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

// In a fight, a friend may do anything next.
bool IsCompany(const Situation& situation, const Ship& ship) {
  const Ship& self = situation.self;
  return !situation.duty.target && ship.vehicle->is_ship() &&
         !situation.scene.AreEnemies(self, ship) &&
         ship.motion.velocity.dot(self.motion.velocity) >
             kTraffic.company_cosine * ship.motion.velocity.norm() * self.motion.velocity.norm() &&
         (ship.motion.velocity - self.motion.velocity).norm() < kTraffic.company_mps;
}

// To the right, and up or down by its id, so that ids that are close together end up far apart.
Vec3 CrowdLift(const Situation& situation) {
  constexpr uint64_t kLayers = 89;
  constexpr uint64_t kStride = 55;
  const float layer = static_cast<float>(situation.self.id % kLayers * kStride % kLayers) / kLayers;
  return situation.path().level_right() * kTraffic.crowd_aside_g +
         situation.path().level_top() * Mix(kTraffic.crowd_least_g, kTraffic.crowd_most_g, layer);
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

struct TriedDodge {
  Vec3 lift;
  float regret;
  float cost;
};

// The best in each of a few directions.
void ExplainDodges(const Situation& situation, std::vector<TriedDodge> dodges) {
  constexpr std::array kWays = {"up",   "up and right",  "right", "down and right",
                                "down", "down and left", "left",  "up and left"};
  std::ranges::stable_sort(dodges, {}, &TriedDodge::cost);
  WeighedOptions& options = *situation.why->mutable_avoidance_options();
  std::array<bool, kWays.size()> is_told{};
  for (const auto& [lift, regret, cost] : dodges) {
    const float angle = std::atan2(lift.dot(situation.path().level_right()),
                                   lift.dot(situation.path().level_top()));
    const auto way = static_cast<size_t>(std::lround(angle / (kPi / 4)) + 8) % kWays.size();
    if (options.size() == kMostOptions || std::exchange(is_told[way], true)) continue;
    AddOption(absl::StrFormat("%.1f g %s", lift.norm(), kWays[way]), options.empty(),
              {{"regret", regret}, {"traffic", cost - regret}}, options);
  }
}

float DodgePull(const Situation& situation) {
  return kG * std::clamp(situation.envelope.MaxLoad(situation.path().speed_mps) - 1,
                         kTraffic.least_dodge_g,
                         situation.in_combat ? kFar : kTraffic.calm_dodge_g);
}

}  // namespace

float DodgeTime(const Situation& situation, float distance_m, bool rolls) {
  const Envelope& envelope = situation.envelope;
  return situation.doctrine.dodging().look_ahead() *
         (situation.think_interval_s() + situation.forecast.ahead_s + envelope.load_lag_s +
          (rolls ? envelope.RollTime(kTraffic.dodge_roll, situation.path().speed_mps) : 0) +
          std::sqrt(2 * distance_m / DodgePull(situation)));
}

void Traffic::Check(const Situation& situation, const Setpoint& wanted,
                    const NeverTrigger& ignored) {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  const float most = envelope.MaxLoad(path.speed_mps);
  const float hull_m = situation.vehicle().radius_m;
  const bool was_dodging = std::exchange(response_, nullptr) != nullptr;
  const float pull_mps2 = DodgePull(situation);
  // A pull or a push needs no roll.
  const float react_s = situation.think_interval_s() + situation.forecast.ahead_s +
                        envelope.load_lag_s + kTraffic.company_spare_s;
  const auto dodge_s = [&](const Hazard& hazard, float crowd) {
    // It is pointing at its target, and has only to pull or push to miss that.
    return DodgeTime(situation, crowd * hazard.wanted_m,
                     hazard.ship->handle != situation.self.target);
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
  const float soon_s = DodgeTime(situation, kTraffic.watched_radii * hull_m, /*rolls=*/true);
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
  }
  // Where many meet, it has to go round them all.
  const auto meeting =
      std::ranges::count_if(std::span(list).first(count), [&](const Hazard& hazard) {
        const Vec3 span =
            (hazard.ship->motion.velocity - situation.self.motion.velocity) * kTraffic.longest_s;
        return hazard.triggers && !IsCompany(situation, *hazard.ship) &&
               (hazard.position + span * NearestShare(hazard.position, span)).norm() <
                   kTraffic.crowd_distances * hazard.wanted_m;
      });
  const float crowd = situation.in_combat ? 1 : std::max(static_cast<float>(meeting) / 2, 1.0F);
  for (Hazard& hazard : std::span(list).first(count)) {
    float needed_s = dodge_s(hazard, crowd);
    if (IsCompany(situation, *hazard.ship)) {
      const float closing_mps = (situation.self.motion.velocity - hazard.ship->motion.velocity)
                                    .dot(UnitOr(hazard.position, Vec3::Zero()));
      needed_s = hazard.stop_closing_s =
          std::min(needed_s, react_s + std::max(closing_mps, 0.0F) / (2 * pull_mps2));
    }
    horizon_s = std::max(horizon_s, needed_s + kTraffic.past_ship_s);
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
  // Only a missile that homes goes another way when the aircraft does.
  std::array<Track, std::tuple_size_v<decltype(list)>> tracks;
  const auto meet_straight = [&](const Hazard& hazard, const Track& own) {
    return Meet(hazard, Foresee(hazard, own, dt_s, /*turning=*/false), own, dt_s);
  };
  for (size_t i = 0; i < count; ++i) {
    const Hazard& hazard = hazards[i];
    tracks[i] = Foresee(hazard, wanted_track, dt_s);
    Pass pass = Meet(hazard, tracks[i], wanted_track, dt_s);
    // Head on, it does not count on the other to keep up its own dodge.
    if (pass.distance_m > hazard.wanted_m && !hazard.homing &&
        hazard.ship->motion.velocity.dot(path.ahead) < 0)
      pass = meet_straight(hazard, wanted_track);
    if (pass.distance_m > hazard.wanted_m) continue;
    if (situation.why != nullptr) Explain(situation, hazard, pass);
    const bool is_missile = hazard.ship->vehicle->sheet.has_missile();
    const float spare_s = hazard.stop_closing_s > 0 ? pass.near_in_s - hazard.stop_closing_s
                                                    : pass.in_s - dodge_s(hazard, crowd);
    if (!hazard.triggers || Shortfall(hazard, pass) <= 0 ||
        (!is_missile && spare_s > (was_dodging ? kTraffic.keep_dodging_s : 0)))
      continue;
    // The missiles come last in the list.
    response_ = is_missile ? "evade_missile" : "give_way";
  }
  if (response_ == nullptr) return;

  // Left to themselves, all in a crowd would pull up alike, and meet again higher.
  const Vec3 wanted_lift =
      Limited(crowd > 1 ? CrowdLift(situation) : Across(wanted.lift, path.ahead), most);
  const Vec3 last_lift = lift_;
  // On a route, it eases a dodge as soon as less will do, so as to stay near its course.
  const bool is_calm = !situation.in_combat && std::string_view(response_) == "give_way";
  const Vec3 coasting = Across(-situation.scene.gravity, path.ahead) / kG;
  const auto change_g = [&](const Vec3& lift) {
    const Vec3 eased = is_calm ? Vec3(coasting - last_lift) : Vec3::Zero();
    return (last_lift - lift + eased * NearestShare(last_lift - lift, eased)).norm();
  };
  float least = kFar;
  std::vector<TriedDodge> dodges;
  const auto consider = [&](const Vec3& lift) {
    float cost = kTraffic.detour_cost * (lift - wanted_lift).norm() / most +
                 (was_dodging ? kTraffic.change_cost * change_g(lift) / most : 0);
    const float regret = cost;
    const auto is_beaten = [&] { return cost >= least && situation.why == nullptr; };
    if (is_beaten()) return;
    const Track track = Fly(situation, {.lift = lift, .speed_mps = wanted.speed_mps}, dt_s);
    for (size_t i = 0; i < count && !is_beaten(); ++i) {
      const Hazard& hazard = hazards[i];
      if (hazard.homing) tracks[i] = Foresee(hazard, track, dt_s);
      const float shortfall = Shortfall(hazard, Meet(hazard, tracks[i], track, dt_s));
      // The other may ease its dodge too.
      cost += is_calm && hazard.stop_closing_s == 0 && !hazard.homing
                  ? (shortfall + Shortfall(hazard, meet_straight(hazard, track))) / 2
                  : shortfall;
    }
    if (situation.why != nullptr) dodges.push_back({lift, regret, cost});
    if (cost >= least) return;
    least = cost;
    lift_ = lift;
  };
  consider(path.top * envelope.MinLoad(path.speed_mps) / 2);
  if (is_calm) consider(coasting);
  if (crowd > 1) consider(wanted_lift);
  for (int i = 0; i < kTraffic.directions; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kTraffic.directions;
    const Vec3 direction = path.top * std::cos(angle) + path.right() * std::sin(angle);
    consider(direction * most);
    consider(Limited(wanted_lift + direction * kTraffic.gentle_dodge_g, most));
    if (is_calm) consider(Limited(coasting + direction * kTraffic.calm_dodge_g, most));
  }
  if (situation.why != nullptr) ExplainDodges(situation, std::move(dodges));
}

}  // namespace sortie::pilot::wing
