// Ships that go where they point, and may be unable to stop.
#include "hosts/arena/model_draw.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::IsEmpty;

class Pointing : public ::testing::TestWithParam<std::tuple<std::string, bool, uint64_t>> {
 protected:
  void TearDown() override { EXPECT_THAT(flight.problems, IsEmpty()); }

  double least_mps() const { return spec.model->least_speed_mps; }
  double turn_radius_m() const { return least_mps() / btRadians(spec.turn_dps.z()); }

  const ShipSpec spec = Drawn(std::get<0>(GetParam()), std::get<2>(GetParam()),
                              std::get<1>(GetParam()) ? ShipSpec::Planar() : ShipSpec());
  const ::testing::ScopedTrace trace{__FILE__, __LINE__, arena::DescribeModel(spec)};
  Flight flight{{.hz = 30}};
};

INSTANTIATE_TEST_SUITE_P(Models, Pointing,
                         ::testing::Combine(::testing::Values("trailing", "on_rails",
                                                              "never_stops"),
                                            ::testing::Bool(), ::testing::Values(1, 2, 3)));

TEST_P(Pointing, ReachesGoalsOnEverySideEvenInsideItsTurn) {
  const Craft& ship = flight.Add(1, {.declared = spec});
  for (const btVector3& offset : {btVector3(200, 0, 0), btVector3(0, 15, 0), btVector3(-30, 0, 0),
                                  btVector3(5, -20, 0), btVector3(-300, 100, 0)}) {
    const btVector3 goal = ship.position() + ship.pose.getBasis() * offset;
    ASSERT_EQ(flight.Await(flight.GoTo(1, goal), 30), Outcome::kArrived);
    EXPECT_LT(ship.position().distance(goal), 8);
  }
}

TEST_P(Pointing, HoldsItsPlaceOrCirclesIt) {
  const Craft& ship = flight.Add(1, {.declared = spec});
  const btVector3 place(150, 80, 0);
  ASSERT_EQ(flight.Await(flight.GoTo(1, place), 30), Outcome::kArrived);
  flight.Fly(15);
  double furthest_m = 0;
  flight.FlyUntil(
      [&] { return furthest_m = std::max(furthest_m, ship.position().distance(place)), false; },
      30);
  EXPECT_LT(furthest_m, 6 + 3 * turn_radius_m());
  EXPECT_LT(ship.velocity.length(), 0.5 + 1.2 * least_mps());
}

TEST_P(Pointing, KeepsItsPlaceInAFormation) {
  for (const ShipId id : {1, 2, 3})
    flight.Add(id, {.position = {0, 50.0 * id, 0}, .declared = spec});
  flight.pilots().SetSquad(
      {.id = 1, .member_ids = {1, 2, 3}, .formation = Formation::kLineAbreast, .spacing_m = 40});
  flight.pilots().GiveSquadOrder(1, GoTo{{5000, 50, 0}});
  flight.Fly(40);
  EXPECT_GT(flight.craft(1).position().x(), 20 * spec.cruise_mps);
  for (const ShipId id : {2, 3}) {
    const btVector3 place = flight.craft(id).position() - flight.craft(1).position();
    EXPECT_LT(place.absolute().distance({0, 40, 0}), 8);
  }
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST_P(Pointing, DodgesMostMissiles) {
  const Craft& ship = flight.Add(1, {.declared = spec});
  flight.GoTo(1, {1e5, 3e4, 0});
  flight.Fly(5);
  for (int i = 0; i < 6; ++i) {
    const btVector3 from = btVector3(450, 0, 0).rotate({0, 0, 1}, i);
    flight.match.simulation().ordnance().Add({.spec = {.damage = 0.15},
                                              .shooter = 99,
                                              .team = 2,
                                              .target = 1,
                                              .position = ship.position() + from,
                                              .velocity = -from.normalized() * 110});
    flight.Fly(11);
  }
  // A wide hull with two ways to go is hit more often.
  EXPECT_LE(flight.figures().missile_hits, spec.planar ? 3 : 1);
}

TEST(NeverStops, KeepsOutOfADeadEndThatItCannotTurnIn) {
  Scenery scenery = Hall(14);
  scenery.AddBlock({{200, 7, 0}, {320, 60, 14}});
  scenery.AddBlock({{200, -60, 0}, {320, -7, 14}});
  scenery.AddBlock({{310, -7, 0}, {320, 7, 14}});
  for (uint64_t seed = 1; seed <= 4; ++seed) {
    const ShipSpec spec = Drawn("never_stops", seed);
    SCOPED_TRACE(arena::DescribeModel(spec));
    Flight flight({.scenery = scenery, .hz = 30});
    const Craft& ship = flight.Add(1, {.position = {0, 0, 7}, .declared = spec});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {290, 0, 7}), 60), Outcome::kUnreachable);
    flight.Fly(20);
    EXPECT_LT(ship.position().x(), 200);
    EXPECT_EQ(flight.figures().wall_hits, 0);
  }
}

TEST(NeverStops, CirclesToHoldEvenIfItsThrottleDoesNothing) {
  ShipSpec spec = Drawn("on_rails", 1);
  spec.boost_mps = spec.model->least_speed_mps = spec.cruise_mps;
  spec.model->reverses = false;
  Flight flight({.hz = 30});
  const Craft& ship = flight.Add(1, {.velocity = {spec.cruise_mps, 0, 0}, .declared = spec});
  flight.pilots().GiveOrder(1, Hold{Vec3{200, 50, 0}});
  flight.Fly(40);
  EXPECT_LT(ship.position().distance({200, 50, 0}),
            5 * spec.cruise_mps / btRadians(spec.turn_dps.z()));
  EXPECT_THAT(flight.problems, IsEmpty());
}

TEST(Gripping, CoastsToAStopInAStreetRatherThanTurningRound) {
  ShipSpec spec = Drawn("trailing", 1);
  spec.drag_per_s = spec.model->linear_damping_per_s = 0.5;
  spec.ahead_mps2 = spec.drag_per_s * spec.cruise_mps;
  spec.model->grip_per_s = 2;
  Scenery street = Hall(30);
  street.AddBlock({{-50, 15, 0}, {400, 60, 30}});
  street.AddBlock({{-50, -60, 0}, {400, -15, 30}});
  Flight flight({.scenery = street});
  flight.Add(1, {.position = {0, 0, 15}, .declared = spec});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {150, 0, 15}), 30), Outcome::kArrived);
  flight.Fly(5);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(NeverStops, FightsByPassesAndBreaks) {
  Flight flight({.hz = 30});
  ShipSpec spec = Drawn("never_stops", 1);
  spec.weapons[0].damage = 1e-3;
  for (const uint32_t id : {1, 2}) {
    flight.Add(id, {.position = {400.0 * id, 60.0 * id, 0}, .team = id, .declared = spec});
    flight.pilots().GiveOrder(id, Engage{});
  }
  std::set<std::string> flown;
  flight.FlyUntil(
      [&] {
        return flown.insert({flight.Why(1).maneuver, flight.Why(2).maneuver}), false;
      },
      90);
  EXPECT_THAT(flown, ::testing::IsSupersetOf({"pursue", "gun_pass", "extend", "break_turn"}));
  EXPECT_THAT(flown, ::testing::Not(::testing::Contains("circle_strafe")));
  EXPECT_GT(flight.figures().hits, 50);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

}  // namespace
}  // namespace sortie::testing
