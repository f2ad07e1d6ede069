#include <set>

#include "tests/rotorcraft/drawn.h"

namespace sortie::testing {
namespace {

using arena::WeaponSpec;
using ::testing::Contains;
using ::testing::IsSupersetOf;
using ::testing::Message;

// A helicopter that starts 1,500 m west of a truck.
struct Range {
  explicit Range(const std::vector<WeaponSpec>& weapons, const Scenery& scenery = FlatGround(),
                 const btVector3& start = {-1500, 0, 100})
      : flight({.scenery = scenery}) {
    ShipSpec gunship = arena::Helicopter();
    gunship.weapons = weapons;
    flight.Add(1, {.position = start, .declared = gunship});
    flight.AddSurface(2, arena::Truck(), {{0, 0, 0}});
    flight.before_physics = [this] { maneuvers.insert(flight.Why(1).maneuver); };
  }

  Outcome Carry(const Order& order, double seconds) {
    return flight.Await(flight.pilots().GiveOrder(1, order), seconds);
  }

  Flight flight;
  std::set<std::string> maneuvers;
};

WeaponSpec Cannon() { return arena::Helicopter().weapons[0]; }

TEST(RotorFighting, FixedGunsAndRocketsAreFiredOnTheRun) {
  for (const WeaponSpec& weapon : {Cannon(), WeaponSpec::Rockets(8)}) {
    for (const Order& order : {Order(Attack{2}), Order(Strike{.target = ShipId{2}})}) {
      SCOPED_TRACE(Message() << weapon.is_store() << order.task.index());
      Range range({weapon});
      EXPECT_EQ(range.Carry(order, 150), Outcome::kTargetDestroyed);
      EXPECT_THAT(range.maneuvers, Contains("running_fire"));
      EXPECT_GT(range.flight.craft(1).velocity.length(), 10);
      EXPECT_EQ(range.flight.figures().wall_hits, 0);
    }
  }
}

TEST(RotorFighting, RocketsFallOnAPoint) {
  Range range({WeaponSpec::Rockets(4)});
  EXPECT_NE(range.Carry(Strike{.target = Vec3{0, 300, 0}}, 150), Outcome::kNone);
  range.flight.Fly(5);
  ASSERT_EQ(range.flight.impacts.size(), 4U);
  for (const Happenings::Impact& impact : range.flight.impacts)
    EXPECT_LT(impact.position.distance({0, 300, 0}), 60);
}

TEST(RotorFighting, ATurretFiresFromAnOrbit) {
  WeaponSpec turret = Cannon();
  turret.turret = {.yaw_arc_deg = 110, .min_pitch_deg = -60, .max_pitch_deg = 15};
  turret.damage = 0.002;
  Range range({turret});
  const btVector3& place = range.flight.craft(1).pose.getOrigin();
  range.flight.pilots().GiveOrder(1, Attack{2});
  ASSERT_TRUE(range.flight.FlyUntil([&] { return place.x() > 200; }, 120));
  EXPECT_NEAR(place.length(), 330, 100);
  EXPECT_THAT(range.maneuvers, Contains("orbit"));
  EXPECT_LT(range.flight.craft(2).health, 0.7);
}

TEST(RotorFighting, ItRisesFromCoverToFireAndSinksAgain) {
  Scenery scenery = FlatGround();
  scenery.boxes.push_back({{-340, -200, 0}, {-330, 200, 25}});
  WeaponSpec gun = Cannon();
  gun.damage = 0.002;
  Range range({gun}, scenery, {-400, 0, 15});
  const Craft& craft = range.flight.craft(1);
  range.flight.pilots().GiveOrder(1, Attack{2});
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(range.flight.FlyUntil([&] { return craft.position().z() > 29; }, 40));
    ASSERT_TRUE(range.flight.FlyUntil([&] { return craft.position().z() < 22; }, 40));
  }
  EXPECT_THAT(range.maneuvers, IsSupersetOf({"pop_up", "mask"}));
  EXPECT_LT(range.flight.craft(2).health, 0.975);
  EXPECT_EQ(range.flight.figures().wall_hits, 0);
}

TEST(RotorFighting, AnOrderToAttackLiftsItOffTheGround) {
  Flight flight({.scenery = FlatGround()});
  flight.AddStanding(1, {.position = {-1500, 0, 0}, .declared = arena::Helicopter()});
  flight.AddSurface(2, arena::Truck(), {{0, 0, 0}, {0, 2000, 0}}, 8);
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 150), Outcome::kTargetDestroyed);
}

TEST(RotorFighting, ItShootsDownWhatFlies) {
  Flight flight;
  flight.Add(1, {.position = {0, 0, 200}, .declared = arena::Helicopter()});
  ShipSpec unarmed = arena::Helicopter();
  unarmed.weapons.clear();
  flight.Add(2, {.position = {900, 400, 240}, .team = 2, .declared = unarmed});
  flight.pilots().GiveOrder(2, Steer{.velocity = {0, 15, 0}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 150), Outcome::kTargetDestroyed);
}

}  // namespace
}  // namespace sortie::testing
