#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

constexpr ShipId kMother = 99;
const btVector3 kHalfSize(150, 40, 30);
// A bay of 40 by 20 m, 25 m deep, in the right side.
constexpr Offset kInTheBay{.right_m = 28};
constexpr Offset kOnDeck{.forward_m = -60, .up_m = 34};

btVector3 InBody(const Offset& offset) { return {offset.forward_m, -offset.right_m, offset.up_m}; }

// A large ship on rails, which has a bay where its sheet has only a box. It counts contacts itself.
class Harbour {
 public:
  Harbour(double speed_mps, double roll_dps, const Scenario& scenario = {}) : flight(scenario) {
    mother_.velocity = {speed_mps, 0, 0};
    mother_.spin = {btRadians(roll_dps), 0, 0};
    EXPECT_TRUE(flight.pilots()
                    .DefineVehicle("mother", "hull { length_m: 300 width_m: 80 height_m: 60 }")
                    .ok());
    flight.pilots().Spawn(
        {.id = kMother, .vehicle = "mother", .team = 1, .flown_by = FlownBy::kHost});
    Report(0);
    flight.before_physics = [this] {
      for (const auto& [id, craft] : flight.match.crafts()) contacts += Touches(craft) ? 1 : 0;
      Report(flight.time_s() + 1.0 / 60);
    };
  }

  btVector3 PlaceOf(ShipId id) { return mother_.pose.invXform(flight.craft(id).position()); }
  double DegreesOff(ShipId id, double yaw_deg = 0) {
    const btQuaternion wanted =
        mother_.pose.getRotation() * btQuaternion({0, 0, 1}, btRadians(-yaw_deg));
    return btDegrees(wanted.angleShortestPath(flight.craft(id).pose.getRotation()));
  }

  Flight flight;
  int contacts = 0;

 private:
  void Report(double time_s) {
    mother_.pose =
        btTransform(btQuaternion({1, 0, 0}, mother_.spin.x() * time_s), mother_.velocity * time_s);
    flight.pilots().SetState(kMother, flight.match.engine().StateOf(mother_));
  }

  bool Touches(const Craft& craft) const {
    return std::ranges::any_of(std::array{0, 1, 2, 3, 4, 5, 6, 7}, [&](int corner) {
      const btVector3 signs(corner % 2 - 0.5, (corner % 4 < 2 ? -0.5 : 0.5),
                            corner < 4 ? -0.5 : 0.5);
      const btVector3 at = mother_.pose.invXform(craft.pose * (craft.spec.size_m * signs));
      const btVector3 depth = kHalfSize - at.absolute();
      const bool is_in_bay = std::abs(at.x()) < 20 && std::abs(at.z()) < 10 && at.y() < -15;
      return depth[depth.minAxis()] > 0 && !is_in_bay;
    });
  }

  Craft mother_;
};

TEST(Docking, ShipsDockFromAllRoundOnACarrierAndOnARollingStation) {
  arena::Dice dice(1, 0);
  for (int run = 0; run < 12; ++run) {
    SCOPED_TRACE(run);
    const bool rolls = run % 2 == 1;
    const Offset berth = run % 4 < 2 ? kInTheBay : kOnDeck;
    const auto yaw_deg = static_cast<float>(90 * (run % 3));
    Harbour harbour(rolls ? 0 : 20, rolls ? 15 : 0);
    harbour.flight.Add(
        1, {.position = arena::Pointing(dice.Between(-180, 180), dice.Between(-60, 60)) * 400,
            .heading_deg = dice.Between(-180, 180)});
    const OrderId order = harbour.flight.pilots().GiveOrder(
        1, Dock{.ship_id = kMother, .berth = berth, .yaw_deg = yaw_deg});
    ASSERT_EQ(harbour.flight.Await(order, 90), Outcome::kArrived)
        << harbour.PlaceOf(1).distance(InBody(berth)) << " m, " << harbour.DegreesOff(1, yaw_deg);
    for (const double stay_s : {0.0, 10.0}) {
      harbour.flight.Fly(stay_s);
      EXPECT_LT(harbour.PlaceOf(1).distance(InBody(berth)), 1);
      EXPECT_LT(harbour.DegreesOff(1, yaw_deg), 5);
    }
    EXPECT_EQ(harbour.contacts, 0);
  }
}

TEST(Docking, AHangarDoorIsCalledForOnTheWayInAndOnTheWayOut) {
  Harbour harbour(20, 0);
  Flight& flight = harbour.flight;
  World& pilots = flight.pilots();
  const Pose shut{{0, -40, 0}};
  ASSERT_TRUE(pilots.AddBox("hatch", {}, {40, 1, 20}).ok());
  ASSERT_TRUE(pilots.SetDoor("hatch").ok());
  ASSERT_TRUE(pilots.AttachPiece("hatch", kMother, shut).ok());
  flight.Add(1, {.position = {100, -200, 0}});
  for (const bool enters : {true, false}) {
    flight.events.clear();
    const OrderId order =
        pilots.GiveOrder(1, enters ? Order(Dock{kMother, kInTheBay}) : Order(LaunchFrom{kMother}));
    flight.Fly(25);
    EXPECT_GT((harbour.PlaceOf(1).y() + 40) * (enters ? -1 : 1), 3) << enters;
    EXPECT_GT(std::ranges::count(flight.events, Event::Kind::kDoorCall, &Event::kind), 1);
    ASSERT_TRUE(pilots.MovePiece("hatch", {{0, -40, 25}}).ok());
    EXPECT_EQ(flight.Await(order, 20), enters ? Outcome::kArrived : Outcome::kCompleted);
    ASSERT_TRUE(pilots.MovePiece("hatch", shut).ok());
    flight.Fly(1);
  }
}

TEST(Docking, AShipIsNotOrderedInTheFrameOfWhatItCarries) {
  Flight flight;
  flight.Add(1);
  ASSERT_TRUE(flight.pilots().AddBox("pod", {}, {1, 1, 1}).ok());
  ASSERT_TRUE(flight.pilots().AttachPiece("pod", 1).ok());
  Order order = GoTo{{50, 0, 0}};
  order.frame_piece = "pod";
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 1), Outcome::kRefused);
  ASSERT_EQ(flight.problems.size(), 1);
  EXPECT_THAT(flight.problems[0].message, ::testing::HasSubstr("part of the ship itself"));
  EXPECT_FALSE(flight.pilots().MovePiece("pod", {}, {NAN, 0, 0}, {}).ok());
}

TEST(Docking, AnOrderWaitsForAPieceWhoseShipIsNowhereYet) {
  Flight flight;
  World& pilots = flight.pilots();
  flight.Add(1, {.position = {300, 0, 0}});
  ASSERT_TRUE(pilots.DefineVehicle("tug", "hull { radius_m: 5 }").ok());
  pilots.Spawn({.id = 2, .vehicle = "tug", .flown_by = FlownBy::kHost});
  ASSERT_TRUE(pilots.AddBox("pod", {}, {1, 1, 1}).ok());
  ASSERT_TRUE(pilots.AttachPiece("pod", 2).ok());
  Order order = GoTo{{0, 0, 30}};
  order.frame_piece = "pod";
  const OrderId id = pilots.GiveOrder(1, order);
  flight.Fly(5);
  EXPECT_LT(flight.craft(1).position().distance({300, 0, 0}), 2);
  pilots.SetState(2, {.position = {400, 0, 0}});
  EXPECT_EQ(flight.Await(id, 20), Outcome::kArrived);
  EXPECT_LT(flight.craft(1).position().distance({400, 0, 30}), 6);
}

TEST(Docking, ADockedShipLeavesByTheWayInForItsNextOrder) {
  Harbour harbour(20, 0);
  Flight& flight = harbour.flight;
  flight.Add(1, {.position = {100, -200, 0}});
  ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, Dock{kMother, kInTheBay}), 60),
            Outcome::kArrived);
  EXPECT_EQ(flight.Await(flight.GoTo(1, flight.craft(1).position() + btVector3(0, 400, 0)), 60),
            Outcome::kArrived);
  EXPECT_EQ(harbour.contacts, 0);
}

TEST(Docking, AShipThatIsSpawnedInABayLaunchesFromIt) {
  Harbour harbour(20, 0);
  Flight& flight = harbour.flight;
  flight.Add(1, {.position = InBody(kInTheBay), .velocity = {20, 0, 0}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, LaunchFrom{kMother}), 20),
            Outcome::kCompleted);
  EXPECT_LT(harbour.PlaceOf(1).y(), -kHalfSize.y() - 20);
  EXPECT_EQ(harbour.contacts, 0);
}

TEST(Docking, AHurtShipGoesBackToItsBerthUntilItIsMendedAndThenCarriesOn) {
  Harbour harbour(20, 0);
  Flight& flight = harbour.flight;
  flight.Add(1, {.position = InBody(kInTheBay), .velocity = {20, 0, 0}});
  flight.Add(2, {.position = {900, -700, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, LaunchFrom{kMother});
  const OrderId attack = flight.pilots().AppendOrder(1, Attack{2});
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.craft(2).health < 0.9; }, 60));
  flight.SetHealth(1, 0.15);
  ASSERT_TRUE(
      flight.FlyUntil([&] { return flight.events.back().kind == Event::Kind::kDocked; }, 90));
  EXPECT_EQ(flight.events.back().target_id, kMother);
  flight.SetHealth(1, 0.5);
  flight.Why(1);
  flight.Fly(10);
  EXPECT_LT(harbour.PlaceOf(1).distance(InBody(kInTheBay)), 1);
  EXPECT_THAT(flight.Why(1).state_reason, ::testing::HasSubstr("to be mended"));
  flight.SetHealth(1, 1);
  EXPECT_EQ(flight.Await(attack, 90), Outcome::kTargetDestroyed);
  EXPECT_EQ(harbour.contacts, 0);
}

TEST(Docking, ASquadLeavesADockedWingmanBehindUntilItsNextOrder) {
  Harbour harbour(0, 0);
  Flight& flight = harbour.flight;
  flight.Add(1, {.position = {0, -300, 0}});
  flight.Add(2, {.position = {0, -200, 0}});
  flight.pilots().SetSquad({.id = 7, .member_ids = {1, 2}});
  flight.pilots().GiveSquadOrder(7, Patrol{{{0, -3000, 0}, {0, -300, 0}}});
  ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(2, Dock{kMother, kInTheBay}), 60),
            Outcome::kArrived);
  flight.Fly(5);
  EXPECT_GT(flight.craft(1).velocity.length(), 29);
  EXPECT_LT(harbour.PlaceOf(2).distance(InBody(kInTheBay)), 1);
  flight.pilots().GiveSquadOrder(7, Hold{});
  flight.Fly(50);
  EXPECT_LT(flight.craft(2).position().distance(flight.craft(1).position()), 100);
  EXPECT_EQ(harbour.contacts, 0);
}

TEST(Docking, ShipsQueueForOneBerth) {
  Harbour harbour(20, 0);
  Flight& flight = harbour.flight;
  for (ShipId id = 1; id <= 4; ++id) {
    flight.Add(id, {.position = {30.0 * static_cast<double>(id), -200, 0}});
    flight.pilots().GiveOrder(id, Dock{kMother, kInTheBay});
    flight.pilots().AppendOrder(id, GoTo{{0, -1000, 100.0 * static_cast<double>(id)}});
  }
  std::set<ShipId> docked;
  bool has_waited = false;
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        for (ShipId id = 1; id <= 4; ++id) {
          if (harbour.PlaceOf(id).distance(InBody(kInTheBay)) < 1) docked.insert(id);
          has_waited = has_waited || flight.Why(id).state_reason.starts_with("it waits to dock");
        }
        return docked.size() == 4;
      },
      120));
  EXPECT_TRUE(has_waited);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
  EXPECT_EQ(harbour.contacts, 0);
}

TEST(Docking, AShipThatAPlayerTakesOverLeavesTheQueue) {
  Harbour harbour(0, 0);
  Flight& flight = harbour.flight;
  flight.Add(1, {.position = {120, -150, 0}});
  flight.pilots().GiveOrder(1, Dock{kMother, kInTheBay});
  flight.Fly(0.5);
  flight.pilots().HandOver(1, FlownBy::kHost);
  flight.craft(1).controls = {};
  flight.craft(1).velocity = {0, 0, 0};
  flight.Add(2, {.position = {-100, -200, 0}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(2, Dock{kMother, kInTheBay}), 60),
            Outcome::kArrived);
}

TEST(Docking, ABerthThatStaysTakenIsGivenUp) {
  Harbour harbour(0, 0);
  Flight& flight = harbour.flight;
  flight.Add(2, {.position = InBody(kInTheBay), .flown_by = FlownBy::kHost});
  flight.Add(1, {.position = {0, -200, 0}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Dock{kMother, kInTheBay}), 200),
            Outcome::kUnreachable);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST(Docking, AnImpossibleOrderIsRefusedWithItsCause) {
  for (const auto& [start, dock, cause] : std::vector<std::tuple<Start, Dock, std::string>>{
           {{}, {.ship_id = kMother}, "dock.berth"},
           {{}, {kMother, kInTheBay, Offset{.right_m = 35}}, "within the hull"},
           {{}, {.ship_id = kMother, .berth = kInTheBay, .roll_deg = 270}, "-180 to 180"},
           {{.declared = {.sideways_mps2 = 0}}, {kMother, kInTheBay}, "side thrusters"},
           {{.declared = ShipSpec::Planar()}, {kMother, kOnDeck}, "a planar ship cannot go"},
           {Aircraft({0, 0, 2000}), {kMother, kInTheBay}, "use Land"}}) {
    Harbour harbour(0, 0);
    harbour.flight.Add(1, start);
    EXPECT_EQ(harbour.flight.Await(harbour.flight.pilots().GiveOrder(1, dock), 1),
              Outcome::kRefused);
    ASSERT_EQ(harbour.flight.problems.size(), 1) << cause;
    EXPECT_THAT(harbour.flight.problems[0].message, ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sortie::testing
