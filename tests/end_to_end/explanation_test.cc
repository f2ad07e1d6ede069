#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::Contains;
using ::testing::Field;
using ::testing::HasSubstr;

// Flies ship 1 until its explanation has at least two such options, and checks that they add up.
std::vector<WeighedOption> AwaitOptions(Flight& flight,
                                        std::vector<WeighedOption> Explanation::*which) {
  std::vector<WeighedOption> options;
  EXPECT_TRUE(flight.FlyUntil([&] { return (options = flight.Why(1).*which).size() > 1; }, 20));
  EXPECT_EQ(std::ranges::count(options, true, &WeighedOption::chosen), 1);
  for (const WeighedOption& option : options) {
    float sum = 0;
    for (const CostTerm& term : option.terms) sum += term.cost;
    EXPECT_NEAR(option.cost, sum, 1e-3) << option.name;
  }
  return options;
}

TEST(Explanation, GivesWhatAvoidanceRejectedAndWhy) {
  for (const ShipSpec& ship : {ShipSpec(), Drawn("never_stops", 1)}) {
    Flight flight({.scenery = {.boxes = {{{150, -500, -500}, {160, 500, 500}}}},
                   .engine = arena::EngineAxes(Axes::Unreal())});
    flight.Add(1, {.declared = ship});
    flight.pilots().GiveOrder(1, Steer{flight.match.engine().Vector({30, 0, 0})});
    const auto options = AwaitOptions(flight, &Explanation::avoidance_options);
    const auto wanted = std::ranges::find(options, "as wanted", &WeighedOption::name);
    ASSERT_NE(wanted, options.end());
    EXPECT_NEAR(wanted->velocity.value().x, 3000, 1) << "in the host's units";
    EXPECT_THAT(wanted->terms,
                Contains(::testing::AllOf(Field(&CostTerm::name, "walls"),
                                          Field(&CostTerm::cost, ::testing::Gt(0)))));
    EXPECT_LE(std::ranges::find(options, true, &WeighedOption::chosen)->cost, wanted->cost);
  }
}

TEST(Explanation, GivesWhatAnAircraftForesaw) {
  Flight flight({.scenery = FlatGround()});
  flight.Add(1, Aircraft({0, 0, 2000}));
  auto enemy = Aircraft({400, 300, 2000});
  enemy.team = 2;
  flight.Add(2, enemy);
  for (const ShipId id : {1, 2}) flight.pilots().GiveOrder(id, Engage{});
  EXPECT_THAT(AwaitOptions(flight, &Explanation::foresight_options).at(0).terms,
              Contains(Field(&CostTerm::name, "position")));
}

TEST(Explanation, GivesWhatWasLearntBesideTheSheet) {
  Flight flight;
  flight.Add(1, {.truth = ShipSpec().Scaled(0.6, 1)});
  flight.Why(1);
  flight.Await(flight.GoTo(1, {300, 0, 0}), 30);
  const std::vector<LearntFigure> learnt = flight.Why(1).learnt;
  const auto thrust =
      std::ranges::find(learnt, "thrusters.throttle.accel_mps2", &LearntFigure::field);
  ASSERT_NE(thrust, learnt.end());
  EXPECT_EQ(thrust->declared, 25);
  EXPECT_NEAR(thrust->learnt, 15, 1);
}

TEST(Explanation, ALeaderIsNotSaidToHaveALeader) {
  Flight flight;
  for (const ShipId id : {1, 2}) {
    flight.Add(id, {.position = {0, 30.0 * static_cast<double>(id), 0}});
    flight.Add(10 + id, {.position = {200, 30.0 * static_cast<double>(id), 0},
                         .team = 2,
                         .flown_by = FlownBy::kHost});
  }
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  flight.pilots().GiveSquadOrder(1, Engage{});
  for (const ShipId id : {1, 2}) flight.Why(id);
  flight.Fly(0.5);
  EXPECT_THAT(flight.Why(1).target_reason, HasSubstr("it shared out its squad's targets"));
  EXPECT_EQ(flight.Why(1).leader_id, std::nullopt);
  EXPECT_EQ(flight.Why(2).leader_id, 1);
}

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
