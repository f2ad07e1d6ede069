#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// A target that neither moves nor dies.
const Start kDummy{.position = {70, 0, 10}, .team = 2, .flown_by = FlownBy::kHost};
const ShipSpec kHarmless{.weapons = {{.damage = 1e-5}}};

// The longest unbroken time in a manoeuvre, over some seconds.
double LongestIn(Flight& flight, const std::string& maneuver, double seconds) {
  double longest_s = 0;
  double since_s = flight.time_s();
  flight.FlyUntil(
      [&] {
        if (flight.Why(1).maneuver != maneuver) since_s = flight.time_s();
        longest_s = std::max(longest_s, flight.time_s() - since_s);
        return false;
      },
      seconds);
  return longest_s;
}

TEST(Tactics, MobilitySetsHowLongAPilotHoldsStillToFire) {
  for (const auto& [doctrine, seconds] :
       std::vector<std::pair<std::string, double>>{{"tactics { mobility: 0 }", 8},
                                                   {"preset: 'easy'", 6.7},
                                                   {"preset: 'medium'", 4.75},
                                                   {"preset: 'hard'", 2.8},
                                                   {"tactics { mobility: 1 }", 1.5}}) {
    Flight flight;
    flight.Add(
        1, {.position = {0, 0, 10}, .declared = kHarmless, .doctrine = flight.Doctrine(doctrine)});
    flight.Add(2, kDummy);
    flight.pilots().GiveOrder(1, Attack{2});
    EXPECT_NEAR(LongestIn(flight, "hold_and_fire", 30), seconds, 0.25) << doctrine;
    EXPECT_GT(flight.figures().distance_m, 60) << "it should shift between stands";
  }
}

TEST(Tactics, AShipBeingShotDoesNotSitThere) {
  for (const bool attacking : {true, false}) {
    Flight flight;
    Craft& ship =
        flight.Add(1, {.position = {0, 0, 10},
                       .declared = kHarmless,
                       .doctrine = flight.Doctrine("preset: 'easy' alertness { reaction_s: 0 }")});
    Start sniper = kDummy;
    sniper.heading_deg = 180;
    flight.Add(2, sniper);
    flight.pilots().GiveOrder(1, attacking ? Order(Attack{2}) : Order(Hold{}));
    flight.Fly(1);
    ASSERT_LT(ship.velocity.length(), 0.5);
    flight.craft(2).controls.fire = 1;
    flight.Fly(2.5);
    EXPECT_GT(ship.position().distance({0, 0, 10}), 8) << attacking;
    EXPECT_GT(ship.health, 0.85) << attacking;
  }
}

TEST(Tactics, CircleStrafingKeepsTheRangeAndTheGunsOnTarget) {
  Flight flight;
  Craft& ship = flight.Add(1, {.position = {0, 0, 10}, .declared = kHarmless, .doctrine = "ace"});
  const Craft& target = flight.Add(2, kDummy);
  flight.pilots().GiveOrder(1, Attack{2});
  double swept_rad = 0;
  btVector3 last = ship.position() - target.position();
  flight.FlyUntil(
      [&] {
        const btVector3 now = ship.position() - target.position();
        if (flight.Why(1).maneuver == "circle_strafe") swept_rad += now.angle(last);
        last = now;
        EXPECT_NEAR(now.length(), 75, 45);
        return HasFailure();
      },
      30);
  EXPECT_GT(swept_rad, SIMD_PI);
  EXPECT_GT(flight.figures().hits, 0.8 * 6 * 30);
}

TEST(Tactics, AnAttackRunClosesFiringAndBreaksOff) {
  Flight flight;
  Craft& ship =
      flight.Add(1, {.position = {-150, 0, 10}, .declared = kHarmless, .doctrine = "ace"});
  const Craft& target = flight.Add(2, kDummy);
  flight.pilots().GiveOrder(1, Attack{2});
  EXPECT_GT(LongestIn(flight, "attack_run", 6), 3);
  EXPECT_GT(flight.figures().hits, 20);
  EXPECT_FALSE(
      flight.FlyUntil([&] { return ship.position().distance(target.position()) < 20; }, 10));
}

TEST(Tactics, RepositionsForAClearLineWhenTheTargetDucksBehindAWall) {
  Flight flight({.scenery = {.boxes = {{{40, 5, -200}, {45, 16, 200}}}}});
  flight.Add(1, {.position = {0, 0, 10}, .declared = kHarmless, .doctrine = "easy"});
  Craft& target = flight.Add(2, kDummy);
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(1);
  target.pose.setOrigin({70, 17, 10});
  flight.Why(1);
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.Why(1).maneuver == "reposition"; }, 0.5));
  flight.Fly(0.3);
  const int hits = flight.figures().hits;
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.figures().hits > hits; }, 2.5));
}

TEST(Tactics, AHurtPilotGetsOutOfSightUnlessItsDoctrineSaysNot) {
  for (const bool allowed : {true, false}) {
    Flight flight({.scenery = {.boxes = {{{10, 8, -200}, {20, 50, 200}}}}});
    Craft& ship = flight.Add(
        1, {.position = {0, 0, 10},
            .declared = kHarmless,
            .doctrine = flight.Doctrine(allowed ? "" : "tactics { cover_below_health: 0 }")});
    Start sniper = kDummy;
    sniper.heading_deg = 180;
    flight.Add(2, sniper).controls.fire = 1;
    ship.health = 0.3;
    flight.pilots().SetHealth(1, 0.3F);
    flight.pilots().GiveOrder(1, Attack{2});
    EXPECT_EQ(flight.FlyUntil([&] { return flight.Why(1).state == "take_cover"; }, 2), allowed);
    if (!allowed) continue;
    flight.Fly(3);
    const btVector3 line = ship.position() - sniper.position;
    EXPECT_LT(flight.match.simulation().Raycast(sniper.position, line.normalized(), line.length()),
              line.length() - 1);
    EXPECT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "attack"; }, 2))
        << "it comes back out";
  }
}

TEST(Tactics, JinkingSpoilsAim) {
  const auto hits_taken = [](const std::string& doctrine) {
    Flight flight;
    const std::string far = "gunnery { aim_error_deg: 0 } tactics { standoff: 0.75 ";
    Craft& ship =
        flight.Add(1, {.declared = kHarmless, .doctrine = flight.Doctrine(far + doctrine + "}")});
    flight.Add(2, {.position = {190, 0, 0},
                   .team = 2,
                   .declared = kHarmless,
                   .doctrine = flight.Doctrine(far + "}")});
    for (const ShipId id : {1, 2}) flight.pilots().GiveOrder(id, Engage{});
    flight.Fly(120);
    return (1 - ship.health) / kHarmless.weapons[0].damage;
  };
  EXPECT_LT(hits_taken("jink_every_s: 1"), 0.9 * hits_taken("jink_every_s: 1000"));
}

TEST(Tactics, ADoctrineCanBeChangedInMidMatch) {
  Flight flight;
  Craft& ship = flight.Add(1, {.position = {0, 0, 10}, .declared = kHarmless});
  const Craft& target = flight.Add(2, kDummy);
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(3);
  flight.pilots().SetDoctrine(
      1, flight.Doctrine(R"({"preset": "ace", "tactics": {"standoff": 0.75}})"));
  EXPECT_TRUE(
      flight.FlyUntil([&] { return ship.position().distance(target.position()) > 160; }, 15));
}

}  // namespace
}  // namespace sortie::testing
