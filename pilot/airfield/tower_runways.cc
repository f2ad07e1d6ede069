// How a tower chooses between its runways.
#include "pilot/airfield/departure.h"
#include "pilot/airfield/tower.h"

namespace sortie::pilot {
namespace {

struct RunwayChoiceTuning {
  // In m/s of headwind, for a runway that is in use. Less, and a shift of the wind sends traffic
  // both ways.
  float in_use_worth = 1.5F;
  // For a runway that it cannot stop on. It must outweigh any wind and country.
  float too_short_cost = 1000;
  // For each second that the country adds to a circuit, and as a share of what it would cost a
  // departure, which a go-around is. More lands with a strong wind behind it.
  float circuit_cost_per_s = 0.02F;
  float go_around_share = 0.15F;
  // For a runway that is long enough, which is this many metres for the square of the stall speed.
  // Less of either, and the wind can choose one that is too short.
  float length_worth = 30;
  float length_s2_per_m = 0.5F;
};
constexpr RunwayChoiceTuning kRunwayChoice;

}  // namespace

float Tower::WorthOf(const Runway& runway, float stall_mps) const {
  const bool in_use = std::ranges::any_of(visitors_, [&](const Visitor& other) {
    return other.strip->runway == &runway &&
           other.strip->IsIn(kDeparting | kReturning | kLanding | Phases{Phase::kFormUp});
  });
  return -runway.Tailwind(scene_.air) + (in_use ? kRunwayChoice.in_use_worth : 0) +
         kRunwayChoice.length_worth *
             std::min(runway.length_m / (kRunwayChoice.length_s2_per_m * Square(stall_mps)), 1.0F);
}

const Runway* Tower::BestRunwayToLeave(const Ship& ship) const {
  const Runway* best = nullptr;
  float most = -kFar;
  for (const Runway& runway : airfield_->runways) {
    if (IsLinedUp(ship, runway)) return &runway;
    const float stall_mps =
        ship.vehicle->least_speed_mps / std::sqrt(scene_.air.Density(runway.start.z()));
    const float worth = WorthOf(runway, stall_mps) - DepartureCost(scene_.level, runway, stall_mps);
    if (worth <= most) continue;
    most = worth;
    best = &runway;
  }
  return best;
}

const std::optional<CircuitPlan>& Tower::PlanFor(const Runway& runway, const Lander& lander,
                                                 int misses) const {
  kept_plans_.resize(airfield_->runways.size());
  KeptPlan& kept = kept_plans_[&runway - airfield_->runways.data()];
  const std::tuple asked(scene_.clock.now_s, scene_.level_edition, &lander.vehicle,
                         &lander.airmanship, misses);
  if (std::exchange(kept.asked, asked) != asked)
    kept.plan = PlanCircuit(runway, lander, misses, scene_.level);
  return kept.plan;
}

std::optional<Approach> Tower::BestApproach(const Lander& lander, const Runway* only, int misses,
                                            const Ship* unblocked_for) const {
  std::optional<Approach> best;
  float most = -kFar;
  for (const Runway& runway : airfield_->runways) {
    if ((only != nullptr && only != &runway) ||
        (unblocked_for != nullptr && IsBlocked(*unblocked_for, runway)))
      continue;
    const float stall_mps = lander.StallOver(runway);
    const bool is_long_enough = LandingDistance(runway, lander) <= runway.length_m;
    float worth = WorthOf(runway, stall_mps) - (is_long_enough ? 0 : kRunwayChoice.too_short_cost);
    if (worth <= most) continue;
    const std::optional<CircuitPlan>& plan = PlanFor(runway, lander, misses);
    if (!plan) continue;
    worth -= kRunwayChoice.circuit_cost_per_s * plan->cost_s +
             kRunwayChoice.go_around_share * DepartureCost(scene_.level, runway, stall_mps);
    if (worth <= most) continue;
    most = worth;
    best = {&runway, plan->circuit, PlanRollOut(*airfield_, runway, lander), is_long_enough};
  }
  return best;
}

}  // namespace sortie::pilot
