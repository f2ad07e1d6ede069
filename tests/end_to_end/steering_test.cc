#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

Vec3 ToSteer(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

// Gives ship 1 a new order on every tick.
void Script(Flight& flight, double seconds, const std::function<Order()>& order) {
  flight.FlyUntil(
      [&] {
        flight.pilots().GiveOrder(1, order());
        return false;
      },
      seconds);
}

double NoseOffDeg(const Craft& ship, const btVector3& direction) {
  return std::abs(
      std::remainder(HeadingDeg(ship) - btDegrees(std::atan2(direction.y(), direction.x())), 360));
}

TEST(Steering, AShipFliesTheVelocityAndFacesAnotherWay) {
  for (const ShipSpec& spec : {ShipSpec{}, ShipSpec::Planar()}) {
    Flight flight;
    const Craft& ship = flight.Add(1, {.declared = spec});
    flight.pilots().GiveOrder(1, Steer{.velocity = {12, -9, 0}, .facing = Vec3{0, 5, 0}});
    flight.Fly(6);
    EXPECT_LT(ship.velocity.distance({12, -9, 0}), 0.3);
    EXPECT_LT(NoseOffDeg(ship, {0, 1, 0}), 1);
    flight.pilots().GiveOrder(1, Steer{});
    flight.Fly(5);
    EXPECT_LT(ship.velocity.length(), 0.3);
  }
}

TEST(Steering, ACraftWithOneEngineTurnsToFlyTheVelocity) {
  Flight flight;
  const Craft& ship =
      flight.Add(1, {.declared = {.astern_mps2 = 0, .sideways_mps2 = 0, .vertical_mps2 = 0}});
  flight.pilots().GiveOrder(1, Steer{{-10, 15, 5}});
  flight.Fly(10);
  EXPECT_LT(ship.velocity.distance({-10, 15, 5}), 1.5);
}

TEST(Steering, TheVelocityIsInTheHostsAxesAndUnit) {
  const arena::EngineAxes unreal(Axes::Unreal());
  Flight flight({.engine = unreal});
  const Craft& ship = flight.Add(1);
  flight.pilots().GiveOrder(1, Steer{{1000, 500, 200}});  // cm/s, with Y to the right.
  flight.Fly(4);
  EXPECT_LT(ship.velocity.distance({10, -5, 2}), 0.3);
}

TEST(Steering, ReplacedOnEveryTickItIsFollowedAndHasOneOutcome) {
  Flight flight;
  const Craft& ship = flight.Add(1);
  flight.Why(1);
  btVector3 wanted;
  double worst_mps = 0;
  Script(flight, 20, [&] {
    const double angle = flight.time_s() / 3;
    wanted = btVector3(std::cos(angle), std::sin(angle), 0) * 20;
    if (flight.time_s() > 3)
      worst_mps = std::max<double>(worst_mps, ship.velocity.distance(wanted));
    return Steer{ToSteer(wanted)};
  });
  EXPECT_LT(worst_mps, 3);
  EXPECT_EQ(flight.Why(1).state, "steer");
  EXPECT_GT(flight.Why(1).state_age_s, 19);
  EXPECT_THAT(flight.events, ::testing::IsEmpty());

  const OrderId last = flight.pilots().GiveOrder(1, Steer{});
  flight.Step();
  flight.pilots().GiveOrder(1, Hold{});
  flight.Fly(1);
  ASSERT_EQ(flight.events.size(), 1);
  EXPECT_EQ(flight.events[0].order_id, last);
  EXPECT_EQ(flight.events[0].outcome, Outcome::kCancelled);
}

TEST(Steering, ASharpChangeIsActedOnAtOnce) {
  Flight flight;
  const Craft& ship = flight.Add(1, {.doctrine = flight.Doctrine("think_hz: 2")});
  for (const double way : {1, -1, 1, -1}) {
    flight.pilots().GiveOrder(1, Steer{.velocity = {20 * way, 0, 0}, .facing = Vec3{1, 0, 0}});
    flight.Step();
    flight.Step();
    EXPECT_GT(ship.controls.throttle * way, 0.9);
    flight.Fly(3.13);
  }
}

TEST(Steering, AScriptCannotFlyAShipIntoAWallOrAnotherShip) {
  Scenery hall = Hall(40);
  hall.boxes.push_back({{148, -1000, 0}, {152, 1000, 40}});
  for (const btVector3& push :
       {btVector3(50, 0, 0), btVector3(30, 0, -40), btVector3(30, 30, 30)}) {
    Flight flight({.scenery = hall});
    const Craft& ship = flight.Add(1, {.position = {0, 0, 20}});
    flight.Add(2, {.position = {70, 0, 20}, .flown_by = FlownBy::kHost});
    Script(flight, 20, [&] { return Steer{ToSteer(push)}; });
    EXPECT_EQ(flight.figures().wall_hits, 0);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
    EXPECT_GT(ship.position().x(), 110) << "it should go as far as it can";
  }
}

TEST(Steering, ItSlidesAlongAWallThatItMeetsNearlyHeadOnAndGoesOnFromItsEnd) {
  for (const ShipSpec& spec : {ShipSpec{}, ShipSpec::Planar()}) {
    for (const double aside_mps : {2, -5}) {
      Scenery scenery;
      scenery.AddBlock({{50, -40, -500}, {70, 40, 500}});
      Flight flight({.scenery = scenery});
      const Craft& ship = flight.Add(1, {.declared = spec});
      flight.pilots().GiveOrder(1, Steer{{20, aside_mps, 0}});
      EXPECT_TRUE(flight.FlyUntil([&] { return ship.position().x() > 100; }, 40))
          << aside_mps << ": " << ship.position().x() << ", " << ship.position().y();
      EXPECT_EQ(flight.figures().wall_hits, 0);
    }
  }
}

TEST(Steering, ItGoesRoundAPostThatIsDeadAhead) {
  Scenery scenery;
  scenery.AddBlock({{60, -1, -500}, {62, 1, 500}});
  Flight flight({.scenery = scenery});
  const Craft& ship = flight.Add(1);
  flight.pilots().GiveOrder(1, Steer{{20, 0, 0}});
  EXPECT_TRUE(flight.FlyUntil([&] { return ship.position().x() > 100; }, 8));
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Steering, ItCirclesAnEnemyWithItsGunsOnItButOnlyLooksAtAnAlly) {
  for (const uint32_t team : {2, 1}) {
    Flight flight;
    const Craft& ship = flight.Add(1, {.declared = {.weapons = {{.damage = 1e-5}}}});
    const Craft& mark =
        flight.Add(2, {.position = {80, 0, 0}, .team = team, .flown_by = FlownBy::kHost});
    flight.Why(1);
    Script(flight, 20, [&] {
      const btVector3 line = mark.position() - ship.position();
      const btVector3 way = line.normalized();
      return Steer{.velocity = ToSteer(way.cross({0, 0, 15}) + way * (line.length() - 80) / 2),
                   .aim_at_id = 2};
    });
    EXPECT_GT(flight.figures().distance_m, 270);
    EXPECT_LT(NoseOffDeg(ship, mark.position() - ship.position()), 6);
    if (team == 2) {
      EXPECT_GT(flight.figures().hits, 80);
      const Explanation why = flight.Why(1);
      EXPECT_EQ(why.target_reason, "its host told it to aim there");
      ASSERT_EQ(why.targets.size(), 1);
      EXPECT_EQ(why.targets[0].ruled_out_by, "");
    } else {
      EXPECT_EQ(flight.figures().shots, 0);
    }
  }
}

TEST(Steering, HoldingFireAndTheSpeedLimitMayChangeFromOneOrderToTheNext) {
  Flight flight;
  const Craft& ship = flight.Add(1, {.declared = {.weapons = {{.damage = 1e-5}}}});
  flight.Add(2, {.position = {120, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  Order order = Steer{.velocity = {0, 20, 0}, .aim_at_id = 2};
  order.speed_mps = 5;
  order.hold_fire = true;
  Script(flight, 4, [&] { return order; });
  EXPECT_EQ(flight.figures().shots, 0);
  EXPECT_NEAR(ship.velocity.length(), 5, 0.3);
  order.hold_fire = false;
  Script(flight, 2, [&] { return order; });
  const int shots = flight.figures().shots;
  EXPECT_GT(shots, 5);
  order.hold_fire = true;
  Script(flight, 2, [&] { return order; });
  EXPECT_LE(flight.figures().shots, shots + 1);
}

TEST(Steering, ItFliesOnWhenTheShipThatItAimsAtIsRemoved) {
  Flight flight;
  const Craft& ship = flight.Add(1, {.declared = {.weapons = {{.damage = 0.5}}}});
  flight.Add(2, {.position = {100, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Steer{.velocity = {0, 10, 0}, .aim_at_id = 2});
  ASSERT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 10));
  flight.Fly(4);
  EXPECT_LT(ship.velocity.distance({0, 10, 0}), 0.3);
  EXPECT_THAT(flight.events, ::testing::IsEmpty());
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());

  Script(flight, 4, [] { return Steer{.velocity = {0, -10, 0}, .aim_at_id = 2}; });
  EXPECT_LT(ship.velocity.distance({0, -10, 0}), 0.3);
  EXPECT_THAT(flight.events, ::testing::IsEmpty());
  ASSERT_EQ(flight.problems.size(), 1);
  EXPECT_EQ(flight.problems[0].field, "steer.aim_at_id");
}

TEST(Steering, ASquadKeepsFormationOnALeaderThatIsSteered) {
  Flight flight;
  const Craft& leader = flight.Add(1);
  const Craft& wingman = flight.Add(2, {.position = {-20, 20, 0}});
  flight.pilots().SetSquad({.id = 7, .member_ids = {1, 2}});
  flight.FlyUntil(
      [&] {
        flight.pilots().GiveSquadOrder(7, Steer{{15, flight.time_s() / 2, 0}});
        return false;
      },
      20);
  EXPECT_LT(leader.velocity.distance({15, 10, 0}), 0.5);
  EXPECT_LT(wingman.position().distance(leader.position()), 35);
  EXPECT_THAT(flight.events, ::testing::IsEmpty());
  for (const ShipId member : {1, 2})
    EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(7, Steer{.aim_at_id = member}), 1),
              Outcome::kRefused);
}

TEST(Steering, ABadOrderIsNamedAndTheLastGoodOneStaysInForce) {
  for (const auto& [bad, field] :
       std::vector<std::pair<Steer, std::string>>{{{.velocity = {NAN, 0, 0}}, "steer.velocity"},
                                                  {{.facing = Vec3{}}, "steer.facing"},
                                                  {{.aim_at_id = 1}, "steer.aim_at_id"}}) {
    Flight flight;
    const Craft& ship = flight.Add(1);
    flight.pilots().GiveOrder(1, Steer{{10, 0, 0}});
    flight.Step();
    Script(flight, 3, [order = bad] { return order; });
    ASSERT_EQ(flight.problems.size(), 1) << field;
    EXPECT_EQ(flight.problems[0].field, field);
    EXPECT_NEAR(ship.velocity.x(), 10, 0.3);
  }
}

TEST(Steering, TheExampleBossGoesThroughItsPhasesAndTouchesNothing) {
  const Output output = RunProgram(SORTIE_BIN_DIR "/../tests/boss_fight", SharedServer());
  EXPECT_EQ(output.status, 0);
  EXPECT_EQ(output.err, "");
  for (const char* part : {"circle", "charge", "retreat", "repair", " wins", "a pillar on 0 ticks"})
    EXPECT_THAT(output.out, ::testing::HasSubstr(part));
}

}  // namespace
}  // namespace sortie::testing
