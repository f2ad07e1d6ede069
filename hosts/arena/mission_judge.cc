#include "hosts/arena/mission_judge.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "hosts/arena/airfield_layout.h"

namespace sortie::arena {
namespace {

constexpr double kFlyingAfterS = 5;  // Anything shorter is a bounce.
constexpr double kLandedBelowMps = 12;
constexpr double kStillMps = 0.2;
constexpr double kParkedAfterS = 2;
// With less health than this, a crash is put down to the damage.
constexpr double kFlyableHealth = 0.5;

}  // namespace

SortieFigures& SortieFigures::operator+=(const SortieFigures& other) {
  using F = SortieFigures;
  for (const auto member :
       {&F::aircraft, &F::took_off, &F::landed, &F::off_runway_landings, &F::parked, &F::lost,
        &F::crashes, &F::bailed_out, &F::ground_targets_destroyed, &F::aircraft_destroyed,
        &F::bombs, &F::rockets, &F::refused_orders}) {
    this->*member += other.*member;
  }
  worst_sink_mps = std::max(worst_sink_mps, other.worst_sink_mps);
  bomb_misses_m.insert(bomb_misses_m.end(), other.bomb_misses_m.begin(), other.bomb_misses_m.end());
  return *this;
}

std::optional<double> SortieFigures::MedianBombMissM() const {
  if (bomb_misses_m.empty()) return std::nullopt;
  std::vector<double> sorted = bomb_misses_m;
  std::ranges::sort(sorted);
  return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
}

MissionJudge::MissionJudge(const Mission& mission, Timeline& timeline)
    : mission_(mission),
      timeline_(timeline),
      figures_(mission.flights.size()),
      aim_points_(mission.flights.size()) {
  for (size_t i = 0; i < mission.flights.size(); ++i) {
    for (const ShipId id : mission.flights[i].members) aircraft_[id] = {i};
  }
}

bool MissionJudge::IsOnARunway(const btVector3& position) const {
  return std::ranges::any_of(mission_.airfields,
                             [&](const auto& named) { return IsOnRunway(named.second, position); });
}

void MissionJudge::Follow(const Craft& craft, double dt_s, Aircraft& aircraft) {
  SortieFigures& figures = figures_[aircraft.flight];
  const bool on_ground = craft.footing.on_ground;
  const double speed_mps = craft.velocity.length();
  aircraft.stood_s = on_ground && speed_mps < kStillMps ? aircraft.stood_s + dt_s : 0;
  if (aircraft.phase == Phase::kNew) {
    ++figures.aircraft;
    aircraft.phase = on_ground ? Phase::kOnGround : Phase::kFlying;
  }
  if (aircraft.lost) return;
  if (craft.abandoned) {
    aircraft.lost = true;
    ++figures.lost;
    ++figures.bailed_out;
    timeline_.Add(craft.id, "bails out");
    return CreditKill(craft.id);
  }
  if (craft.footing.airborne_s >= kFlyingAfterS) {
    if (aircraft.phase != Phase::kFlying) {
      ++figures.took_off;
      timeline_.Add(craft.id, "has taken off");
    }
    aircraft = {aircraft.flight, Phase::kFlying};
  } else if (aircraft.phase == Phase::kFlying && on_ground && speed_mps < kLandedBelowMps) {
    aircraft.phase = Phase::kLanded;
    ++figures.landed;
    if (aircraft.touched_off_runway) ++figures.off_runway_landings;
    timeline_.Add(craft.id, absl::StrFormat("has landed%s, sinking at %.1f m/s",
                                            aircraft.touched_off_runway ? " off the runway" : "",
                                            aircraft.worst_sink_mps));
  } else if (aircraft.phase == Phase::kLanded && aircraft.stood_s >= kParkedAfterS &&
             std::ranges::any_of(mission_.airfields, [&](const auto& named) {
               return IsParked(named.second, craft);
             })) {
    aircraft.phase = Phase::kParked;
    ++figures.parked;
    timeline_.Add(craft.id, "has parked");
  }
}

void MissionJudge::CountTouchdown(const Happenings::Touchdown& touchdown) {
  Aircraft& aircraft = aircraft_.at(touchdown.ship);
  if (aircraft.lost) return;
  for (double* worst : {&aircraft.worst_sink_mps, &FiguresOf(touchdown.ship).worst_sink_mps})
    *worst = std::max(*worst, touchdown.sink_mps);
  if (!IsOnARunway(touchdown.position)) aircraft.touched_off_runway = true;
}

void MissionJudge::CountImpact(const Happenings::Impact& impact) {
  if (!impact.is_bomb) return;
  std::optional<double> miss_m = impact.miss_m;
  if (const auto& point = aim_points_[aircraft_.at(impact.shooter).flight])
    miss_m = std::hypot(point->x() - impact.position.x(), point->y() - impact.position.y());
  if (!miss_m) return;
  FiguresOf(impact.shooter).bomb_misses_m.push_back(*miss_m);
  timeline_.Add(absl::StrFormat("%s's bomb falls %.0f m from the target",
                                timeline_.NameOf(impact.shooter), *miss_m));
}

void MissionJudge::CreditKill(ShipId victim) {
  const auto found = last_hit_by_.find(victim);
  if (found == last_hit_by_.end()) return;
  const ShipId victor = found->second;
  timeline_.Add(victor, "has destroyed " + timeline_.NameOf(victim));
  if (!aircraft_.contains(victor)) return;
  SortieFigures& figures = FiguresOf(victor);
  const bool drives = std::ranges::count(mission_.vehicles, victim, &Mission::Vehicle::id) > 0;
  ++(drives ? figures.ground_targets_destroyed : figures.aircraft_destroyed);
}

void MissionJudge::CountLoss(const Happenings::Loss& loss) {
  using Cause = Happenings::Loss::Cause;
  if (const auto found = aircraft_.find(loss.ship); found != aircraft_.end()) {
    if (std::exchange(found->second.lost, true)) return;
    if (found->second.phase == Phase::kNew) ++FiguresOf(loss.ship).aircraft;
    ++FiguresOf(loss.ship).lost;
  }
  if (loss.cause == Cause::kEnemyFire) return CreditKill(loss.ship);
  if (loss.cause == Cause::kFriendlyFire)
    return timeline_.Add(loss.ship, "is destroyed by its own side's weapons");
  timeline_.Add(loss.ship,
                absl::StrFormat("crashes with %.0f%% health: %s", 100 * loss.health, loss.how));
  if (loss.health < kFlyableHealth) return CreditKill(loss.ship);
  ++FiguresOf(loss.ship).crashes;
}

void MissionJudge::Count(double dt_s, const std::map<ShipId, Craft>& crafts,
                         const Happenings& happenings) {
  for (const Happenings::Release& release : happenings.releases) {
    SortieFigures& figures = FiguresOf(release.shooter);
    ++(release.is_bomb ? figures.bombs : figures.rockets);
  }
  for (const Happenings::Touchdown& touchdown : happenings.touchdowns) CountTouchdown(touchdown);
  for (const Happenings::Impact& impact : happenings.impacts) CountImpact(impact);
  for (const Happenings::Hit& hit : happenings.hits) {
    if (!hit.friendly) last_hit_by_[hit.ship] = hit.shooter;
  }
  for (const Happenings::Loss& loss : happenings.losses) CountLoss(loss);
  for (auto& [id, aircraft] : aircraft_) {
    if (const auto found = crafts.find(id); found != crafts.end())
      Follow(found->second, dt_s, aircraft);
  }
}

}  // namespace sortie::arena
