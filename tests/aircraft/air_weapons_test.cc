// Guns against slow targets, and missiles both ways.
#include <set>

#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

using arena::WeaponSpec;

TEST(AirGunnery, FliesOutAndBackToHitABalloonThatHangsAbeam) {
  for (const ShipSpec& spec : {ShipSpec::Fighter(), ShipSpec::Jet()}) {
    for (const double abeam_m : {300, -120, 700}) {
      Flight flight(OpenSky());
      flight.Add(1, As(spec, Aircraft({0, 0, 1500}, 0, spec.cruise_mps)));
      ShipSpec balloon;
      balloon.weapons.clear();
      flight.Add(2, {.position = {0, abeam_m, 1500},
                     .team = 2,
                     .declared = balloon,
                     .flown_by = FlownBy::kHost});
      flight.pilots().GiveOrder(1, Attack{2});
      EXPECT_TRUE(flight.FlyUntil([&] { return flight.figures().hits > 0; }, 60))
          << abeam_m << " m at " << spec.cruise_mps;
    }
  }
}

TEST(AirGunnery, KeepsAnEnemyThatDrawsAwayThreeKilometresOff) {
  Flight flight(OpenSky());
  flight.Add(1, Aircraft({0, 0, 1500}));
  flight.AddHostFlown(2, As(ShipSpec::Jet(), Aircraft({3000, 0, 1500}, 0, 200, 2)));
  flight.pilots().GiveOrder(1, Engage{});
  flight.Why(1);
  flight.Fly(10);
  EXPECT_EQ(flight.Why(1).state, "attack");
  flight.Fly(120);
  EXPECT_NE(flight.Why(1).state, "attack") << "it should let go of one that has left";
}

ShipSpec WithMissiles(double speed_mps, double life_s) {
  ShipSpec spec = ShipSpec::Fighter();
  WeaponSpec launcher = WeaponSpec::Launcher(6);
  launcher.range_m = 9000;
  launcher.rounds_per_s = 1;
  launcher.missile = {.speed_mps = speed_mps, .turn_dps = 30, .life_s = life_s, .damage = 1};
  spec.weapons = {launcher};
  return spec;
}

TEST(AirMissiles, ItWaitsForTheFirstToArriveBeforeSpendingTheRest) {
  Flight flight(OpenSky());
  flight.Add(1, As(WithMissiles(250, 60), Aircraft({0, 0, 2000})));
  flight.AddHostFlown(2, As(Harmless(), Aircraft({8000, 0, 2000}, 150, 90, 2)));
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Why(1);
  flight.Fly(15);
  EXPECT_EQ(flight.Why(1).hold_fire_reason, "it is waiting to see whether its last missile hits");
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 30));
  EXPECT_EQ(flight.figures().missiles, 1);
}

TEST(AirMissiles, AfterOneHasFallenShortItClosesUntilTheNextWillArrive) {
  Flight flight(OpenSky());
  flight.Add(1, As(WithMissiles(300, 8), Aircraft({0, 0, 2000}, 0, 140)));
  flight.AddHostFlown(2, As(Harmless(), Aircraft({4000, 0, 2000}, 0, 90, 2)));
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Why(1);
  flight.Fly(15);
  EXPECT_EQ(flight.Why(1).hold_fire_reason, "a missile would not catch the target");
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(2); }, 90));
  EXPECT_EQ(flight.figures().missiles, 2);
}

TEST(AirMissiles, OneThatIsLostEarlyDoesNotSilenceTheLauncher) {
  Flight flight(OpenSky());
  flight.Add(1, As(WithMissiles(300, 1), Aircraft({0, 0, 2000}, 0, 140)));
  flight.AddHostFlown(2, As(Harmless(), Aircraft({4000, 0, 2000}, 0, 90, 2)));
  flight.pilots().GiveOrder(1, Attack{2});
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.figures().missiles > 1; }, 15));
}

// Returns the responses, and expects the aircraft to live.
std::set<std::string> Outlives(double range_m, double speed_mps) {
  Flight flight(OpenSky());
  flight.Add(1, As(ShipSpec::Jet(), Aircraft({0, 0, 3000}, 0, 220)));
  flight.GoTo(1, {50'000, 0, 3000}, 100);
  flight.Fly(5);
  flight.match.simulation().ordnance().Add(
      {.spec = {.speed_mps = speed_mps, .turn_dps = 20, .life_s = 25, .damage = 1},
       .shooter = 99,
       .team = 2,
       .target = 1,
       .position = flight.craft(1).position() + btVector3(range_m, 300, 0),
       .velocity = {-speed_mps, 0, 0}});
  std::set<std::string> responses;
  flight.FlyUntil(
      [&] {
        responses.insert(flight.Why(1).response);
        return !flight.alive(1);
      },
      45);
  EXPECT_TRUE(flight.alive(1));
  EXPECT_EQ(flight.Why(1).response, "none");
  return responses;
}

TEST(AirMissiles, ALongShotIsOutrunAndANearerOneIsPutAbeam) {
  EXPECT_THAT(Outlives(12'000, 500), ::testing::Contains("outrun_missile"));
  EXPECT_THAT(Outlives(6500, 600), ::testing::Contains("beam_missile"));
}

}  // namespace
}  // namespace sortie::testing
