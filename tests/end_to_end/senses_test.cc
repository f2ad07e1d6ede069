#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

constexpr const char* kEyes = "senses { eyes: true range_m: 600 }";

ShipSpec Sensing(const std::string& senses) {
  return {.weapons = {{.damage = 0}}, .extra_sheet = senses};
}

Craft& AddEnemy(Flight& flight, const btVector3& position, const btVector3& velocity = {0, 0, 0},
                ShipId id = 2) {
  return flight.Add(
      id, {.position = position, .velocity = velocity, .team = 2, .flown_by = FlownBy::kHost});
}

bool Knows(Flight& flight, ShipId id = 1) {
  flight.Why(id);
  flight.Fly(0.7);
  return !flight.Why(id).targets.empty();
}

// Whether a pilot at the origin, facing +X, finds an enemy there.
bool Finds(const std::string& senses, const btVector3& position,
           const std::function<void(Flight&)>& set_up = {}, const Scenery& scenery = {},
           const std::string& doctrine = "ace") {
  Flight flight({.scenery = scenery});
  flight.Add(1, {.declared = Sensing(senses), .doctrine = doctrine});
  AddEnemy(flight, position);
  if (set_up) set_up(flight);
  return Knows(flight);
}

TEST(Senses, HaveARangeThatForEyesDependsOnAwareness) {
  EXPECT_TRUE(Finds("", {9000, 0, 0}));
  EXPECT_TRUE(Finds("senses { range_m: 600 }", {550, 0, 0}, {}, {}, "easy"));
  EXPECT_FALSE(Finds("senses { range_m: 600 }", {650, 0, 0}));
  EXPECT_TRUE(Finds(kEyes, {550, 0, 0}));
  EXPECT_FALSE(Finds(kEyes, {550, 0, 0}, {}, {}, "easy"));
}

TEST(Senses, ThatNeedAClearLineAreStoppedByWallsAndRocks) {
  const Scenery wall{.boxes = {{{100, -50, -50}, {110, 50, 50}}}};
  EXPECT_TRUE(Finds("senses {}", {300, 0, 0}, {}, wall));
  EXPECT_FALSE(Finds("senses { needs_clear_line: true }", {300, 0, 0}, {}, wall));
  EXPECT_FALSE(Finds(kEyes, {300, 0, 0}, [](Flight& flight) {
    flight.match.AddRock({.id = 9, .position = {150, 0, 0}});
  }));
}

TEST(Senses, ABlindZoneShrinksWhenThePilotMovesItsHead) {
  const auto cockpit = [](int head_deg) {
    return "senses { eyes: true head_movement_deg: " + std::to_string(head_deg) +
           " blind_zones { yaw_deg: 150 half_angle_deg: 40 } }";
  };
  EXPECT_FALSE(Finds(cockpit(15), {-200, -100, 0}));
  EXPECT_TRUE(Finds(cockpit(15), {-200, 100, 0}));
  EXPECT_TRUE(Finds(cockpit(15), {-200, 0, 0}));
  EXPECT_FALSE(Finds(cockpit(0), {-200, 0, 0}));
}

TEST(Senses, AtNightEyesFindWhatIsLitOrGlows) {
  const auto at_night = [](const char* senses, const std::function<void(Flight&)>& more) {
    return Finds(senses, {350, 0, 0}, [&](Flight& flight) {
      flight.pilots().SetDaylight(0);
      more(flight);
    });
  };
  EXPECT_FALSE(at_night(kEyes, [](Flight&) {}));
  EXPECT_TRUE(at_night("senses { range_m: 600 }", [](Flight&) {}));
  EXPECT_TRUE(at_night(kEyes, [](Flight& f) { f.pilots().SetGlow(2, {.lights = true}); }));
  EXPECT_TRUE(at_night(kEyes, [](Flight& f) { f.pilots().SetGlow(2, {.burning = true}); }));
  EXPECT_TRUE(at_night(kEyes, [](Flight& f) { f.craft(2).controls.fire = 1; }));
  for (const double y : {0, 200}) {
    EXPECT_EQ(at_night(kEyes,
                       [y](Flight& f) {
                         f.pilots().PlaceZone(
                             "beam", {Zone::Kind::kSearchlight, {{100, y, 0}}, Zone::Cone{500, 5}});
                       }),
              y == 0);
  }
}

TEST(Senses, EyesSeeThroughOnlySoMuchCloud) {
  const auto through = [](const char* senses, double radius) {
    return Finds(senses, {400, 0, 0}, [&](Flight& f) {
      f.pilots().PlaceZone("cloud", {Zone::Kind::kCloud, {{200, 0, 0}}, Zone::Sphere{radius}});
    });
  };
  EXPECT_TRUE(through(kEyes, 20));
  EXPECT_FALSE(through(kEyes, 40));
  EXPECT_TRUE(through("senses { needs_clear_line: true }", 40));
}

TEST(Senses, TheHostCanGiveVisibilityItself) {
  EXPECT_TRUE(Finds("senses { range_m: 0 }", {900, 0, 0},
                    [](Flight& f) { f.pilots().SetVisibility(2, 1, Visibility::kSeen); }));
  EXPECT_FALSE(Finds("", {90, 0, 0},
                     [](Flight& f) { f.pilots().SetVisibility(2, 1, Visibility::kHidden); }));
  EXPECT_TRUE(Finds("", {90, 0, 0},
                    [](Flight& f) { f.pilots().SetVisibility(2, 3, Visibility::kHidden); }));
}

TEST(Senses, ContactsAreSharedByRadioWithTheTeamAndItsAllies) {
  const auto hears = [](const std::string& own, uint32_t scout_team, Relation relation) {
    return Finds(own, {2000, 0, 0}, [&](Flight& f) {
      f.Add(3, {.position = {1700, 0, 0}, .team = scout_team, .declared = Sensing(kEyes)});
      if (scout_team != 1) f.pilots().SetRelation(1, scout_team, relation);
    });
  };
  EXPECT_TRUE(hears(kEyes, 1, {}));
  EXPECT_FALSE(hears("senses { eyes: true range_m: 600 no_radio: true }", 1, {}));
  EXPECT_TRUE(hears(kEyes, 3, Relation::kAlly));
  EXPECT_FALSE(hears(kEyes, 3, Relation::kNeutral));
}

TEST(Senses, AnEnemyThatNobodyKnowsOfChangesNothing) {
  const auto end_of_flight = [](bool with_enemy) {
    Flight flight;
    flight.pilots().SetDaylight(0);
    flight.Add(1, {.declared = Sensing(kEyes)});
    if (with_enemy) AddEnemy(flight, {420, 3, 0}, {-20, 0, 0});
    flight.pilots().GiveOrder(1, Patrol{{{600, 0, 0}, {0, 0, 0}}});
    flight.Fly(4.5);
    return flight.craft(1).position();
  };
  EXPECT_EQ(end_of_flight(true), end_of_flight(false));
}

TEST(Senses, ALostTargetIsExtrapolatedSearchedForBothWaysAndGivenUp) {
  Flight flight;
  Craft& ship = flight.Add(1, {.declared = Sensing(kEyes)});
  Craft& enemy = AddEnemy(flight, {300, 0, 0}, {0, 15, 0});
  const OrderId order = flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(1);
  flight.Why(1);
  enemy.pose.setOrigin({-5000, 0, 0});
  flight.Fly(3);
  const Explanation why = flight.Why(1);
  EXPECT_NEAR(why.target_unseen_s, 3, 0.2);
  EXPECT_NEAR(why.target_position.x, 300, 1);
  EXPECT_NEAR(why.target_position.y, 58, 4);
  EXPECT_EQ(why.hold_fire_reason, "it cannot see its target");

  ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).maneuver == "search"; }, 10));
  std::array<double, 2> turned_deg{};
  for (double& turned : turned_deg)
    flight.FlyUntil([&] { return turned += btDegrees(ship.spin.z()) / 60, false; }, 4.9);
  EXPECT_LT(turned_deg[0] * turned_deg[1], -200 * 200);
  EXPECT_EQ(flight.Await(order, 1.5), Outcome::kTargetLost);
  EXPECT_FALSE(Knows(flight));
}

TEST(Senses, AContactIsForgottenInTime) {
  Flight flight({.hz = 20});
  flight.Add(
      1, {.declared = Sensing(kEyes), .doctrine = flight.Doctrine("alertness { memory_s: 6 }")});
  Craft& enemy = AddEnemy(flight, {300, 0, 0});
  EXPECT_TRUE(Knows(flight));
  enemy.pose.setOrigin({5000, 0, 0});
  flight.Fly(4);
  EXPECT_TRUE(Knows(flight));
  flight.Fly(1.5);
  EXPECT_FALSE(Knows(flight));
}

TEST(Senses, APilotThatIsHitFromItsBlindZoneTurnsAndFightsBack) {
  Flight flight;
  flight.Add(1, {.declared = Sensing(
                     "senses { eyes: true blind_zones { yaw_deg: 180 half_angle_deg: 60 } }")});
  Craft& enemy = AddEnemy(flight, {-150, 0, 0});
  flight.pilots().GiveOrder(1, Engage{});
  EXPECT_FALSE(Knows(flight));
  enemy.controls.fire = 1;
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.craft(1).weapons[0].fired > 0; }, 8));
}

TEST(Zones, RoutesKeepOutAndInButOnlyForTheirTeam) {
  for (const ShipSpec& spec : {ShipSpec(), ShipSpec::Planar()}) {
    Flight flight;
    flight.pilots().PlaceZone("town", {Zone::Kind::kKeepOut, {{300, 0, 0}}, Zone::Sphere{100}, 1});
    flight.pilots().PlaceZone("arena",
                              {Zone::Kind::kKeepIn, {{300, 100, 0}}, Zone::Box{{900, 340, 60}}});
    Craft& ship = flight.Add(1, {.declared = spec});
    Craft& other = flight.Add(2, {.position = {0, -30, 0}, .team = 0, .declared = spec});
    double nearest_m = 1e9;
    double others_m = 1e9;
    flight.before_physics = [&] {
      nearest_m = std::min(nearest_m, ship.position().distance({300, 0, 0}));
      others_m = std::min(others_m, other.position().distance({300, 0, 0}));
      EXPECT_GT(ship.position().y(), -70);
    };
    flight.GoTo(2, {600, -30, 0});
    EXPECT_EQ(flight.Await(flight.GoTo(1, {600, 0, 0}), 50), Outcome::kArrived);
    EXPECT_GT(nearest_m, 100);
    EXPECT_LT(others_m, 50);
    EXPECT_EQ(flight.Await(flight.GoTo(1, {900, 0, 0}), 60), Outcome::kUnreachable);
  }
}

TEST(Zones, APilotLeavesOneThatIsPlacedOverIt) {
  Flight flight;
  Craft& ship = flight.Add(1);
  flight.pilots().PlaceZone("town",
                            {Zone::Kind::kKeepOut, {{30, 0, 0}}, Zone::Box{{200, 400, 400}}});
  flight.Fly(15);
  EXPECT_NEAR(ship.position().x(), -90, 17);
  EXPECT_LT(ship.velocity.length(), 1);
}

TEST(Zones, PursuitStopsAtTheEdgeButFiresAcrossIt) {
  Flight flight;
  flight.pilots().PlaceZone("town",
                            {Zone::Kind::kKeepOut, {{1100, 0, 0}}, Zone::Box{{2000, 2000, 2000}}});
  Craft& ship = flight.Add(1, {.declared = Sensing("")});
  AddEnemy(flight, {150, 0, 0}, {20, 0, 0});
  flight.pilots().GiveOrder(1, Engage{});
  flight.before_physics = [&] { EXPECT_LT(ship.position().x(), 100); };
  flight.Why(1);
  flight.Fly(20);
  EXPECT_GT(flight.figures().hits, 5);
  EXPECT_EQ(flight.Why(1).targets.at(0).ruled_out_by, "out_of_bounds");
}

TEST(Zones, BadOnesAreNamed) {
  Flight flight;
  flight.Step();
  flight.pilots().PlaceZone("a", {Zone::Kind::kCloud, {}, Zone::Cone{5, 5}});
  flight.pilots().PlaceZone("b", {Zone::Kind::kTerritory, {}, Zone::Sphere{5}});
  flight.pilots().PlaceZone("c", {Zone::Kind::kKeepIn, {}, Zone::Sphere{-5}});
  flight.pilots().RemoveZone("d");
  flight.pilots().SetDaylight(NAN);
  flight.Step();
  std::vector<std::string> fields;
  for (const Problem& problem : flight.problems) fields.push_back(problem.field);
  EXPECT_THAT(fields, ::testing::ElementsAre("shape", "team", "sphere_radius", "remove_zone.name",
                                             "daylight"));
}

}  // namespace
}  // namespace sortie::testing
