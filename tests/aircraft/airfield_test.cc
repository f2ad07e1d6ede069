#include "hosts/common/private_server.h"
#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

TEST(Airfield, EachKindFliesFromParkingToParkingInACrosswind) {
  for (const ShipSpec& spec :
       {arena::NoseWheelFighter(), arena::Attacker(), arena::LevelBomber(), arena::Scout()}) {
    SCOPED_TRACE(::testing::Message()
                 << spec.weapons.size() << " weapons, " << spec.cruise_mps << " m/s");
    Flight flight(Windy({-2, 5, 0}));
    flight.PlaceAirfield();
    const Craft& ship = flight.AddParked(1, Of(spec), 2);
    const btVector3 place = ship.position();
    double off_centre_m = 0;
    flight.before_physics = [&] {
      if (flight.alive(1) && ship.position().z() < 4 && ship.velocity.length() > 20)
        off_centre_m = std::max(off_centre_m, std::abs(ship.position().y()));
    };
    const OrderId up = flight.pilots().GiveOrder(1, TakeOff{});
    const OrderId down = flight.pilots().AppendOrder(1, Land{});
    EXPECT_EQ(flight.Await(up, 300), Outcome::kCompleted);
    ASSERT_EQ(flight.Await(down, 700), Outcome::kArrived)
        << ::testing::PrintToString(flight.Crashes());
    ExpectParked(flight, 1);
    EXPECT_LT(FlatDistance(ship.position(), place), 5);
    EXPECT_LT(flight.WorstSinkMps(1), 2);
    EXPECT_LT(off_centre_m, 10);
    EXPECT_THAT(flight.RadioCalls(1),
                ElementsAre("request_taxi", "cleared_to_taxi", "ready_for_take_off",
                            "cleared_for_take_off", "airborne", "request_landing", "join_circuit",
                            "cleared_to_land", "runway_vacated", "parked"));
  }
}

TEST(Airfield, ItTakesOffIntoTheWindUnlessARunwayIsNamed) {
  for (const auto& [runway, way] : {std::pair("", -1), std::pair("09", 1)}) {
    Flight flight(Windy({4, 0, 0}));
    flight.PlaceAirfield();
    const Craft& ship = flight.AddParked(1, Of(arena::NoseWheelFighter()));
    ASSERT_EQ(flight.Await(flight.pilots().GiveOrder(1, TakeOff{.runway = runway}), 300),
              Outcome::kCompleted);
    EXPECT_GT(way * ship.velocity.x(), 40);
  }
}

TEST(Airfield, AFlightLeavesAndReturnsWithoutMeeting) {
  Flight flight(Windy({-3, -3, 0}));
  flight.PlaceAirfield();
  for (ShipId id = 1; id <= 4; ++id) flight.AddParked(id, Of(arena::Attacker()), id);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3, 4}});
  int most_on_runway = 0;
  flight.before_physics = [&] {
    const auto is_on_runway = [&](const auto& entry) {
      return entry.second.position().z() < 5 && flight.IsOnRunway(entry.second.position());
    };
    most_on_runway =
        std::max(most_on_runway,
                 static_cast<int>(std::ranges::count_if(flight.match.crafts(), is_on_runway)));
  };
  ASSERT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, GoTo{{16'000, 6000, 800}}), 900),
            Outcome::kArrived);
  ASSERT_THAT(flight.Crashes(), IsEmpty());
  for (ShipId id = 2; id <= 4; ++id)
    EXPECT_LT(flight.craft(id).position().distance(flight.craft(1).position()), 300);

  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Land{}), 1800), Outcome::kArrived);
  for (ShipId id = 1; id <= 4; ++id) ExpectParked(flight, id);
  EXPECT_EQ(most_on_runway, 1);
  EXPECT_TRUE(HasCalled(flight, 4, "wait_to_land"));
}

TEST(Airfield, ArrivalsAndDeparturesShareOneTaxiway) {
  Flight flight(OpenSky());
  Airfield airfield = StandardAirfield();
  // The only way to the runway is at its middle, so that they must also taxi along it.
  airfield.taxiways = {{{{-150, 100, 0}, {150, 100, 0}}}, {{{150, 100, 0}, {150, 0, 0}}}};
  flight.PlaceAirfield("home", airfield);
  flight.Add(1, Inbound(arena::Scout(), {-1500, 1500, 300}));
  const OrderId down = flight.pilots().GiveOrder(1, Land{});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "downwind", 200));
  std::vector<OrderId> ups;
  for (ShipId id = 2; id <= 3; ++id) {
    flight.AddParked(id, Of(arena::Scout()), id + 1);
    ups.push_back(
        flight.pilots().GiveOrder(id, GoTo{{5000, -3000.0 * static_cast<double>(id), 600}}));
  }
  EXPECT_EQ(flight.Await(down, 1200), Outcome::kArrived);
  ExpectParked(flight, 1);
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        return std::ranges::all_of(
            ups, [&](OrderId up) { return OutcomeOf(flight, up) == Outcome::kArrived; });
      },
      900));
  EXPECT_THAT(flight.Crashes(), IsEmpty());
}

TEST(Airfield, ItTaxisRoundATruckThatStopsInItsWay) {
  Flight flight(Windy({-4, 0, 0}));
  flight.PlaceAirfield();
  flight.AddParked(1, Of(arena::NoseWheelFighter()));
  const OrderId up = flight.pilots().GiveOrder(1, TakeOff{});
  flight.Fly(5);
  flight.AddSurface(9, arena::Truck(), {{-420, 100, 0}}, 0, 1);
  EXPECT_EQ(flight.Await(up, 400), Outcome::kCompleted);
  EXPECT_EQ(flight.figures().ship_collisions, 0);
}

TEST(Airfield, ItGoesRoundWhileTheRunwayIsBlocked) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  const OrderId down = flight.pilots().GiveOrder(1, Land{});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "final", 400));
  flight.AddSurface(9, arena::Truck(), {{-200, 5, 0}}, 0, 1);
  ASSERT_TRUE(FlyUntilCall(flight, 1, "going_around", 60));
  EXPECT_EQ(flight.Why(1).maneuver_reason, "the runway is not free");
  EXPECT_GT(Watch(flight, 1, 30).height_m.least, 15);
  flight.match.Remove(9, false);
  EXPECT_EQ(flight.Await(down, 600), Outcome::kArrived);
  ExpectParked(flight, 1);
}

TEST(Airfield, ANewOrderInterruptsEachStep) {
  for (const char* step : {"join", "base", "final", "roll_out", "to_parking"}) {
    SCOPED_TRACE(step);
    Flight flight(OpenSky());
    flight.PlaceAirfield();
    flight.Add(1, Inbound(arena::NoseWheelFighter()));
    const OrderId down = flight.pilots().GiveOrder(1, Land{});
    ASSERT_TRUE(FlyUntilDoing(flight, 1, step, 600));
    EXPECT_EQ(flight.Await(flight.GoTo(1, {3000, -4000, 700}, 100), 500), Outcome::kArrived);
    EXPECT_EQ(OutcomeOf(flight, down), Outcome::kCancelled);
  }
}

TEST(Airfield, CancelledOrdersSendItBackToParking) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.AddParked(1, Of(arena::Attacker()));
  flight.pilots().GiveOrder(1, TakeOff{});
  flight.Fly(35);
  ASSERT_FALSE(flight.IsParked(1));
  flight.pilots().CancelOrders(1);
  EXPECT_TRUE(FlyUntilCall(flight, 1, "parked", 300));
  ExpectParked(flight, 1);
}

TEST(Airfield, AShortRunwayEndsTheTakeOffOnTheGround) {
  Flight flight(OpenSky());
  flight.PlaceAirfield("home", {.runways = {{"09", {0, 0, 0}, {260, 0, 0}}},
                                .taxiways = {{{{0, 0, 0}, {0, 90, 0}, {260, 90, 0}, {260, 0, 0}}}},
                                .parking = {{{100, 140, 0}}}});
  const Craft& ship = flight.AddParked(1, Of(arena::LevelBomber()));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, TakeOff{}), 200), Outcome::kUnreachable);
  double furthest_m = 0;
  flight.before_physics = [&] { furthest_m = std::max(furthest_m, ship.position().x()); };
  EXPECT_TRUE(FlyUntilCall(flight, 1, "parked", 200));
  EXPECT_LT(furthest_m, 280);
  ExpectParked(flight, 1);
}

TEST(Airfield, ItLandsFromTheEndThatAHillDoesNotBlock) {
  Flight flight({.scenery = Terrain([](double x, double y) {
                   return 500 * std::exp(-(std::pow(x + 2600, 2) + y * y) / 4e5);
                 }),
                 .hz = 30,
                 .wind = {-2, 0, 0}});
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter(), {0, 7000, 700}));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{}), 800), Outcome::kArrived);
  ASSERT_FALSE(flight.touchdowns.empty());
  EXPECT_GT(flight.touchdowns[0].position.x(), 0);
}

TEST(Airfield, SystemsFollowTheFlightAtNight) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.pilots().SetDaylight(0);
  const Systems& systems = flight.AddParked(1, Of(arena::Attacker())).controls.systems;
  flight.Fly(1);
  EXPECT_TRUE(systems.canopy_open && systems.cockpit_lights && !systems.gear_up &&
              !systems.landing_lights);
  EXPECT_EQ(systems.brake_left, 1);

  const OrderId out = flight.GoTo(1, {20'000, 0, 2800}, 200);
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "run", 300));
  flight.Fly(1);
  EXPECT_TRUE(systems.tail_wheel_locked && systems.landing_lights && systems.navigation_lights &&
              !systems.canopy_open);
  EXPECT_EQ(systems.propeller, 1);
  ASSERT_EQ(flight.Await(out, 500), Outcome::kArrived);
  EXPECT_TRUE(systems.gear_up && systems.supercharger_high && !systems.landing_lights);
  EXPECT_EQ(systems.flaps, 0);

  flight.pilots().GiveOrder(1, Land{});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "flare", 900));
  EXPECT_TRUE(systems.landing_lights && !systems.gear_up && !systems.supercharger_high);
  EXPECT_EQ(systems.flaps, 1);
}

TEST(Airfield, WingmenTakeOffAfterAPlayer) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  Start player = Of(arena::NoseWheelFighter());
  player.flown_by = FlownBy::kHost;
  flight.AddParked(1, player);
  flight.AddParked(2, Of(arena::NoseWheelFighter()), 3);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  flight.Fly(10);
  EXPECT_TRUE(flight.IsParked(2));
  flight.match.Remove(1, false);
  flight.AddHostFlown(1, Inbound(arena::NoseWheelFighter(), {0, 0, 800}), Course::Turn(1.1));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  EXPECT_TRUE(flight.FlyUntil(
      [&] { return flight.craft(2).position().distance(flight.craft(1).position()) < 150; }, 600));
}

TEST(Airfield, AnImpossibleOrderIsRefusedWithItsReasonAndThePilotCarriesOn) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  Airfield theirs = StandardAirfield({0, 9000, 0});
  theirs.team = 2;
  flight.PlaceAirfield("theirs", theirs);
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  const OrderId route = flight.GoTo(1, {2000, 3000, 500}, 100);
  const std::vector<std::pair<Order, std::string>> cases = {
      {Land{"home", "36"}, R"(no runway "36"; use one of "09", "27")"},
      {TakeOff{.runway = "36"}, R"(no runway "36")"},
      {Land{"away"}, R"(no airfield "away")"},
      {Land{"theirs"}, "for another team"},
      {Land{"home", "", "77"}, R"(no parking place "77")"},
      {Strike{Vec3{}, Strike::Method::kDiveBombing}, "needs bombs"},
      {Strike{Vec3{}, Strike::Method::kStrafe}, "bare point"},
      {Support{.controller_id = 1}, "the ship itself"}};
  for (const auto& [order, reason] : cases) {
    flight.problems.clear();
    EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, order), 1), Outcome::kRefused);
    ASSERT_EQ(flight.problems.size(), 1U) << reason;
    EXPECT_THAT(flight.problems[0].message, HasSubstr(reason));
  }
  flight.problems.clear();
  EXPECT_EQ(flight.Await(route, 100), Outcome::kArrived);
}

TEST(Airfield, RemovingItEndsALandingThere) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  const OrderId down = flight.pilots().GiveOrder(1, Land{"home"});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "final", 400));
  ASSERT_TRUE(flight.pilots().RemoveAirfield("home").ok());
  EXPECT_EQ(flight.Await(down, 2), Outcome::kUnreachable);
  EXPECT_GT(Watch(flight, 1, 40).height_m.least, 40);
}

TEST(Airfield, AFlightThatIsParkedBesideTheRunwayLeavesInTurn) {
  Flight flight(OpenSky());
  flight.PlaceAirfield("home", {.runways = {{"09", {-650, 0, 0}, {650, 0, 0}}},
                                .parking = {{{-600, 40, 0}}, {{-580, 40, 0}}, {{-560, 40, 0}}}});
  for (ShipId id = 1; id <= 3; ++id) flight.AddParked(id, Of(arena::NoseWheelFighter()), id - 1);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, TakeOff{}), 400), Outcome::kCompleted);
  EXPECT_EQ(flight.match.crafts().size(), 3U);
}

TEST(Airfield, BackRowsFillFirstAndOneTooManyPullsOffTheRunway) {
  Flight flight(OpenSky());
  Airfield airfield = StandardAirfield();
  airfield.parking = {{{0, 150, 0}}, {{0, 185, 0}}};
  flight.PlaceAirfield("home", airfield);
  std::vector<OrderId> orders;
  for (ShipId id = 1; id <= 3; ++id) {
    flight.Add(id, Inbound(arena::Scout(), {-1200.0 * static_cast<double>(id), 1200, 300}));
    orders.push_back(flight.pilots().GiveOrder(id, Land{}));
  }
  EXPECT_EQ(flight.Await(orders[2], 1200), Outcome::kUnreachable);
  flight.Fly(60);
  for (ShipId id = 1; id <= 2; ++id) ExpectParked(flight, id);
  EXPECT_LT(flight.craft(3).position().z(), 3);
  EXPECT_FALSE(flight.IsOnRunway(flight.craft(3).position()));
}

TEST(Airfield, ItGivesUpOnARunwayThatItCannotLandOn) {
  Flight flight(OpenSky());
  flight.PlaceAirfield("home",
                       {.runways = {{"09", {0, 0, 0}, {250, 0, 0}}}, .parking = {{{100, 80, 0}}}});
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Land{}), 1200), Outcome::kUnreachable);
  EXPECT_GT(Watch(flight, 1, 10).height_m.least, 60);
}

TEST(Airfield, ToldToHoldOnTheRunwayItLeavesThatFirst) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  const Craft& ship = flight.AddParked(1, Of(arena::NoseWheelFighter()));
  flight.pilots().GiveOrder(1, TakeOff{});
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.IsOnRunway(ship.position()); }, 200));
  flight.pilots().GiveOrder(1, Hold{});
  flight.Fly(120);
  EXPECT_LT(ship.velocity.length(), 0.1);
  EXPECT_FALSE(flight.IsOnRunway(ship.position()));
}

TEST(Airfield, ItStillParksWhenTheAirfieldIsReplacedUnderIt) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::Scout(), {-1500, 1200, 300}));
  const OrderId down = flight.pilots().GiveOrder(1, Land{"home"});
  ASSERT_TRUE(FlyUntilCall(flight, 1, "runway_vacated", 500));
  flight.PlaceAirfield();
  EXPECT_EQ(flight.Await(down, 200), Outcome::kArrived);
  ExpectParked(flight, 1);
}

TEST(Airfield, AFlightThatIsCalledBackInAQueueParksAndLeavesAgain) {
  for (const ShipSpec& spec : {arena::Attacker(), arena::NoseWheelFighter()}) {
    Flight flight(OpenSky());
    flight.PlaceAirfield();
    for (ShipId id = 1; id <= 3; ++id) flight.AddParked(id, Of(spec), id);
    flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
    flight.pilots().GiveSquadOrder(1, TakeOff{});
    flight.Fly(65);
    ASSERT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Land{}), 600), Outcome::kArrived);
    for (ShipId id = 1; id <= 3; ++id) ExpectParked(flight, id);
    EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, TakeOff{}), 500), Outcome::kCompleted);
    EXPECT_THAT(flight.Crashes(), IsEmpty());
  }
}

TEST(Airfield, ARestartedServerFinishesTheRunOnTheRunway) {
  auto server = std::make_unique<hosts::PrivateServer>();
  const std::string address = server->address();
  Flight flight({.scenery = FlatGround(), .hz = 30, .address = address, .wind = {-2, 3, 0}});
  flight.PlaceAirfield();
  const Craft& ship = flight.AddParked(1, Of(arena::Attacker()));
  const OrderId up = flight.pilots().GiveOrder(1, TakeOff{});
  const OrderId down = flight.pilots().AppendOrder(1, Land{"home"});
  const auto restart = [&] {
    server.reset();
    server = std::make_unique<hosts::PrivateServer>(std::vector<std::string>{}, address);
  };
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.velocity.length() > 35; }, 200));
  restart();
  ASSERT_EQ(flight.Await(up, 60), Outcome::kCompleted);
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "roll_out", 600));
  flight.Fly(3);
  restart();
  EXPECT_EQ(flight.Await(down, 300), Outcome::kArrived);
  ExpectParked(flight, 1);
}

}  // namespace
}  // namespace sortie::testing
