// Doors, ways that are shut for a while, and pilots that get nowhere.
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

constexpr ShipId kDoor = 99;
const btVector3 kGoal(200, 0, 0);

// A sealed tunnel of 24 by 24 m along X, with a leaf across it at the origin.
class Tunnel {
 public:
  explicit Tunnel(bool is_door, double start_m = -200, const ShipSpec& ship = {})
      : flight({.scenery = Walls()}),
        leaf_(
            flight.match.AddMover(kDoor, "leaf", {{{-0.5, -12, -12}, {0.5, 12, 12}}}, {0, 0, 0})) {
    EXPECT_TRUE(flight.pilots().SetDoor("leaf", is_door).ok());
    flight.Add(1, {.position = {start_m, 0, 0}, .declared = ship});
  }

  // It slides at this speed, whenever `is_open` changes its answer.
  void Work(double speed_mps, const std::function<bool()>& is_open) {
    flight.before_physics = [=, this] {
      const double left_m = (is_open() ? 25 : 0) - leaf_.position().z();
      const double most_m = speed_mps / 60;
      leaf_.pose.setOrigin({0, 0, leaf_.position().z() + std::clamp(left_m, -most_m, most_m)});
    };
  }

  int Count(Event::Kind kind) const {
    return static_cast<int>(std::ranges::count(flight.events, kind, &Event::kind));
  }

  Flight flight;

 private:
  static Scenery Walls() {
    Scenery walls;
    walls.AddBlock({{-400, -12, -12}, {400, 12, 12}});
    return walls;
  }

  Craft& leaf_;
};

TEST(Doors, AShipWaitsForADoorThatIsOpenNowAndThen) {
  for (const double speed_mps : {1e4, 50.0}) {
    for (int phase_s = 0; phase_s < 6; ++phase_s) {
      SCOPED_TRACE(::testing::Message() << speed_mps << " m/s, " << phase_s << " s");
      Tunnel tunnel(/*is_door=*/true);
      Flight& flight = tunnel.flight;
      tunnel.Work(speed_mps, [&] { return std::fmod(flight.time_s(), 6) < 2.5; });
      flight.Fly(6 + phase_s);
      EXPECT_EQ(flight.Await(flight.GoTo(1, kGoal), 30), Outcome::kArrived);
      EXPECT_EQ(flight.figures().wall_hits, 0);
    }
  }
}

TEST(Doors, AShipComesNearEnoughForADoorThatOpensByItself) {
  for (const ShipSpec& ship : {ShipSpec(), ShipSpec::Planar(), Drawn("trailing", 1)}) {
    Tunnel tunnel(/*is_door=*/true, -200, ship);
    Flight& flight = tunnel.flight;
    tunnel.Work(25, [&] { return flight.craft(1).position().length() < 30; });
    EXPECT_EQ(flight.Await(flight.GoTo(1, kGoal), 40), Outcome::kArrived);
    EXPECT_EQ(flight.figures().wall_hits, 0);
  }
}

TEST(Doors, AShipCallsForADoorByNameAndSaysWhyItWaits) {
  Tunnel tunnel(/*is_door=*/true);
  Flight& flight = tunnel.flight;
  const OrderId order = flight.GoTo(1, kGoal);
  flight.Why(1);
  flight.Fly(12);
  EXPECT_THAT(flight.Why(1).maneuver_reason, ::testing::HasSubstr("a door is in its way"));
  EXPECT_LT(flight.craft(1).position().length(), 15);
  ASSERT_THAT(tunnel.Count(Event::Kind::kDoorCall),
              ::testing::AllOf(::testing::Ge(2), ::testing::Le(5)));
  EXPECT_EQ(flight.events[0].piece, "leaf");
  EXPECT_EQ(flight.events[0].ship_id, 1);
  tunnel.Work(25, [] { return true; });
  EXPECT_EQ(flight.Await(order, 12), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Doors, AWayThatIsShutBySomethingThatMovesIsWaitedForWithoutACall) {
  for (int phase_s = 0; phase_s < 6; ++phase_s) {
    Tunnel tunnel(/*is_door=*/false);
    Flight& flight = tunnel.flight;
    tunnel.Work(50, [&] { return std::fmod(flight.time_s(), 6) < 2.5; });
    flight.Fly(6 + phase_s);
    EXPECT_EQ(flight.Await(flight.GoTo(1, kGoal), 40), Outcome::kArrived) << phase_s;
    EXPECT_EQ(flight.figures().wall_hits, 0) << phase_s;
    EXPECT_EQ(tunnel.Count(Event::Kind::kDoorCall), 0);
  }
}

TEST(Doors, AWayThatHasNeverMovedIsUnreachableAtOnce) {
  Tunnel tunnel(/*is_door=*/false);
  EXPECT_EQ(tunnel.flight.Await(tunnel.flight.GoTo(1, kGoal), 15), Outcome::kUnreachable);
}

TEST(Doors, ADoorThatNeverOpensIsGivenUpAndTheHostIsTold) {
  Tunnel tunnel(/*is_door=*/true);
  Flight& flight = tunnel.flight;
  EXPECT_EQ(flight.Await(flight.GoTo(1, kGoal), 180), Outcome::kUnreachable);
  EXPECT_GT(flight.time_s(), 60);
  ASSERT_EQ(tunnel.Count(Event::Kind::kStuck), 1);
  EXPECT_EQ(std::ranges::find(flight.events, Event::Kind::kStuck, &Event::kind)->reason, "go_to");
}

TEST(Doors, ADoorThatDoesNotOpenIsGoneRoundIfThereIsAWay) {
  Flight flight({.scenery = Hall(20)});
  flight.match.AddMover(kDoor, "gate", {{{-1, -100, 0}, {1, 100, 20}}}, {0, 0, 0});
  ASSERT_TRUE(flight.pilots().SetDoor("gate").ok());
  flight.Add(1, {.position = {-100, 0, 10}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 0, 10}), 70), Outcome::kArrived);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Doors, AFighterThatCanNeverGetAShotTellsTheHostOnceAndGoesOnTrying) {
  Tunnel tunnel(/*is_door=*/false);
  Flight& flight = tunnel.flight;
  flight.Add(2, {.position = kGoal, .team = 2, .flown_by = FlownBy::kHost});
  const OrderId order = flight.pilots().GiveOrder(1, Attack{2});
  flight.Fly(300);
  EXPECT_EQ(tunnel.Count(Event::Kind::kStuck), 1);
  tunnel.Work(25, [] { return true; });
  EXPECT_EQ(flight.Await(order, 60), Outcome::kTargetDestroyed);
}

TEST(Doors, DuellistsWithNoRoomToSwingTheirNosesRoundDoNotBothStand) {
  for (const double height_m : {6.0, 40.0}) {
    for (const double width_m : {7.0, 8.5}) {
      SCOPED_TRACE(::testing::Message() << width_m << " by " << height_m << " m");
      Scenery street = Hall(height_m);
      for (const double side : {-1.0, 1.0})
        street.boxes.push_back({{-80, side * (width_m / 2 + 25) - 25, 0},
                                {80, side * (width_m / 2 + 25) + 25, height_m}});
      Flight flight({.scenery = street});
      flight.Add(1, {.position = {-15, 0, 3}, .heading_deg = 180});
      flight.Add(2, {.position = {15, 0, 3}, .team = 2});
      for (const ShipId id : {1, 2}) flight.pilots().GiveOrder(id, Engage{});
      EXPECT_TRUE(flight.FlyUntil([&] { return flight.figures().shots > 0; }, 30));
      EXPECT_LT(std::min(flight.LongestStay(1), flight.LongestStay(2)), 5);
      EXPECT_EQ(flight.figures().wall_hits, 0);
    }
  }
}

}  // namespace
}  // namespace sortie::testing
