#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

TEST(Explanation, GivesTheStateTheScoresAndTheFilters) {
  Flight flight;
  flight.Add(1);
  flight.Add(2, {.position = {-120, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.Add(3, {.position = {0, 200, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.Add(4, {.position = {900, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  const OrderId order = flight.pilots().GiveOrder(1, Patrol{{{0, 0, 100}, {0, 0, 200}}});
  flight.Step();
  EXPECT_EQ(flight.pilots().ExplanationFor(1), nullptr) << "nobody has asked";
  flight.Why(1);
  flight.Fly(0.7);

  const Explanation why = flight.Why(1);
  EXPECT_EQ(why.order_id, order);
  EXPECT_EQ(why.state, "attack");
  EXPECT_THAT(why.state_reason, HasSubstr("enemy came within"));
  EXPECT_NEAR(why.state_age_s, 0.7, 0.05);
  EXPECT_EQ(why.maneuver, "hold_and_fire");
  EXPECT_EQ(why.hold_fire_reason, "the nose is not on the target");
  ASSERT_EQ(why.targets.size(), 3);
  EXPECT_EQ(why.targets[0].ship_id, why.target_id);
  float sum = 0;
  for (const ScoreTerm& term : why.targets[0].terms) sum += term.points;
  EXPECT_FLOAT_EQ(sum, why.targets[0].points);
  EXPECT_GT(why.targets[0].points, why.targets[1].points);
  EXPECT_EQ(why.targets[2].ship_id, 4);
  EXPECT_EQ(why.targets[2].ruled_out_by, "too_far");
}

TEST(Explanation, ShowsDangersAndDirectionsInTheHostsAxes) {
  Flight flight({.engine = arena::EngineAxes(Axes::Unreal(), {5000, 0, 0})});
  flight.Add(1, {.velocity = {30, 0, 0}});
  flight.Add(2, {.position = {50, 0, 0}, .flown_by = FlownBy::kHost});
  flight.GoTo(1, {500, 0, 0});
  flight.Why(1);
  flight.Step();

  const Explanation why = flight.Why(1);
  const arena::EngineAxes& engine = flight.match.engine();
  EXPECT_LT(engine.ArenaVector(why.wanted_velocity).distance({55, 0, 0}), 0.01);
  EXPECT_GT(engine.ArenaVector(why.chosen_velocity).distance({55, 0, 0}), 3);
  ASSERT_EQ(why.dangers.size(), 1);
  EXPECT_EQ(why.dangers[0].ship_id, 2);
  EXPECT_LT(engine.ArenaPoint(why.dangers[0].position).distance({50, 0, 0}), 0.01);
  EXPECT_LT(why.dangers[0].gap_m, 0);
  EXPECT_EQ(why.dangers[0].severity, 1);
}

TEST(Explanation, NamesTheWallAndTheRoute) {
  Flight flight({.scenery = {.boxes = {{{32, -30, -30}, {50, 30, 30}}}}});
  flight.Add(1, {.velocity = {30, 0, 0}});
  flight.GoTo(1, {100, 0, 0});
  flight.Why(1);
  flight.Step();
  EXPECT_THAT(flight.Why(1).dangers, Contains(Field(&Danger::kind, "level")));
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.Why(1).route.empty(); }, 2));
}

}  // namespace
}  // namespace sortie::testing
