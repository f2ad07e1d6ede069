#include "pilot/squad/priority.h"

#include <numeric>

namespace sortie::pilot {
namespace {

struct PriorityTuning {
  // For the ordered target. It must outweigh all the other terms together.
  float ordered_points = 1000;
  // The climb and the height that a doctrine's points are given for. Changing them rescales every
  // doctrine.
  float climb_unit_mps = 10;
  float height_unit_m = 1000;
  // For so long, loyalty to a new target counts this many times. Less, and a squad turns from one
  // to the next without reaching any.
  float commit_s = 5;
  float commit_ratio = 5;
};
constexpr PriorityTuning kPriority;

}  // namespace

const char* Filter(const Traits& target, const Standpoint& own, const v1::Filters& filters) {
  if (target.ordered) return nullptr;

  if (target.fleeing && static_cast<float>(target.claims) >= filters.max_chasers())
    return "enough_chasers";
  if (filters.respects_territory() && target.is_home) return "gets_home";
  if (target.in_range) return nullptr;
  if (target.out_of_bounds) return "out_of_bounds";
  if (target.above_ceiling) return "above_ceiling";
  if (target.height_m > filters.much_higher_m() &&
      target.climb_mps > filters.better_climb() * own.climb_mps)
    return "outclimbs";
  if (target.intercept_s > filters.max_intercept_s()) return "too_long";
  if (filters.respects_territory() && target.home_s < target.intercept_s) return "gets_home";
  const int enemies = target.company + (target.is_fighter ? 1 : 0);
  return static_cast<float>(enemies) > filters.max_odds() * static_cast<float>(own.allied_fighters)
             ? "outnumbered"
             : nullptr;
}

std::array<float, kTermNames.size()> Terms(const Traits& target, const Standpoint& own,
                                           const v1::Targeting& weights) {
  const float loyalty = target.held_s < 0                    ? 0
                        : target.held_s < kPriority.commit_s ? kPriority.commit_ratio
                                                             : 1;
  return {
      -target.approach_s / weights.intercept_s_per_point(),
      target.top_speed_mps / weights.speed_mps_per_point(),
      own.scale * weights.climb_points() * target.climb_mps / kPriority.climb_unit_mps,
      own.scale * weights.height_points() * target.height_m / kPriority.height_unit_m,
      own.scale * weights.company_points() * static_cast<float>(target.company),
      own.scale * target.class_points,
      own.scale * weights.damage_points() * (1 - target.health),
      own.scale * weights.crowding_points() * static_cast<float>(std::max(0, target.claims - 1)),
      target.attacker ? own.scale * weights.attacker_points() : 0,
      target.hidden ? own.scale * weights.hidden_points() : 0,
      own.scale * weights.loyalty_points() * loyalty,
      target.ordered ? kPriority.ordered_points : 0};
}

size_t Rank(std::span<TargetCandidate> list, const Standpoint& own, const v1::Targeting& weights) {
  size_t count = 0;
  double sum = 0;
  for (TargetCandidate& one : list) {
    if (one.ruled_out_by != nullptr) continue;
    const auto terms = Terms(one.traits, own, weights);
    one.points = std::accumulate(terms.begin(), terms.end(), 0.0F);
    sum += one.points;
    ++count;
  }
  // Every term of a comparison is a difference, so a target's comparisons add up to this.
  for (TargetCandidate& one : list) {
    if (one.ruled_out_by == nullptr)
      one.total = static_cast<float>(static_cast<double>(count) * one.points - sum);
  }
  std::ranges::sort(list, [](const TargetCandidate& a, const TargetCandidate& b) {
    return std::tuple(a.ruled_out_by == nullptr, a.total, b.ship.life) >
           std::tuple(b.ruled_out_by == nullptr, b.total, a.ship.life);
  });
  return count;
}

}  // namespace sortie::pilot
