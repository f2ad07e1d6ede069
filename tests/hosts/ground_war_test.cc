#include <gtest/gtest.h>

#include "sortie/world.h"
#include "tests/support/autopilot.h"
#include "tests/support/proving_ground.h"

namespace sortie::arena {
namespace {

using sortie::testing::Autopilot;
using sortie::testing::Course;
using sortie::testing::ProvingGround;

constexpr size_t kRockets = 1;
constexpr size_t kBombs = 2;

Route At(double x, double y) { return {{{x, y, 0}}}; }

// Lets one store go, and takes the aircraft away.
Happenings::Impact Release(ProvingGround& ground, const Craft& craft, size_t weapon) {
  ground.simulation.ordnance().Launch(craft.id, weapon, 0);
  ground.simulation.Remove(craft.id);
  ground.RunUntil([&] { return !ground.happenings.impacts.empty(); }, 60);
  return ground.happenings.impacts.at(0);
}

ShipSpec WithoutScatter(ShipSpec spec) {
  for (WeaponSpec& weapon : spec.weapons) weapon.scatter_mps = 0;
  return spec;
}

TEST(GroundWar, EveryVehicleHasASoundSheet) {
  for (const ShipSpec& spec : {NoseWheelFighter(), Attacker(), LevelBomber(), Scout(), Truck(),
                               Tank(), AntiAircraftGun(), RangeTarget()}) {
    EXPECT_EQ(World().DefineVehicle("vehicle", spec.Sheet()).message, "");
  }
}

TEST(GroundWar, AVehicleDrivesItsRouteAndStopsOrLoops) {
  ProvingGround ground;
  Route route{.points = {{0, 0, 0}, {100, 0, 0}, {100, 75, 0}}, .speed_mps = 10};
  const Craft& truck = ground.Place(Truck(), route);
  route.loops = true;
  const Craft& tank = ground.Place(Tank(), route);
  ground.Run(15);
  EXPECT_LT(truck.position().distance({100, 50, 1.5}), 0.01);
  EXPECT_LT(truck.velocity.distance({0, 10, 0}), 0.01);
  EXPECT_NEAR(truck.nose().y(), 1, 1e-6);
  ground.Run(18);
  EXPECT_LT(truck.position().distance({100, 75, 1.5}), 0.01);
  EXPECT_EQ(truck.velocity.length(), 0);
  EXPECT_LT(tank.position().distance({30, 0, 1.4}), 0.01);
}

TEST(GroundWar, ABombFallsAsItsSheetSays) {
  const btVector3 wind(0, 8, 0);
  ProvingGround ground;
  ground.simulation.SetWind(wind);
  ground.Place(RangeTarget(), At(1000, 0));
  ground.Place(Truck(), At(1300, 100), /*team=*/1);
  Craft& craft = ground.Fly(WithoutScatter(Attacker()), {0, 0, 1000}, 100);
  craft.velocity = {100, 0, 0};
  const double drag = craft.spec.weapons[kBombs].drag_per_s;
  const btVector3 terminal = wind - btVector3(0, 0, kGravityMps2 / drag);
  btVector3 expected = craft.MuzzleOf(kBombs);
  for (double t = 0; expected.z() > 0; t += 1e-3) {
    expected = craft.MuzzleOf(kBombs) + terminal * t +
               (craft.velocity - terminal) * (1 - std::exp(-drag * t)) / drag;
  }
  const Happenings::Impact impact = Release(ground, craft, kBombs);
  EXPECT_TRUE(impact.is_bomb);
  EXPECT_LT(impact.position.distance(expected), 0.5);
  EXPECT_NEAR(impact.miss_m.value_or(0), expected.distance({1000, 0, 0}), 0.5);
}

TEST(GroundWar, ARocketAddsItsSpeedAlongItsLineAndFalls) {
  ProvingGround ground;
  const Craft& craft = ground.Fly(WithoutScatter(Attacker()), {0, 0, 500}, 130, -30);
  const btVector3 from = craft.MuzzleOf(kRockets);
  const btVector3 velocity = craft.velocity + craft.nose() * 300;
  const double fall_s =
      (velocity.z() + std::sqrt(std::pow(velocity.z(), 2) + 2 * kGravityMps2 * from.z())) /
      kGravityMps2;
  const Happenings::Impact impact = Release(ground, craft, kRockets);
  EXPECT_FALSE(impact.is_bomb);
  EXPECT_NEAR(impact.position.x(), from.x() + velocity.x() * fall_s, 0.5);
}

TEST(GroundWar, ScatterIsSmallAndFollowsTheSeed) {
  const auto falls_at = [](uint64_t seed) {
    ProvingGround ground(seed);
    return Release(ground, ground.Fly(Attacker(), {0, 0, 600}, 130, -80), kBombs).position;
  };
  EXPECT_EQ(falls_at(1), falls_at(1));
  EXPECT_GT(falls_at(1).distance(falls_at(2)), 0.01);
  EXPECT_LT(falls_at(1).distance(falls_at(2)), 10);
}

TEST(GroundWar, NoBombOrRocketPassesThroughTheGround) {
  for (uint64_t seed = 1; seed <= 100; ++seed) {
    ProvingGround ground(seed);
    const auto spread = static_cast<double>(seed);
    const Craft& craft = ground.Fly(Attacker(), {170 * spread, 0, 200}, 130, -20 - 0.6 * spread);
    const Happenings::Impact impact = Release(ground, craft, seed % 2 == 0 ? kBombs : kRockets);
    EXPECT_NEAR(impact.position.z(), 0, 0.5);
  }
}

TEST(GroundWar, BlastFallsOffAndSparesNoSide) {
  ProvingGround ground;
  const Craft& near = ground.Place(Truck(), At(0, 15));
  const Craft& tank = ground.Place(Tank(), At(0, -25));
  const Craft& ally = ground.Place(Truck(), At(0, 35), /*team=*/1);
  const Craft& parked = ground.Stand(Scout(), {35, 0, 0});
  const Craft& far = ground.Place(Truck(), At(0, -45));
  Craft& craft = ground.Fly(WithoutScatter(Attacker()), {0, 0, 100}, 100);
  craft.velocity.setZero();
  Release(ground, craft, kBombs);
  EXPECT_EQ(near.health, 0);
  EXPECT_NEAR(tank.health, 0.54, 0.02);
  EXPECT_NEAR(ally.health, 0.76, 0.02);
  EXPECT_NEAR(parked.health, 0.8, 0.03);
  EXPECT_EQ(far.health, 1);
}

TEST(GroundWar, NoMoreBombsFallThanWereLoaded) {
  ProvingGround ground;
  const Craft& craft = ground.Fly(Attacker(), {0, 0, 1000}, 100);
  for (int i = 0; i < 4; ++i) {
    ground.simulation.ordnance().Launch(craft.id, kBombs, 0);
    ground.Run(0.5);
  }
  EXPECT_EQ(ground.happenings.releases.size(), 2);
  EXPECT_EQ(ground.simulation.ordnance().stores().in_flight(), 2);
}

TEST(GroundWar, GunsDestroyATruckAndBarelyMarkATank) {
  for (const bool is_tank : {false, true}) {
    ProvingGround ground;
    const Craft& target = ground.Place(is_tank ? Tank() : Truck(), At(0, 0));
    Craft& craft = ground.Stand(NoseWheelFighter(), {-20, 0, 0});
    craft.controls.fire = 1;
    ground.Run(0.5);
    EXPECT_NEAR(target.health, is_tank ? 0.96 : 0, 0.01);
  }
}

TEST(GroundWar, AGunHitsAStraightFlierMoreThanOneThatWeaves) {
  const auto hits = [](bool weaves, uint32_t gun_team) {
    size_t sum = 0;
    for (uint64_t seed = 1; seed <= 12; ++seed) {
      ProvingGround ground(seed);
      ground.Place(AntiAircraftGun(), At(0, 300), gun_team);
      Craft& craft = ground.Fly(NoseWheelFighter(), {-2000, 0, 500}, 120);
      Autopilot autopilot;
      const auto steer = [&] {
        if (weaves) autopilot.course = Course::Turn(std::fmod(ground.time_s + 2, 8) < 4 ? 3 : -3);
        autopilot.Steer(craft, ground.time_s);
        return false;
      };
      ground.RunUntil(steer, 32);
      sum += ground.happenings.hits.size();
    }
    return sum;
  };
  const size_t straight = hits(false, 2);
  EXPECT_GT(straight, 24);
  EXPECT_LT(3 * hits(true, 2), 2 * straight);
  EXPECT_EQ(hits(false, 1), 0);
}

}  // namespace
}  // namespace sortie::arena
