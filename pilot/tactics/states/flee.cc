#include "pilot/tactics/retreat.h"

namespace sortie::pilot {
namespace {

struct FleeTuning {
  // An enemy is near within so many of its weapons' ranges. Less stops where it is soon caught.
  float near_ranges = 3;
  // The nearest enemies that it reckons with. Fewer, and it runs from one into another.
  size_t enemies = 8;
  // It is away after this long with none near. Shorter stops at the very edge.
  float away_after_s = 3;
  // Ways are tried on this many headings, and judged by this long a flight. More headings cost
  // rays; a shorter flight runs into dead ends.
  int headings = 16;
  float look_s = 4;
  // What a way is worth for being open, for ending out of sight, and for being the way that it
  // goes, against 1 for leading straight away. Each wins as it grows.
  float open_worth = 1.5F;
  float hidden_worth = 0.6F;
  float momentum_worth = 0.25F;
  // On the way round to a rally point, getting away from an enemy alongside is worth this. Less
  // passes within its range; more is a longer way.
  float urgent_worth = 2;
};
constexpr FleeTuning kFlee;

struct Peril {
  const Ship* nearest = nullptr;
  float urgency = 0;         // From 0 when the nearest is only just near, to 1.
  Vec3 away = Vec3::Zero();  // At most 1 long, and less when they are all round.
};

Peril PerilWithin(const Situation& situation, float radius_m) {
  Peril peril;
  float weights = 0;
  for (const ShipHandle handle : situation.Enemies(kFar, kFlee.enemies)) {
    const Ship* enemy = situation.Known(handle);
    if (enemy == nullptr || !enemy->vehicle->armed()) continue;
    const float near_m =
        radius_m > 0 ? radius_m : kFlee.near_ranges * enemy->vehicle->longest_range_m;
    const float gap_m = enemy->GapTo(situation.self);
    if (gap_m >= near_m) continue;
    if (peril.nearest == nullptr) peril.nearest = enemy;
    peril.urgency = std::max(peril.urgency, 1 - gap_m / near_m);
    const float weight = near_m / (gap_m + situation.vehicle().radius_m);
    peril.away += UnitOr(enemy->OutTo(situation.position()), Vec3::Zero()) * weight;
    weights += weight;
  }
  if (weights > 0) peril.away = situation.Confined(peril.away / weights);
  return peril;
}

// Unit. An aircraft keeps its height.
Vec3 WayToFlee(const Situation& situation, const Peril& peril, const std::optional<Position>& rally,
               float speed_mps) {
  const Position& here = situation.position();
  Vec3 wish = peril.away + UnitOr(situation.motion().velocity, Vec3::Zero()) * kFlee.momentum_worth;
  if (rally) {
    // It lies beyond them, so the way leads round.
    const Vec3 away = UnitOr(peril.away, situation.LevelHeading());
    wish +=
        UnitOr(situation.Confined(Across(Between(here, *rally), away)), situation.RightOf(away)) +
        peril.away * (kFlee.urgent_worth * peril.urgency - 1);
  }
  const Vec3 first = UnitOr(situation.vehicle().hovers ? situation.Confined(wish) : Flat(wish),
                            situation.LevelHeading());
  if (!situation.level().has(Solid::kAll)) return first;
  const Vec3 right = situation.RightOf(first);
  const Vec3 ahead = situation.up().cross(right);
  const float look_m = kFlee.look_s * speed_mps;
  Vec3 best = first;
  float best_worth = -kFar;
  for (int i = 0; i <= kFlee.headings; ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kFlee.headings;
    const Vec3 way = i == 0 ? first : Vec3(ahead * std::cos(angle) + right * std::sin(angle));
    const float open_m = situation.level().Raycast(here, way, look_m);
    const bool is_hidden =
        !situation.HasLine(Moved(here, way * std::max(open_m - situation.vehicle().radius_m, 0.0F)),
                           peril.nearest->motion.position);
    const float worth =
        way.dot(wish) + kFlee.open_worth * open_m / look_m + (is_hidden ? kFlee.hidden_worth : 0);
    if (worth <= best_worth) continue;
    best = way;
    best_worth = worth;
  }
  return best;
}

// Gets away from every enemy, by order or because it is badly hurt.
class Flee final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    TacticalMemory& memory = decision.memory;
    memory.flees = RunsAway(decision);
    const auto* task = decision.task<Order::Flee>();
    const bool is_ordered = task != nullptr && memory.strip.phase() == Phase::kEnRoute;
    if (!is_ordered && !memory.flees) return nullptr;
    const Situation& situation = decision.situation;
    const bool is_near = PerilWithin(situation, is_ordered ? task->radius_m : 0).nearest != nullptr;
    if (is_near) memory.endangered_at_s = situation.now_s();
    if (!is_ordered) {
      if (const std::optional<Refuge> refuge = RefugeFor(decision)) return refuge->reason;
      return is_near ? "it is too badly hurt to fight, and an enemy is near"
                     : "it is too badly hurt to fight, and keeps away";
    }
    if (task->position ? Distance(situation.position(), situation.Reachable(*task->position)) >
                             decision.craft.Precision()
                       : situation.Since(memory.endangered_at_s) < kFlee.away_after_s) {
      return is_near          ? "it was ordered to flee, and an enemy is near"
             : task->position ? "it was ordered to flee, and makes for its rally point"
                              : "it was ordered to flee, and is getting clear";
    }
    memory.station.reset();
    if (task->position)
      memory.Stay(*task->position, Find(situation.scene.ships, decision.order()->frame));
    memory.orders->Finish(task->position ? v1::OUTCOME_ARRIVED : v1::OUTCOME_COMPLETED);
    return nullptr;
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    const auto* task = decision.task<Order::Flee>();
    std::optional<Position> rally = task != nullptr ? task->position : std::nullopt;
    Vec3 drift = rally ? decision.DriftAt(*rally) : Vec3::Zero();
    if (const auto refuge = task == nullptr ? RefugeFor(decision) : std::nullopt) {
      rally = refuge->point;
      drift = refuge->drift;
    }
    const float speed_mps = std::min(decision.vehicle().top_speed_mps,
                                     task != nullptr ? decision.order()->speed_mps : kFar);
    const Peril peril = PerilWithin(situation, task != nullptr ? task->radius_m : 0);
    // A rally point is somewhere safe, so no enemy keeps it from one that is nearer than they are.
    if (rally &&
        (peril.nearest == nullptr || Between(situation.position(), *rally).dot(peril.away) > 0 ||
         Distance(situation.position(), *rally) < peril.nearest->GapTo(situation.self))) {
      return {Goal::Reach{.point = *rally,
                          .speed_mps = speed_mps,
                          .radius_m = decision.craft.Precision(),
                          .stops = task == nullptr || memory.orders->size() == 1,
                          .drift = drift}};
    }
    if (peril.nearest != nullptr) {
      memory.station.reset();
      memory.break_heading = WayToFlee(situation, peril, rally, speed_mps);
    } else if (situation.Since(memory.endangered_at_s) > kFlee.away_after_s ||
               situation.Since(memory.endangered_at_s) >= decision.age_s()) {
      if (!memory.station)
        memory.station = decision.craft.PlaceToHold(decision.craft.CruiseSpeed());
      return {Goal::Hold{memory.station, std::nullopt, decision.craft.CruiseSpeed()}};
    }
    return {Goal::Velocity{memory.break_heading * speed_mps}};
  }

  void GiveUp(Decision& decision) const override {
    const auto* task = decision.task<Order::Flee>();
    if (task != nullptr && task->position) decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
    decision.memory.station.reset();
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Flee)

}  // namespace sortie::pilot
