#include <cmath>

#include "absl/strings/str_cat.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using arena::WeaponSpec;

constexpr const char* kPerfect = "preset: 'ace' gunnery { aim_error_deg: 0 trigger_radii: 0.2 }";

Craft& AddDrone(Flight& flight, const btVector3& position, const btVector3& velocity = {0, 0, 0}) {
  flight.pilots().GiveOrder(1, Attack{2});
  return flight.Add(
      2, {.position = position, .velocity = velocity, .team = 2, .flown_by = FlownBy::kHost});
}

// It cannot leave its place, but turns.
ShipSpec Emplaced(std::vector<WeaponSpec> weapons) {
  return {.cruise_mps = 0.05, .boost_mps = 0.05, .weapons = std::move(weapons)};
}

TEST(Gunnery, AFastShooterHitsASteadyTargetWhateverItsRoundsDo) {
  for (const WeaponSpec& gun :
       {WeaponSpec{.damage = 0},
        {.inherits_velocity = true, .damage = 0},
        {.drag_per_s = 0.5, .falls = true, .damage = 0},
        {.inherits_velocity = true, .drag_per_s = 0.5, .falls = true, .damage = 0}}) {
    Flight flight;
    ShipSpec spec = ShipSpec().Scaled(2, 2);
    spec.cruise_mps = spec.boost_mps = 70;
    spec.weapons = {gun};
    flight.Add(1,
               {.velocity = {0, 70, 0},
                .declared = spec,
                .doctrine = flight.Doctrine(absl::StrCat(kPerfect, "tactics { standoff: 0.6 }"))});
    AddDrone(flight, {170, 0, 0}, {10, 20, 3});
    flight.Fly(30);
    EXPECT_GT(flight.figures().distance_m, 30 * (22 + 30));
    EXPECT_GT(flight.figures().shots, 50);
    EXPECT_GT(flight.figures().hits, 0.9 * flight.figures().shots)
        << gun.inherits_velocity << gun.falls;
  }
}

TEST(Gunnery, HoldsFireForAnAllyThatWillCrossAndResumesAtOnce) {
  for (const double lead_m : {20, 45, 70}) {
    Flight flight;
    Craft& ship = flight.Add(1, {.declared = Emplaced({{.round_mps = 100, .damage = 0}}),
                                 .doctrine = flight.Doctrine(kPerfect)});
    AddDrone(flight, {200, 0, 0});
    Craft& ally = flight.Add(
        3,
        {.position = {150, -30 - lead_m, 0}, .velocity = {0, 30, 0}, .flown_by = FlownBy::kHost});
    // A round fired from now on passes behind it.
    ASSERT_TRUE(flight.FlyUntil([&] { return ally.position().y() > -45 + 5; }, 5));
    const int fired = ship.weapons[0].fired;
    EXPECT_TRUE(flight.FlyUntil([&] { return ship.weapons[0].fired > fired; }, 0.5));
    flight.Fly(4);
    EXPECT_EQ(flight.figures().friendly_hits, 0);
  }
}

TEST(Gunnery, AGunWhoseMuzzleIsBehindAWallHoldsFire) {
  Flight flight({.scenery = {.boxes = {{{12, 3, -20}, {14, 30, 20}}}}});
  ShipSpec declared = Emplaced({});
  for (const char* right_m : {"-3.5", "0"})
    declared.extra_sheet += std::string("weapons { muzzle { right_m: ") + right_m +
                            " } gun { muzzle_speed_mps: 300 range_m: 250 } }";
  flight.Add(1, {.declared = declared,
                 .doctrine = flight.Doctrine("gunnery { aim_error_deg: 0 trigger_radii: 1 }")});
  AddDrone(flight, {200, 0, 0});
  flight.Why(1);
  flight.Fly(1.5);
  EXPECT_EQ(flight.pilots().CommandsFor(1).controls.fire, 0b10);
  EXPECT_EQ(flight.Why(1).weapons.at(0).hold_reason, "a wall is in the line of fire");
}

TEST(Gunnery, FiresInBurstsAfterItsReactionTime) {
  Flight flight;
  flight.Add(
      1, {.declared = Emplaced({{.rounds_per_s = 60, .damage = 0}}),
          .doctrine = flight.Doctrine(
              "alertness { reaction_s: 1 } gunnery { aim_error_deg: 0 burst_s: 2 pause_s: 1 }")});
  AddDrone(flight, {200, 0, 0});
  std::vector<double> changes_s;
  bool firing = false;
  flight.before_physics = [&] {
    if (std::exchange(firing, flight.pilots().CommandsFor(1).controls.fire != 0) != firing)
      changes_s.push_back(std::round(flight.time_s() * 5) / 5);
  };
  flight.Fly(6.5);
  EXPECT_THAT(changes_s, ::testing::ElementsAre(1, 3, 4, 6));
}

TEST(Gunnery, SavesItsLastRoundsForNearShotsAndLeavesTheFightWithNone) {
  Flight flight;
  Craft& ship = flight.Add(1, {.declared = Emplaced({{.damage = 0, .rounds = 20}}),
                               .doctrine = flight.Doctrine(kPerfect)});
  Craft& drone = AddDrone(flight, {245, 0, 0});
  flight.Why(1);
  flight.Fly(2);
  EXPECT_EQ(ship.weapons[0].fired, 0);
  drone.pose.setOrigin({200, 0, 0});
  flight.Fly(8);
  EXPECT_EQ(ship.weapons[0].fired, 15);
  drone.pose.setOrigin({100, 0, 0});
  flight.Fly(4);
  EXPECT_EQ(ship.weapons[0].fired, 20);
  EXPECT_EQ(flight.Why(1).state, "hold");
}

TEST(Skill, AimErrorSettlesWhileThePilotTracks) {
  std::array<double, 2> error_deg{};
  for (uint64_t seed = 0; seed < 12; ++seed) {
    Flight flight({.hz = 30, .seed = seed});
    Craft& ship = flight.Add(1, {.declared = Emplaced({{.damage = 0}}), .doctrine = "easy"});
    AddDrone(flight, {150, 0, 0});
    for (double& sum : error_deg) {
      flight.FlyUntil([&] { return sum += btDegrees(ship.nose().angle({1, 0, 0})), false; }, 2.5);
      flight.Fly(6);
    }
  }
  EXPECT_GT(error_deg[0], 1.4 * error_deg[1]);
}

TEST(Skill, ANoviceAnswersOnlyHitsAndLater) {
  const auto moves_at_s = [](const char* doctrine, double aside_m) {
    Flight flight;
    Craft& ship = flight.Add(1, {.doctrine = doctrine});
    flight.Add(2, {.position = {-60, aside_m, 0}, .team = 2, .flown_by = FlownBy::kHost})
        .controls.fire = 1;
    flight.FlyUntil([&] { return ship.velocity.length() > 1; }, 3);
    return flight.time_s();
  };
  EXPECT_GT(moves_at_s("easy", 0), moves_at_s("ace", 0) + 0.6);
  EXPECT_LT(moves_at_s("ace", 8), 1);
  EXPECT_GT(moves_at_s("easy", 8), 2.9);
}

TEST(Doctrine, FaultsAreNamedWithTheirLine) {
  World world;
  for (const auto& [sheet, message] : std::vector<std::pair<std::string, std::string>>{
           {"\xEF\xBB\xBF# Careful\r\npreset: 'ace'\r\nfilters {\r\n  max_odds: -1\r\n}",
            "line 4: filters.max_odds is -1"},
           {"\n\nfilters { max_ods: 1 }", "line 3: "},
           {"targeting {\n classes { name: 'a' points: 1 }\n classes { name: 'b' points: 999 } }",
            "line 3: targeting.classes[1].points"},
           {"{\n \"gunnery\": {\n  \"burstS\": 0 } }", "line 3: gunnery.burst_s is 0"},
           {"{\n \"gunnery\": {\n  \"bursts_s\": 1 } }", "line 3: "}}) {
    EXPECT_THAT(world.DefineDoctrine("mine", sheet).message, ::testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace sortie::testing
