#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// It has no boost, and its rounds only sting.
const Start kChaser{.position = {-120, 0, 20},
                    .team = 2,
                    .declared = {.boost_mps = 30, .weapons = {{.damage = 1e-3}}}};

double Apart(Flight& flight) {
  return flight.craft(1).position().distance(flight.craft(2).position());
}

TEST(Retreat, AShipThatIsOrderedToFleeGetsClearAndSaysSo) {
  Flight flight;
  flight.Add(1, {.position = {0, 0, 20}, .heading_deg = 180});
  flight.Add(2, kChaser);
  flight.pilots().GiveOrder(2, Attack{1});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Flee{}), 60), Outcome::kCompleted);
  EXPECT_GT(Apart(flight), 750);
}

TEST(Retreat, ItReachesARallyPointBeyondTheEnemyWithoutPassingIt) {
  Flight flight;
  flight.Add(1, {.position = {0, 0, 20}});
  flight.Add(2, {.position = {400, 20, 20}, .team = 2, .flown_by = FlownBy::kHost});
  double nearest_m = 1e9;
  flight.before_physics = [&] { nearest_m = std::min(nearest_m, Apart(flight)); };
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Flee{Vec3{1500, 0, 20}}), 120),
            Outcome::kArrived);
  EXPECT_GT(nearest_m, 250);
}

TEST(Retreat, ItFleesAlongAWallAndNotIntoIt) {
  Scenario scenario{.scenery = Hall(60)};
  scenario.scenery.boxes.push_back({{60, -150, 0}, {70, 150, 60}});
  Flight flight(scenario);
  flight.Add(1, {.position = {0, 0, 20}});
  flight.Add(2, {.position = {-120, 0, 20}, .team = 2, .flown_by = FlownBy::kHost});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Flee{.radius_m = 400}), 40),
            Outcome::kCompleted);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Retreat, ABadlyHurtShipMakesForItsOwnTeamsRallyPoint) {
  Flight flight;
  flight.Add(1, {.position = {0, 0, 20}, .declared = {.weapons = {{.damage = 1e-4}}}});
  flight.Add(2, kChaser);
  for (const uint32_t team : {1, 2}) {
    flight.pilots().PlaceZone(
        std::to_string(team),
        {Zone::Kind::kRallyPoint, {{0, team == 1 ? 1500.0 : -500.0, 20}}, Zone::Sphere{50}, team});
    flight.pilots().GiveOrder(team, Engage{});
  }
  flight.Fly(3);
  flight.SetHealth(1, 0.15);
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        return flight.craft(1).position().distance({0, 1500, 20}) < 50;
      },
      60));
}

TEST(Retreat, ABadlyHurtShipLeavesAFightUnlessItIsToPressOn) {
  for (const bool presses_on : {false, true}) {
    Flight flight;
    flight.Add(1, {.position = {0, 0, 20}, .declared = {.weapons = {{.damage = 1e-4}}}});
    flight.Add(2, kChaser);
    Order order = Engage{};
    order.press_on = presses_on;
    flight.pilots().GiveOrder(1, order);
    flight.pilots().GiveOrder(2, Engage{});
    flight.Fly(3);
    flight.SetHealth(1, 0.15);
    EXPECT_EQ(flight.FlyUntil([&] { return flight.Why(1).state == "flee"; }, 8), !presses_on);
    if (presses_on) continue;
    flight.Fly(40);
    ASSERT_TRUE(flight.alive(1));
    EXPECT_GT(Apart(flight), 500);
  }
}

TEST(Retreat, AnAircraftWithNoAirfieldRunsFromASlowerOne) {
  Flight flight({.scenery = FlatGround()});
  flight.Add(1, Aircraft({0, 0, 2000}));
  flight.AddHostFlown(2, Aircraft({-400, 100, 2000}, 0, 90, 2));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Flee{.radius_m = 2000}), 120),
            Outcome::kCompleted);
  EXPECT_GT(Apart(flight), 2000);
}

TEST(Retreat, AChaseEndsSoonAfterTheEnemysBorder) {
  Flight flight;
  flight.pilots().PlaceZone(
      "home", {Zone::Kind::kTerritory, {{5700, 0, 0}}, Zone::Box{{10'000, 10'000, 10'000}}, 2});
  flight.Add(1, {.position = {-150, 0, 0}, .declared = {.weapons = {{.damage = 1e-5}}}});
  flight.Add(2, {.team = 2, .flown_by = FlownBy::kHost});
  double furthest_m = 0;
  flight.before_physics = [&] {
    flight.craft(2).velocity = {29, 0, 0};
    furthest_m = std::max(furthest_m, flight.craft(1).position().x());
  };
  flight.pilots().GiveOrder(1, Engage{});
  flight.Fly(90);
  EXPECT_GT(furthest_m, 300);
  EXPECT_LT(furthest_m, 700 + 2 * 250);
}

}  // namespace
}  // namespace sortie::testing
