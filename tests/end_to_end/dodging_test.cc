#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::Contains;
using ::testing::Not;

const ShipSpec kPlanar = ShipSpec::Planar();

// Flies, and returns the responses that the ship made.
std::set<std::string> Responses(Flight& flight, ShipId id, double seconds) {
  std::set<std::string> responses;
  flight.FlyUntil([&] { return responses.insert(flight.Why(id).response), false; }, seconds);
  return responses;
}

TEST(Dodging, WatchesARockThatWillMissAndDoesNothing) {
  Flight flight;
  Craft& ship = flight.Add(1, {.velocity = {60, 0, 0}, .declared = kPlanar});
  flight.match.AddRock({.id = 9, .position = {300, 70, 0}, .radius_m = 30});
  flight.GoTo(1, {2000, 0, 0});
  EXPECT_THAT(Responses(flight, 1, 1), ::testing::UnorderedElementsAre("", "none"));
  const Explanation why = flight.Why(1);
  ASSERT_EQ(why.arcs.size(), 1);
  EXPECT_EQ(why.arcs[0].kind, "obstacle");
  EXPECT_FALSE(why.arcs[0].triggered);
  EXPECT_NEAR(why.arcs[0].direction.y, 70 / std::hypot(70, 300 - ship.position().x()), 0.02);
  EXPECT_EQ(why.plane_normal.value_or(Vec3{}).z, 1);
  flight.Fly(7);
  EXPECT_NEAR(ship.position().y(), 0, 0.01);
}

TEST(Dodging, TakesTheGapNearestToItsCourse) {
  for (const double side : {1, -1}) {
    Flight flight;
    Craft& ship = flight.Add(1, {.velocity = {60, 0, 0}, .declared = kPlanar});
    flight.match.AddRock({.id = 9, .position = {500, 15 * side, 0}, .radius_m = 40});
    flight.GoTo(1, {2000, 0, 0});
    EXPECT_THAT(Responses(flight, 1, 8.4),
                ::testing::AllOf(Contains("ordinary"), Not(Contains("drastic"))));
    EXPECT_NEAR(ship.position().y(), -42 * side, 11);
    EXPECT_GT(ship.position().x(), 470) << "it should hardly slow down";
  }
}

TEST(Dodging, IsDrasticWhenACollisionIsClose) {
  Flight flight;
  flight.Add(1, {.velocity = {60, 0, 0}, .declared = kPlanar});
  flight.match.AddRock({.id = 9, .position = {190, 2, 0}, .radius_m = 30});
  flight.GoTo(1, {2000, 0, 0});
  EXPECT_THAT(Responses(flight, 1, 8), Contains("drastic"));
  EXPECT_EQ(flight.figures().rock_hits, 0);
}

TEST(Dodging, SlowsDownWhenThereIsNoGap) {
  Flight flight;
  Craft& ship = flight.Add(1, {.velocity = {25, 0, 0}, .declared = kPlanar});
  for (ShipId i = 0; i < 14; ++i) {
    const double angle = SIMD_2_PI * static_cast<double>(i) / 14;
    flight.match.AddRock(
        {.id = 10 + i, .position = btVector3(170, 0, 0).rotate({0, 0, 1}, angle), .radius_m = 38});
  }
  flight.GoTo(1, {2000, 0, 0});
  EXPECT_THAT(Responses(flight, 1, 15), Contains("slow_down"));
  EXPECT_LT(ship.velocity.length(), 15);
  EXPECT_EQ(flight.figures().rock_hits, 0);
}

TEST(Dodging, GetsRoundAWallOfRocksAndAMoon) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    Flight flight;
    flight.Add(1, {.position = {-700, 0, 0}, .declared = spec});
    flight.match.AddRock({.id = 9, .position = {250, 0, 0}, .radius_m = 250});
    for (int i = -2; i <= 2; ++i)
      flight.match.AddRock(
          {.id = static_cast<ShipId>(20 + i), .position = {-500, 60.0 * i, 0}, .radius_m = 35});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {600, 0, 0}), 70), Outcome::kArrived) << spec.planar;
    EXPECT_EQ(flight.figures().rock_hits, 0);
    EXPECT_EQ(flight.figures().stalled_s, 0);
  }
}

TEST(Dodging, ReachesAGoalBesideARockAndGivesUpOneInside) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    Flight flight({.hz = 30});
    flight.Add(1, {.declared = spec});
    flight.match.AddRock({.id = 9, .position = {300, 0, 0}, .radius_m = 40});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {250, 0, 0}, 2), 30), Outcome::kArrived) << spec.planar;
    EXPECT_EQ(flight.Await(flight.GoTo(1, {300, 10, 0}), 1), Outcome::kUnreachable);
    EXPECT_EQ(flight.figures().rock_hits, 0);
  }
}

TEST(Dodging, WhatNeverTriggersIsStillAvoidedOnceSomethingElseDoes) {
  const auto fly = [](bool other_rock) {
    Flight flight;
    flight.Add(1, {.velocity = {30, 0, 0}});
    flight.match.AddRock({.id = 8, .position = {150, 0, 0}, .radius_m = 10});
    if (other_rock) flight.match.AddRock({.id = 9, .position = {170, 0, 0}, .radius_m = 8});
    Order order = GoTo{{500, 0, 0}};
    order.never_trigger_ids = {8};
    flight.pilots().GiveOrder(1, order);
    flight.Fly(6);
    return flight.figures().rock_hits;
  };
  EXPECT_GT(fly(false), 0);
  EXPECT_EQ(fly(true), 0);
}

TEST(Dodging, KeepsItsGunsOnTargetUnlessEveryResponseIsDrastic) {
  const auto on_target_s = [](const std::string& doctrine) {
    Flight flight({.hz = 30});
    ShipSpec spec = kPlanar;
    spec.weapons[0].damage = 0;
    const std::array starts = {btVector3(0, 0, 0), btVector3(200, 0, 0)};
    arena::Dice dice(3, 0);
    for (const arena::Rock& rock : arena::ScatterRocks(true, starts, dice))
      flight.match.AddRock(rock);
    for (const uint32_t id : {1, 2}) {
      flight.Add(id, {.position = starts[id - 1],
                      .team = id,
                      .declared = spec,
                      .doctrine = flight.Doctrine(doctrine)});
      flight.pilots().GiveOrder(id, Engage{});
    }
    flight.Fly(90);
    EXPECT_EQ(flight.figures().rock_hits, 0);
    return flight.figures().on_target_s;
  };
  EXPECT_GT(on_target_s(""), 1.2 * on_target_s("dodging { drastic_urgency: 0 }"));
}

// How far each of two ships that meet head on goes out of its way.
std::array<double, 2> Sidesteps(const ShipSpec& spec, FlownBy second) {
  Flight flight;
  const double speed_mps = spec.cruise_mps;
  flight.Add(
      1, {.position = {-12 * speed_mps, 0, 0}, .velocity = {speed_mps, 0, 0}, .declared = spec});
  flight.Add(2, {.position = {12 * speed_mps, 0, 0},
                 .heading_deg = 180,
                 .velocity = {-speed_mps, 0, 0},
                 .declared = spec,
                 .flown_by = second});
  for (const ShipId id : {1, 2}) {
    Order order = GoTo{{id == 1 ? 3e3 : -3e3, 0, 0}};
    order.speed_mps = static_cast<float>(speed_mps);
    if (id == 1 || second == FlownBy::kSortie) flight.pilots().GiveOrder(id, order);
  }
  EXPECT_TRUE(flight.FlyUntil(
      [&] { return flight.craft(1).position().x() > flight.craft(2).position().x(); }, 14));
  EXPECT_EQ(flight.figures().ship_collisions, 0);
  const auto aside = [&](ShipId id) {
    return std::hypot(flight.craft(id).position().y(), flight.craft(id).position().z());
  };
  return {aside(1), aside(2)};
}

TEST(Dodging, PilotsShareTheEffortButLeaveNoneToAPlayer) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    const auto [first, second] = Sidesteps(spec, FlownBy::kSortie);
    EXPECT_NEAR(first / (first + second), 0.5, 0.2) << spec.planar;
    EXPECT_GT(Sidesteps(spec, FlownBy::kHost)[0], 1.2 * std::max(first, second)) << spec.planar;
  }
}

TEST(Dodging, PlanarShipsSwapPlacesInExactSymmetry) {
  const auto swap_s = [](int count) {
    Flight flight;
    std::vector<OrderId> orders;
    for (int i = 0; i < count; ++i) {
      const btVector3 place = btVector3(300, 0, 0).rotate({0, 0, 1}, SIMD_2_PI * i / count);
      flight.Add(i,
                 {.position = place, .heading_deg = 180 + 360.0 * i / count, .declared = kPlanar});
      orders.push_back(flight.GoTo(i, -place));
    }
    for (const OrderId order : orders)
      EXPECT_EQ(flight.Await(order, 60), Outcome::kArrived) << count;
    EXPECT_EQ(flight.figures().ship_collisions, 0) << count;
    return flight.time_s();
  };
  const double solo_s = swap_s(1);
  EXPECT_LT(swap_s(2), 2 * solo_s);
  EXPECT_LT(swap_s(16), 2 * solo_s);
}

TEST(Dodging, DoesNotDodgeARockIntoAWall) {
  for (const double side : {1, -1}) {
    // The nearer gap is closed by the wall.
    Flight flight({.scenery = {.boxes = {{{-500, side * 25 - 5, -50}, {900, side * 25 + 5, 50}}}}});
    flight.Add(1, {.velocity = {50, 0, 0}, .declared = kPlanar});
    flight.match.AddRock(
        {.id = 9, .position = {400, -side * 12, 0}, .velocity = {-10, 0, 0}, .radius_m = 28});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {700, 0, 0}), 35), Outcome::kArrived);
    EXPECT_EQ(flight.figures().rock_hits + flight.figures().wall_hits, 0);
  }
}

ShipSpec Capital(const ShipSpec& escort) {
  ShipSpec spec{.size_m = {100 * escort.size_m.x(), 160, 120}, .weapons = {}};
  return spec;
}

TEST(CapitalShips, AreFlownRoundWhileTheyMoveAndTurn) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    for (const double turn_dps : {0.0, 1.0}) {
      Flight flight;
      flight.Add(1, {.position = {100, -500, 0}, .heading_deg = 90, .declared = spec});
      Craft& capital = flight.Add(2, {.declared = Capital(spec), .flown_by = FlownBy::kHost});
      flight.before_physics = [&] {
        capital.velocity = capital.nose() * 10;
        capital.spin = {0, 0, btRadians(turn_dps)};
      };
      EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 700, 0}), 70), Outcome::kArrived)
          << spec.planar << turn_dps;
      EXPECT_EQ(flight.figures().ship_collisions, 0);
      EXPECT_LT(flight.LongestStay(1), 2.5);
    }
  }
}

TEST(CapitalShips, DoNotRunDownAShipThatIsHolding) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    Flight flight;
    flight.Add(1, {.declared = spec});
    flight.Add(2, {.position = {-1000, 5, 0},
                   .velocity = {25, 0, 0},
                   .declared = Capital(spec),
                   .flown_by = FlownBy::kHost});
    flight.Fly(80);
    EXPECT_EQ(flight.figures().ship_collisions, 0) << spec.planar;
    EXPECT_LT(flight.craft(1).position().length(), 10) << "it should come back";
  }
}

TEST(CapitalShips, CanBeEscortedCloseAlongside) {
  Flight flight;
  Craft& ship = flight.Add(1, {.position = {0, 400, 0}});
  Craft& capital =
      flight.Add(2, {.velocity = {12, 0, 0}, .declared = Capital({}), .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Follow{2, Offset{.forward_m = 200, .right_m = 100}});
  flight.Fly(50);
  EXPECT_LT(ship.position().distance(capital.position() + btVector3(200, -100, 0)), 3);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST(CapitalShips, AreFoughtAtTheirNearestPart) {
  for (const ShipSpec& spec : {kPlanar, ShipSpec()}) {
    Flight flight;
    flight.Add(1, {.position = {1300, 100, 0}, .declared = spec});
    flight.Add(
        2,
        {.velocity = {8, 0, 0}, .team = 2, .declared = Capital(spec), .flown_by = FlownBy::kHost});
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 45), Outcome::kTargetDestroyed);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
    EXPECT_GT(flight.figures().hits, 0.8 * flight.figures().shots);
  }
}

TEST(Tactics, BreaksOutWhenSurrounded) {
  // The time for which the enemies do not all lie on one side of it.
  const auto surrounded_s = [](const std::string& doctrine, uint64_t seed) {
    Flight flight({.hz = 20, .seed = seed});
    ShipSpec spec = seed % 2 == 0 ? kPlanar : ShipSpec();
    spec.weapons[0].damage = 0;
    Craft& ship = flight.Add(1, {.declared = spec, .doctrine = flight.Doctrine(doctrine)});
    for (int i = 0; i < 4; ++i) {
      flight.Add(2 + i, {.position = btVector3(110, 0, 0).rotate({0, 0, 1}, 1.5 * i),
                         .team = 2,
                         .declared = spec});
      flight.pilots().GiveOrder(2 + i, Engage{});
    }
    flight.pilots().GiveOrder(1, Engage{});
    double time_s = 0;
    flight.before_physics = [&] {
      btVector3 sum(0, 0, 0);
      for (ShipId id = 2; id < 6; ++id)
        sum += (flight.craft(id).position() - ship.position()).normalized();
      if (sum.length() < 2) time_s += 1.0 / 20;
    };
    flight.Fly(60);
    return time_s;
  };
  double usual_s = 0;
  double heedless_s = 0;
  for (uint64_t seed = 0; seed < 14; ++seed) {
    usual_s += surrounded_s("", seed);
    heedless_s += surrounded_s("tactics { surrounded_deg: 360 }", seed);
  }
  EXPECT_LT(usual_s, 0.6 * heedless_s);
}

void Launch(Flight& flight, const btVector3& from, double damage = 0.25) {
  flight.match.simulation().ordnance().Add({.spec = {.damage = damage},
                                            .shooter = 99,
                                            .team = 2,
                                            .target = 1,
                                            .position = from,
                                            .velocity = -from.normalized() * 110});
}

TEST(Missiles, AreDodgedAcrossTheirPath) {
  for (const btVector3& from :
       {btVector3(400, 0, 0), btVector3(-300, 100, 50), btVector3(0, 10, 450)}) {
    Flight flight;
    Craft& ship = flight.Add(1);
    Launch(flight, from);
    EXPECT_THAT(Responses(flight, 1, 1.5), Contains("evade_missile"));
    EXPECT_GT(ship.velocity.length(), 12);
    EXPECT_LT(std::abs(ship.velocity.normalized().dot(from.normalized())), 0.5);
    flight.Fly(20);
    EXPECT_EQ(flight.figures().missile_hits, 0);
    EXPECT_LT(ship.position().length(), 1) << "it should come back";
  }
}

TEST(Missiles, AreIgnoredWhileTheyAreTooWeakToMatter) {
  for (const float health : {1.0F, 0.1F}) {
    Flight flight;
    Craft& ship = flight.Add(1);
    flight.pilots().SetHealth(1, health);
    Launch(flight, {400, 0, 0}, 0.02);
    flight.Fly(3);
    EXPECT_EQ(ship.position().length() > 5, health < 1);
  }
}

TEST(Missiles, ThatAreMeantForAnotherShipAreLeftAlone) {
  Flight flight;
  flight.Add(1);
  Craft& bystander = flight.Add(2, {.position = {-60, 150, 0}});
  Launch(flight, {400, 0, 0});
  flight.Fly(2);
  EXPECT_LT(bystander.velocity.length(), 0.01);
}

TEST(Missiles, ThatAreHarmlessDoNotHideADangerousOne) {
  Flight flight;
  flight.Add(1);
  for (int i = 0; i < 40; ++i) Launch(flight, {0, 200.0 + i, 0}, 0);
  Launch(flight, {500, 0, 0});
  EXPECT_THAT(Responses(flight, 1, 0.5), Contains("evade_missile"));
}

TEST(Missiles, AreNotDodgedIntoAWall) {
  Scenery street = Hall(30);
  street.boxes.push_back({{-900, 12, 0}, {900, 20, 30}});
  street.boxes.push_back({{-900, -20, 0}, {900, -12, 30}});
  Flight flight({.scenery = street});
  flight.Add(1, {.position = {0, 0, 15}});
  Launch(flight, {450, 0, 15});
  flight.Fly(8);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

}  // namespace
}  // namespace sortie::testing
