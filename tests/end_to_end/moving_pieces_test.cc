// Pieces that move, hulls of pieces, parts, and orders in a moving frame.
#include "hosts/arena/carrier.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

constexpr ShipId kMover = 99;
constexpr ShipId kCarrier = 100;

// 400 m across, round the X axis: a hub, four spokes, and a square rim.
std::vector<arena::Box> Wheel() {
  return {{{-10, -25, -25}, {10, 25, 25}},    {{-5, -200, -6}, {5, 200, 6}},
          {{-5, -6, -200}, {5, 6, 200}},      {{-8, -200, 185}, {8, 200, 200}},
          {{-8, -200, -200}, {8, 200, -185}}, {{-8, 185, -200}, {8, 200, 200}},
          {{-8, -200, -200}, {8, -185, 200}}};
}

// Eight ships cross it to and fro for a minute. Returns the crossings.
int CrossWheel(Flight& flight, double spin_dps, const ShipSpec& ship = {}) {
  flight.match.AddMover(kMover, "wheel", Wheel(), {0, 0, 0}).spin = {btRadians(spin_dps), 0, 0};
  for (ShipId id = 1; id <= 8; ++id) {
    const auto n = static_cast<double>(id);
    const btVector3 across = btVector3(0, 50 + 14 * n, 0).rotate({1, 0, 0}, 2.4 * n);
    flight.Add(id, {.position = across + btVector3(-120 - 10 * n, 0, 0), .declared = ship});
    flight.pilots().GiveOrder(
        id, Patrol{{{150, across.y(), across.z()}, {-150, across.y(), across.z()}}});
  }
  flight.Fly(60);
  return static_cast<int>(
      std::ranges::count(flight.events, Event::Kind::kOrderProgress, &Event::kind));
}

TEST(MovingPieces, ShipsCrossBetweenTheSpokesOfATurningWheel) {
  for (const double spin_dps : {6, -12}) {
    Flight flight;
    EXPECT_GE(CrossWheel(flight, spin_dps), 32) << spin_dps;
    EXPECT_EQ(flight.figures().wall_hits, 0) << spin_dps;
  }
}

TEST(MovingPieces, SoDoShipsThatGoWhereTheyPoint) {
  Flight flight;
  EXPECT_GE(CrossWheel(flight, 6, Drawn("trailing", 1)), 20);
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(MovingPieces, AShipThatHoldsGetsOutOfTheWayOfABlockAndComesBack) {
  Flight flight;
  flight.match.AddMover(kMover, "block", {{{-20, -20, -20}, {20, 20, 20}}}, {-300, 3, 0})
      .velocity = {25, 0, 0};
  flight.Add(1);
  flight.pilots().GiveOrder(1, Hold{Vec3{0, 0, 0}});
  flight.Fly(40);
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_LT(flight.craft(1).position().length(), 2);
}

TEST(MovingPieces, AnAircraftAllowsForWhereAPieceWillBe) {
  for (const bool is_told : {false, true}) {
    Flight flight({.scenery = FlatGround()});
    Craft& airship = flight.match.AddMover(kMover, "airship", {{{-40, -100, -40}, {40, 100, 40}}},
                                           {2400, -900, 1000});
    airship.velocity = {0, 45, 0};
    flight.Add(1, Aircraft({0, 0, 1000}));
    flight.misreport = [&](ShipId id, State& state) {
      if (id == kMover && is_told) {
        EXPECT_TRUE(
            flight.pilots().MovePiece("airship", {state.position}, state.velocity, {}).ok());
      }
    };
    Order order = GoTo{{5000, 0, 1000}};
    order.speed_mps = 120;
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 90), Outcome::kArrived);
    EXPECT_THAT(flight.Crashes(), ::testing::IsEmpty());
  }
}

Craft& AddCarrier(Flight& flight, uint32_t team = 1) {
  ShipSpec carrier = arena::CarrierSpec();
  carrier.weapons.clear();
  return flight.Add(
      kCarrier,
      {.velocity = {20, 0, 0}, .team = team, .declared = carrier, .flown_by = FlownBy::kHost});
}

Order InFrame(Order order, ShipId frame = kCarrier) {
  order.frame_id = frame;
  return order;
}

Vec3 AsVec3(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btVector3 PlaceOf(Flight& flight, ShipId id, ShipId frame = kCarrier) {
  return flight.craft(frame).pose.invXform(flight.craft(id).position());
}

TEST(MovingPieces, AShipFliesOutOfOneBayOfAMeshCarrierAndIntoAnotherAndStaysThere) {
  for (const int bay : {4, 1, 9}) {
    Flight flight;
    AddCarrier(flight);
    flight.Add(1, {.position = arena::BayPlace(0), .velocity = {20, 0, 0}});
    const OrderId order = flight.pilots().GiveOrder(1, InFrame(GoTo{AsVec3(arena::BayPlace(bay))}));
    EXPECT_EQ(flight.Await(order, 60), Outcome::kArrived) << bay;
    flight.Fly(10);
    EXPECT_LT(PlaceOf(flight, 1).distance(arena::BayPlace(bay)), 1) << bay;
    EXPECT_EQ(flight.figures().ship_collisions, 0) << bay;
  }
}

TEST(MovingPieces, AShipLeavesABayForAPlaceInTheWorldOnTheFarSide) {
  Flight flight;
  AddCarrier(flight);
  flight.Add(1, {.position = arena::BayPlace(4), .velocity = {20, 0, 0}});
  EXPECT_EQ(flight.Await(flight.GoTo(1, {100, 400, -15}), 60), Outcome::kArrived);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST(MovingPieces, AFighterGetsRoundAHullToATurretUnderItsTower) {
  Flight flight;
  AddCarrier(flight, 2);
  const ShipSpec turret{.size_m = {8, 8, 8}, .weapons = {}, .is_part = true};
  flight.match.Spawn(
      {.id = 101, .team = 2, .spec = turret, .parent = kCarrier, .place = {35, 0, 19}}, turret);
  flight.Add(1, {.position = {0, 30, -200}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{101}), 60), Outcome::kTargetDestroyed);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
  EXPECT_GT(flight.craft(kCarrier).health, 0.99) << "it fired through the hull";
}

TEST(MovingPieces, AShipAsternOfACarrierOvertakesItInsteadOfTrailingIt) {
  for (const bool attacks : {false, true}) {
    Flight flight;
    AddCarrier(flight, 2);
    const ShipSpec turret{.size_m = {8, 8, 8}, .weapons = {}, .is_part = true};
    flight.match.Spawn(
        {.id = 101, .team = 2, .spec = turret, .parent = kCarrier, .place = {35, 0, 19}}, turret);
    flight.Add(1, {.position = {-200, 0, -20}});
    flight.pilots().GiveOrder(1, attacks ? Order(Attack{101}) : Order(GoTo{{5000, 0, -20}}));
    const auto is_past = [&] {
      return attacks ? !flight.match.crafts().contains(101)
                     : flight.craft(1).position().x() > flight.craft(kCarrier).position().x();
    };
    EXPECT_TRUE(flight.FlyUntil(is_past, 35)) << attacks;
    EXPECT_EQ(flight.figures().ship_collisions, 0);
  }
}

TEST(MovingPieces, AShipDoesNotAvoidItsOwnHullOrItsParts) {
  Flight flight;
  flight.Add(kCarrier, {.declared = arena::CarrierSpec()});
  const ShipSpec tower{.size_m = {60, 60, 60}, .weapons = {}, .is_part = true};
  flight.match.Spawn({.id = 101, .spec = tower, .parent = kCarrier, .place = {140, 0, 0}}, tower);
  EXPECT_EQ(flight.Await(flight.GoTo(kCarrier, {1000, 0, 0}, 50), 80), Outcome::kArrived);
  EXPECT_LT(std::abs(flight.craft(kCarrier).position().y()), 5);
}

TEST(MovingPieces, APathAndAHoldMoveWithAPieceThroughAnOriginShift) {
  Flight flight({.engine = arena::EngineAxes(Axes::Unity())});
  Craft& platform =
      flight.match.AddMover(kMover, "platform", {{{-30, -30, -2}, {30, 30, 2}}}, {0, 0, 0});
  platform.velocity = {10, 5, 0};
  platform.spin = {0, 0, btRadians(5)};
  flight.Add(1, {.position = {-100, 0, 40}});
  arena::EngineAxes& engine = flight.match.engine();
  const std::vector<btVector3> places = {{80, 0, 20}, {0, 80, 20}, {-80, 0, 20}, {0, 0, 15}};
  Order path =
      FollowPath{{engine.Vector(places[0]), engine.Vector(places[1]), engine.Vector(places[2])}, 6};
  Order hold = Hold{engine.Vector(places[3])};
  path.frame_piece = hold.frame_piece = "platform";
  const OrderId flown = flight.pilots().GiveOrder(1, path);
  const OrderId held = flight.pilots().AppendOrder(1, hold);
  std::vector<double> misses_m(places.size(), 1e9);
  flight.before_physics = [&] {
    for (size_t i = 0; i < places.size(); ++i)
      misses_m[i] = std::min(misses_m[i], PlaceOf(flight, 1, kMover).distance(places[i]));
  };
  flight.Fly(3);
  flight.pilots().ShiftOrigin(engine.Point({500, 0, 0}));
  engine.MoveOrigin({500, 0, 0});
  EXPECT_EQ(flight.Await(flown, 40), Outcome::kCompleted);
  flight.Fly(15);
  EXPECT_THAT(misses_m, ::testing::Each(::testing::Lt(6)));
  EXPECT_LT(PlaceOf(flight, 1, kMover).distance(places[3]), 1);

  flight.before_physics = nullptr;
  flight.match.simulation().Remove(kMover);
  ASSERT_TRUE(flight.pilots().RemovePiece("platform").ok());
  EXPECT_EQ(flight.Await(held, 1), Outcome::kTargetGone);
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());
}

TEST(MovingPieces, AShipsPiecesAndTheOrdersInItsFrameGoWithIt) {
  Flight flight;
  AddCarrier(flight);
  flight.Add(1, {.position = {0, -300, 0}});
  const OrderId order = flight.pilots().GiveOrder(1, InFrame(Hold{Vec3{0, -200, 0}}));
  flight.Fly(1);
  flight.match.Remove(kCarrier, /*destroyed=*/true);
  EXPECT_EQ(flight.Await(order, 1), Outcome::kTargetDestroyed);
  EXPECT_FALSE(flight.pilots().RemovePiece("hull 100").ok());
  EXPECT_EQ(flight.Await(flight.GoTo(1, {20, 0, 5}), 20), Outcome::kArrived);
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());
}

TEST(MovingPieces, AnImpossibleFrameIsRefusedWithItsCauseAndThePilotCarriesOn) {
  Order in_nothing = Hold{};
  in_nothing.frame_piece = "nothing";
  Order in_both = InFrame(in_nothing);
  for (const auto& [order, cause] : std::vector<std::pair<Order, std::string>>{
           {in_nothing, "no piece of that name"},
           {in_both, "send only one"},
           {InFrame(Engage{}), "has no place"},
           {InFrame(Hold{}, 1), "the ship itself"},
           {Dock{.berth = Offset{}}, "dock.ship_id is missing"}}) {
    Flight flight;
    AddCarrier(flight);
    flight.Add(1, {.position = {0, -300, 0}});
    const OrderId first = flight.GoTo(1, {0, -400, 0});
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 1), Outcome::kRefused) << cause;
    EXPECT_EQ(flight.Await(first, 20), Outcome::kArrived);
    ASSERT_EQ(flight.problems.size(), 1) << cause;
    EXPECT_THAT(flight.problems[0].message, ::testing::HasSubstr(cause));
  }
}

}  // namespace
}  // namespace sortie::testing
