// The game `docking`.
#include "hosts/arena/carrier.h"
#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr ShipId kGuest = 1;
constexpr ShipId kMother = 2;
constexpr double kRollDps = 15;
constexpr double kStartsAwayM = 500;
constexpr double kStaysS = 5;
constexpr double kDockedWithinM = 1;
constexpr double kDockedWithinDeg = 5;

// The station is the same shape as the carrier, but pilots know it only as a piece that is moved.
void AddMother(bool is_station, Match& match, Dock& dock) {
  ShipSpec carrier = CarrierSpec();
  if (is_station) {
    dock.piece = "station";
    match.AddMover(kMother, dock.piece, carrier.blocks, {0, 0, 0}).spin = {btRadians(kRollDps), 0,
                                                                           0};
    return;
  }
  dock.ship_id = kMother;
  carrier.weapons.clear();
  match.Spawn({.id = kMother, .spec = carrier, .velocity = {carrier.cruise_mps, 0, 0}}, carrier,
              {.flown_by = FlownBy::kHost, .name = "Carrier"});
}

}  // namespace

Result Docking(const Game& game, int run, hosts::RunControl& control) {
  if (game.ship.rotor) return DeckLanding(game, run, control);
  Dice dice(game.match.seed, 10'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  // In a bay, or one time in four over the fore deck.
  const btVector3 berth = dice.Chance(0.25) ? btVector3(100, 0, 19)
                                            : BayPlace(static_cast<int>(dice.Below(kCarrierBays)));
  Dock dock{.berth = OffsetOf(berth), .yaw_deg = static_cast<float>(dice.Between(-180, 180))};
  AddMother(run % 2 == 1, match, dock);
  const double bearing_deg = dice.Between(-180, 180);
  const btVector3 start = Pointing(bearing_deg, dice.Between(-60, 60)) * kStartsAwayM;
  flight.Spawn(kGuest, 1, 0, "Guest", start, dice.Between(0, SIMD_2_PI));
  match.pilots().GiveOrder(kGuest, dock);

  std::optional<double> reported_s;
  double off_m = 0;
  double off_deg = 0;
  while (match.time_s() < reported_s.value_or(game.seconds) + kStaysS && flight.Step()) {
    if (std::ranges::count(flight.events(), Event::Kind::kDocked, &Event::kind) > 0)
      reported_s = match.time_s();
    if (!reported_s) continue;
    const btTransform pose =
        match.crafts().at(kMother).pose.inverseTimes(match.crafts().at(kGuest).pose);
    const btQuaternion wanted({0, 0, 1}, btRadians(-dock.yaw_deg));
    off_m = std::max(off_m, pose.getOrigin().distance(berth));
    off_deg = std::max(off_deg, btDegrees(wanted.angleShortestPath(pose.getRotation())));
  }
  Result result = flight.Finish();
  Figures& figures = result.figures;
  const bool is_good = reported_s && off_m <= kDockedWithinM && off_deg <= kDockedWithinDeg &&
                       figures.wall_hits + figures.ship_collisions == 0;
  figures.sums = {{"docked", is_good ? 1 : 0}};
  figures.worsts = {{"worst_offset_m", off_m},
                    {"worst_angle_deg", off_deg},
                    {"longest_docking_s", reported_s.value_or(game.seconds)}};
  return result;
}

}  // namespace sortie::arena
