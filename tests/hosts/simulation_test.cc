#include "hosts/arena/simulation.h"

#include <gtest/gtest.h>

#include "hosts/arena/streets.h"

namespace sortie::arena {
namespace {

Scenery ThinWallAt(double x) {
  return {.vertices = {{x, -500, -500}, {x, 500, -500}, {x, 0, 500}}, .indices = {0, 1, 2}};
}

TEST(Simulation, TheHoverShipMatchesItsReferenceFigures) {
  const auto after = [](const Controls& controls, double seconds) {
    Simulation simulation(std::make_shared<const Stage>(Scenery{}));
    const Craft& craft = simulation.Add({.controls = controls});
    Happenings happenings;
    simulation.Advance(seconds, happenings);
    return std::pair(craft, happenings);
  };
  constexpr double kLagS = 0.08;
  EXPECT_NEAR(after({.throttle = 1}, 1).first.velocity.x(), 25 * (1 - kLagS), 0.15);
  EXPECT_NEAR(after({.throttle = -1}, 1).first.velocity.x(), -18 * (1 - kLagS), 0.15);
  EXPECT_NEAR(after({.strafe_right = 1}, 1).first.velocity.y(), -15 * (1 - kLagS), 0.15);
  EXPECT_NEAR(after({.throttle = 1}, 5).first.velocity.x(), 30, 1e-6);
  EXPECT_NEAR(after({.throttle = 1, .boost = true}, 5).first.velocity.x(), 55, 1e-6);
  EXPECT_NEAR(btDegrees(after({.yaw = 1}, 1).first.spin.z()), -90, 0.1);
  EXPECT_NEAR(btDegrees(after({.roll = 1}, 0.2).first.spin.x()), 72, 0.1);
  EXPECT_GT(after({.pitch = 1}, 0.5).first.nose().z(), 0.3);
  EXPECT_EQ(after({.fire = 1}, 10).second.shots.size(), 60);
}

TEST(Simulation, RoundsTunnelThroughNeitherHullsNorWalls) {
  for (const double wall_x : {50, 200}) {
    Simulation simulation(std::make_shared<const Stage>(ThinWallAt(wall_x)));
    simulation.Add(
        {.id = 1, .spec = {.weapons = {{.round_mps = 30'000}}}, .controls = {.fire = 1}});
    const Craft& target = simulation.Add(
        {.id = 2, .team = 2, .pose = btTransform(btQuaternion::getIdentity(), {100, 0, 0})});
    Happenings happenings;
    simulation.Advance(1, happenings);
    EXPECT_NEAR(target.health, wall_x < 100 ? 1 : 1 - 6 * 0.02, 1e-9);
  }
}

TEST(Simulation, AHullAtFullBoostHitsAWallOfNoThickness) {
  Simulation simulation(std::make_shared<const Stage>(ThinWallAt(50)));
  const Craft& craft = simulation.Add({.velocity = {55, 0, 0}, .controls = {.boost = true}});
  Happenings happenings;
  simulation.Advance(2, happenings);
  EXPECT_LT(craft.position().x(), 50);
  ASSERT_FALSE(happenings.contacts.empty());
  EXPECT_GT(happenings.contacts[0].side.x(), 0.9);
  EXPECT_NEAR(happenings.contacts[0].speed_mps, 55, 0.1);
}

TEST(Streets, LeaveOutTheInsidesOfBuildings) {
  Scenery town;
  town.AddBlock({{-100, -100, -1}, {100, 100, 0}});
  town.AddBlock({{-30, -30, 0}, {30, 30, 40}});
  town.Enclose(20);
  const Streets streets(town, ShipSpec().size_m);
  EXPECT_GT(streets.spots().size(), 1000);
  for (const btVector3& spot : streets.spots())
    ASSERT_GT(std::max(std::abs(spot.x()), std::abs(spot.y())), 33);
}

}  // namespace
}  // namespace sortie::arena
