// The game `docking`, for a rotorcraft.
#include "hosts/arena/game_run.h"
#include "hosts/arena/games.h"

namespace sortie::arena {
namespace {

constexpr ShipId kVisitor = 1;
constexpr ShipId kFrigate = 2;
constexpr double kFrigateMps = 10;
constexpr double kFlightDeckM = 4;  // Above the frigate's centre.
constexpr double kStandsOnDeckS = 5;
constexpr double kOnSpotWithinM = 2;
constexpr double kGentleTouchMps = 1;

}  // namespace

Result DeckLanding(const Game& game, int run, hosts::RunControl& control) {
  Dice dice(game.match.seed, 10'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  const ShipSpec visitor = ShipFor(game, run);
  // A hull with a deckhouse, and a flight deck aft of that.
  const ShipSpec frigate{
      .size_m = {120, 24, 28},
      .weapons = {},
      .caps_speed = false,
      .hit_points = 1e6,
      .blocks = {{{-60, -12, -14}, {60, 12, kFlightDeckM}}, {{-15, -8, kFlightDeckM}, {25, 8, 14}}},
      .mass = 1e9};
  match.Spawn({.id = kFrigate, .spec = frigate, .velocity = {kFrigateMps, 0, 0}}, frigate,
              {.flown_by = FlownBy::kHost, .name = "Frigate"});
  const btVector3 spot(-42, 0, kFlightDeckM + visitor.size_m.z() / 2);
  const double bearing_deg = dice.Between(-180, 180);
  flight.Spawn(kVisitor, 1, 0, "Visitor", Pointing(bearing_deg, dice.Between(10, 25)) * 200,
               dice.Between(0, SIMD_2_PI));
  match.pilots().GiveOrder(kVisitor, Dock{.ship_id = kFrigate,
                                          .berth = Offset{static_cast<float>(spot.x()), 0,
                                                          static_cast<float>(spot.z())}});

  std::optional<double> reported_s;
  double off_m = 0;
  double touch_mps = 0;
  bool stands = true;
  while (match.time_s() < reported_s.value_or(game.seconds) + kStandsOnDeckS && flight.Step()) {
    for (const Happenings::Touchdown& touch : match.happenings().touchdowns)
      touch_mps = std::max(touch_mps, touch.sink_mps);
    if (std::ranges::count(flight.events(), Event::Kind::kDocked, &Event::kind) > 0)
      reported_s = match.time_s();
    if (!reported_s) continue;
    const Craft& craft = match.crafts().at(kVisitor);
    off_m =
        std::max(off_m, match.crafts().at(kFrigate).pose.invXform(craft.position()).distance(spot));
    stands = craft.footing.on_ground;
  }
  Result result = flight.Finish();
  Figures& figures = result.figures;
  const bool is_good = reported_s && stands && off_m <= kOnSpotWithinM &&
                       touch_mps < kGentleTouchMps &&
                       figures.wall_hits + figures.ship_collisions == 0;
  figures.sums["docked"] = is_good ? 1 : 0;
  figures.worsts.insert({{"worst_offset_m", off_m},
                         {"worst_sink_mps", touch_mps},
                         {"longest_docking_s", reported_s.value_or(game.seconds)}});
  return result;
}

}  // namespace sortie::arena
