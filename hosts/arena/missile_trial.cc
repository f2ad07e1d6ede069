#include <algorithm>
#include <cmath>

#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr ShipId kShip = 1;
constexpr ShipId kShooter = 2;  // Not in the match.
constexpr double kNearestM = 250;
constexpr double kFurthestLaunchM = 500;
constexpr double kLatestLaunchS = 4;

// Turns away from the missile, and flies straight at full boost.
Controls Flee(const Craft& craft, const btVector3& missile) {
  const btVector3 away = (craft.position() - missile).normalized() * craft.pose.getBasis();
  const btVector3 drift = craft.velocity * craft.pose.getBasis();
  const auto stick = [](double value) { return static_cast<float>(std::clamp(value, -1.0, 1.0)); };
  const btVector3 push = (away * craft.spec.boost_mps * 1.1 - drift) / 2;
  return {.pitch = stick(2 * std::asin(std::clamp(away.z(), -1.0, 1.0))),
          .yaw = stick(-2 * std::atan2(away.y(), away.x())),
          .throttle = stick(push.x()),
          .strafe_right = stick(-push.y()),
          .strafe_up = stick(push.z()),
          .boost = true};
}

// The ship is cruising, or standing still in one trial of four, when the missile is launched
// straight at it from any side.
Result Fly(const Game& game, int run, bool flees, hosts::RunControl& control) {
  Dice dice(game.match.seed, 5'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  flight.Spawn(kShip, 1, 0, "Blue 1", {0, 0, 0}, 0);
  if (run % 4 != 3) {
    Order order = GoTo{match.engine().Point({1e4, 0, 0})};
    order.speed_mps = static_cast<float>(game.ship.cruise_mps);
    match.pilots().GiveOrder(kShip, order);
  }
  const double launch_s = dice.Between(kLatestLaunchS / 2, kLatestLaunchS);
  while (match.time_s() < launch_s && flight.Step()) {
  }

  const double bearing_deg = dice.Between(-180, 180);
  const double elevation_deg = game.ship.planar ? 0 : btDegrees(std::asin(dice.Between(-1, 1)));
  const btVector3 from = Pointing(bearing_deg, elevation_deg);
  Craft& craft = match.crafts().at(kShip);
  Missile missile{.shooter = kShooter, .team = 2, .target = kShip};
  missile.position = craft.position() + from * dice.Between(kNearestM, kFurthestLaunchM);
  missile.velocity = -from * missile.spec.speed_mps;
  Ordnance& ordnance = match.simulation().ordnance();
  ordnance.Add(missile);
  if (flees) match.pilots().HandOver(kShip, FlownBy::kHost);
  while (flight.Step() && !ordnance.missiles().empty()) {
    if (flees) craft.controls = Flee(craft, ordnance.missiles().begin()->second.position);
  }
  return flight.Finish();
}

}  // namespace

Result MissileTrial(const Game& game, int run, hosts::RunControl& control) {
  Result result = Fly(game, run, /*flees=*/false, control);
  const Result fleeing = Fly(game, run, /*flees=*/true, control);
  result.figures.hits_on_fleeing = fleeing.figures.missile_hits;
  result.recordings.push_back(fleeing.recordings[0]);
  return result;
}

}  // namespace sortie::arena
