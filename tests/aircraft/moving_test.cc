// Missions whose server is killed again and again.
#include "hosts/common/private_server.h"
#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

class MovingMission : public ::testing::Test {
 protected:
  Scenario OnItsServer(Scenario scenario) const {
    scenario.address = server->address();
    return scenario;
  }

  void ReplaceServer() {
    const std::string address = server->address();
    server->Stop(SIGKILL);
    server.emplace(std::vector<std::string>(), address);
    ++moves;
  }

  // The world moves soon after each event, and otherwise that often.
  Outcome AwaitWithMoves(Flight& flight, OrderId order, double seconds, double every_s) {
    const double end_s = flight.time_s() + seconds;
    while (flight.time_s() < end_s && OutcomeOf(flight, order) == Outcome::kNone) {
      const size_t heard = flight.events.size();
      flight.FlyUntil([&] { return flight.events.size() > heard; }, every_s);
      flight.Fly(moves % 3 * 0.4);
      ReplaceServer();
    }
    return OutcomeOf(flight, order);
  }

  std::optional<hosts::PrivateServer> server{std::in_place};
  int moves = 0;
};

TEST_F(MovingMission, AFlightFromParkingToParkingMakesEachCallOnce) {
  Flight flight(OnItsServer(Windy({-2, 5, 0})));
  flight.PlaceAirfield();
  const Craft& ship = flight.AddParked(1, Of(arena::NoseWheelFighter()), 2);
  const btVector3 place = ship.position();
  flight.pilots().GiveOrder(1, TakeOff{});
  ASSERT_EQ(AwaitWithMoves(flight, flight.pilots().AppendOrder(1, Land{}), 1000, 17),
            Outcome::kArrived);
  EXPECT_GT(moves, 20);
  ExpectParked(flight, 1);
  EXPECT_LT(FlatDistance(ship.position(), place), 5);
  EXPECT_LT(flight.WorstSinkMps(1), 2);
  EXPECT_THAT(flight.RadioCalls(1),
              ElementsAre("request_taxi", "cleared_to_taxi", "ready_for_take_off",
                          "cleared_for_take_off", "airborne", "request_landing", "join_circuit",
                          "cleared_to_land", "runway_vacated", "parked"));
}

// The new server has yet to measure how fast it gains speed.
TEST_F(MovingMission, ATakeOffGoesOnWhenItsWorldMovesPastTheLastPlaceToStop) {
  Flight flight(OnItsServer(Windy({0, 0, 0})));
  flight.PlaceAirfield("home", {.runways = {{"09", {0, 0, 0}, {800, 0, 0}}},
                                .taxiways = {{{{0, 0, 0}, {0, 90, 0}, {800, 90, 0}, {800, 0, 0}}}},
                                .parking = {{{100, 140, 0}}}});
  const Craft& ship = flight.AddParked(1, Of(arena::NoseWheelFighter()));
  const OrderId order = flight.pilots().GiveOrder(1, TakeOff{});
  ASSERT_TRUE(flight.FlyUntil([&] { return ship.velocity.length() > 35; }, 120));
  for (int move = 0; move < 30 && ship.position().z() < 10; ++move) {
    ReplaceServer();
    flight.Fly(0.4);
  }
  EXPECT_EQ(flight.Await(order, 90), Outcome::kCompleted);
}

TEST_F(MovingMission, ASquadKeepsItsTurnsAtTheRunway) {
  Flight flight(OnItsServer(Windy({-3, -3, 0})));
  flight.PlaceAirfield();
  for (ShipId id = 1; id <= 3; ++id) flight.AddParked(id, Of(arena::Attacker()), id);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  flight.pilots().GiveSquadOrder(1, GoTo{{6000, 3000, 600}});
  ASSERT_EQ(AwaitWithMoves(flight, flight.pilots().AppendSquadOrder(1, Land{}), 2500, 60),
            Outcome::kArrived);
  for (ShipId id = 1; id <= 3; ++id) {
    ExpectParked(flight, id);
    for (const char* call : {"request_taxi", "ready_for_take_off", "cleared_for_take_off",
                             "airborne", "request_landing", "cleared_to_land", "parked"})
      EXPECT_EQ(std::ranges::count(flight.RadioCalls(id), call), 1) << id << " " << call;
  }
}

TEST_F(MovingMission, AGlideKeepsToTheGroundThatItHasChosen) {
  Flight flight(OnItsServer(Windy({3, -4, 0})));
  Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter(), {0, 0, 700}));
  flight.GoTo(1, {50'000, 0, 700}, 100);
  flight.Fly(10);
  ship.spec.airframe->power_w = 0;
  ASSERT_TRUE(FlyUntilCall(flight, 1, "forced_landing", 60));
  for (int move = 0; move < 20 && !FlyUntilDown(flight, 1, 19, 0.3); ++move) ReplaceServer();
  EXPECT_GT(moves, 3);
  ASSERT_THAT(flight.Crashes(), IsEmpty());
  EXPECT_LT(ship.velocity.length(), 0.3);
  EXPECT_EQ(CountCalls(flight, 1, "forced_landing"), 1);
}

TEST_F(MovingMission, ADiversionToAValleyStands) {
  Flight flight(
      OnItsServer(InCountry([](double, double y) { return Slope(std::abs(y), 600, 1400, 500); })));
  flight.PlaceAirfield(
      "strip", {.runways = {{"09", {-9000, 0, 0}, {-8700, 0, 0}}}, .parking = {{{-8800, 80, 0}}}});
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter(), {-9000, 6000, 1000}, 270));
  EXPECT_EQ(AwaitWithMoves(flight, flight.pilots().GiveOrder(1, Land{"strip"}), 900, 70),
            Outcome::kAborted);
  ExpectParked(flight, 1);
  EXPECT_EQ(CountCalls(flight, 1, "diverting"), 1);
  EXPECT_EQ(CountCalls(flight, 1, "join_circuit"), 1);
}

TEST_F(MovingMission, ADiveBomberFinishesEachPass) {
  constexpr ShipId kRange = 20;
  Flight flight(OnItsServer(Windy({4, -6, 0})));
  Start start = Inbound(arena::Attacker(), {-9000, 1500, 1500});
  start.doctrine = "ace";
  flight.Add(1, start);
  flight.AddSurface(kRange, arena::RangeTarget(), {{0, 0, 0}});
  const OrderId order = flight.pilots().GiveOrder(1, Strike{kRange, Strike::Method::kDiveBombing});
  ASSERT_TRUE(FlyUntilDoing(flight, 1, "dive_bombing", 400));
  flight.Fly(2);
  ReplaceServer();
  flight.Fly(0.5);
  EXPECT_EQ(flight.Why(1).maneuver, "dive_bombing");
  EXPECT_EQ(AwaitWithMoves(flight, order, 700, 30), Outcome::kOutOfAmmunition);
  EXPECT_THAT(flight.Crashes(), IsEmpty());
  EXPECT_EQ(std::ranges::count(flight.RadioCalls(1), "bombs_away"), 2);
  ASSERT_EQ(flight.impacts.size(), 2U);
  for (const Happenings::Impact& impact : flight.impacts)
    EXPECT_LT(impact.miss_m.value_or(1e9), 30);
}

TEST_F(MovingMission, AFlightChecksInOnceAndIsToldOnceThatTheAreaIsClear) {
  Flight flight(OnItsServer(OpenSky()));
  ShipSpec blind = arena::Attacker();
  blind.extra_sheet += "senses { range_m: 1500 }";
  ShipSpec scout = arena::Scout();
  scout.extra_sheet += "senses { range_m: 4000 }";
  flight.Add(1, Inbound(blind, {-9000, 1500, 1500}));
  flight.Add(2, Inbound(blind, {-9000, 1570, 1500}));
  flight.Add(5, Inbound(scout, {0, -5000, 900}, 90));
  flight.AddSurface(20, arena::Truck(), {{0, 0, 0}});
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  flight.pilots().GiveOrder(5, ControlArea{{0, 0, 900}, 2500});
  const OrderId order = flight.pilots().GiveSquadOrder(1, Support{5, Vec3{-9000, 0, 1500}});
  EXPECT_EQ(AwaitWithMoves(flight, order, 1200, 40), Outcome::kCompleted);
  EXPECT_FALSE(flight.alive(20));
  EXPECT_EQ(std::ranges::count(flight.RadioCalls(1), "checking_in"), 1);
  EXPECT_THAT(flight.RadioCalls(5),
              ElementsAre("stand_by", "direct_to_target", "stand_by", "area_clear"));
}

TEST_F(MovingMission, APilotKeepsWhatItHasLearntOfItsAircraft) {
  Flight flight(OnItsServer(OpenSky()));
  const Craft& ship = flight.Add(1, Aircraft({0, 0, 2000}));
  flight.match.wiring = [](Controls& controls) { controls.roll *= -1; };
  flight.GoTo(1, {50'000, 0, 2000}, 100);
  flight.Fly(40);
  ReplaceServer();
  const Extremes seen = Watch(flight, 1, 5);
  EXPECT_GT(seen.load_g.least, 0.8);
  EXPECT_LT(seen.load_g.most, 1.2);
  EXPECT_LT(std::abs(TrackDeg(ship)), 3);
  EXPECT_EQ(std::ranges::count(flight.problems, Problem::Code::kReversedControl, &Problem::code),
            1);
}

}  // namespace
}  // namespace sortie::testing
