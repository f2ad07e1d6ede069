#include "tests/aircraft/mission.h"

namespace sortie::testing {
namespace {

const Patrol kBeat{{{-9000, 4000, 900}, {-14'000, -3000, 900}}};

TEST(TurningBack, LowFuelSendsItHomeWithAReserve) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  ShipSpec spec = arena::NoseWheelFighter();
  spec.endurance_s = 700;
  const Craft& ship = flight.Add(1, Inbound(spec));
  const OrderId patrol = flight.pilots().GiveOrder(1, kBeat);
  ASSERT_EQ(flight.Await(patrol, 2000), Outcome::kAborted);
  EXPECT_GT(flight.time_s(), 200);
  EXPECT_TRUE(HasCalled(flight, 1, "low_fuel"));
  ASSERT_TRUE(FlyUntilCall(flight, 1, "parked", 900));
  EXPECT_GT(ship.fuel, 0.05);

  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, kBeat), 2), Outcome::kAborted);
  flight.SetFuel(1, 1);
  flight.Fly(3);
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, TakeOff{}), 400), Outcome::kCompleted);
}

TEST(TurningBack, ADamagedWingmanLeavesItsSquad) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  flight.Add(2, Inbound(arena::NoseWheelFighter(), {-5050, 2950, 500}));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
  const OrderId patrol = flight.pilots().GiveSquadOrder(1, kBeat);
  flight.Fly(20);
  flight.SetHealth(2, 0.35);
  ASSERT_TRUE(FlyUntilCall(flight, 2, "parked", 900));
  EXPECT_TRUE(HasCalled(flight, 2, "damaged"));
  EXPECT_EQ(OutcomeOf(flight, patrol), Outcome::kNone);
  EXPECT_GT(flight.craft(1).position().z(), 500);
}

TEST(TurningBack, EmptyGunsEndAFightButNotAFerryFlight) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  flight.Add(1, Inbound(arena::NoseWheelFighter()));
  const OrderId ferry = flight.GoTo(1, {-1000, 3000, 500}, 100);
  const OrderId fight = flight.pilots().AppendOrder(1, Engage{});
  flight.Step();
  flight.pilots().SetAmmunition(1, 0, 0);
  EXPECT_EQ(flight.Await(ferry, 60), Outcome::kArrived);
  EXPECT_EQ(flight.Await(fight, 2), Outcome::kOutOfAmmunition);
  EXPECT_TRUE(FlyUntilCall(flight, 1, "parked", 700));
}

TEST(TurningBack, ItStaysWithPressOnOrWithNowhereToGo) {
  for (const bool has_base : {true, false}) {
    Flight flight(OpenSky());
    if (has_base) flight.PlaceAirfield();
    flight.Add(1, Inbound(arena::NoseWheelFighter()));
    Order order = kBeat;
    order.press_on = has_base;
    const OrderId patrol = flight.pilots().GiveOrder(1, order);
    flight.Step();
    flight.SetHealth(1, 0.3);
    EXPECT_EQ(flight.Await(patrol, 30), Outcome::kNone);
  }
}

int CountOutcomes(const Flight& flight, Outcome outcome) {
  return static_cast<int>(std::ranges::count(flight.events, outcome, &Event::outcome));
}

TEST(TurningBack, AScriptThatSteersOnEveryTickIsToldOnceAndIsObeyedAgainAfterRepairs) {
  for (const bool as_squad : {false, true}) {
    Flight flight(OpenSky());
    flight.PlaceAirfield();
    const Craft& ship = flight.Add(1, Inbound(arena::NoseWheelFighter()));
    if (as_squad) flight.pilots().SetSquad({.id = 7, .member_ids = {1}});
    const auto steer_until = [&](const std::function<bool()>& is_done, double seconds) {
      return flight.FlyUntil(
          [&] {
            const Steer north{{0, 100, 3}};
            as_squad ? flight.pilots().GiveSquadOrder(7, north)
                     : flight.pilots().GiveOrder(1, north);
            return is_done();
          },
          seconds);
    };
    flight.Step();
    flight.SetHealth(1, 0.35);
    ASSERT_TRUE(steer_until([&] { return HasCalled(flight, 1, "parked"); }, 900));
    EXPECT_EQ(CountOutcomes(flight, Outcome::kAborted), 1);
    flight.SetHealth(1, 1);
    ASSERT_TRUE(steer_until([&] { return ship.position().y() > 3000; }, 400));
    flight.SetHealth(1, 0.35);
    steer_until([] { return false; }, 5);
    EXPECT_EQ(CountOutcomes(flight, Outcome::kAborted), 2);
    EXPECT_EQ(CountOutcomes(flight, Outcome::kCancelled), 0);
  }
}

TEST(TurningBack, SteeringAnAbandonedWreckHasOneOutcome) {
  Flight flight(OpenSky());
  ShipSpec spec = arena::Attacker();
  spec.airframe->systems.bail_out = true;
  flight.Add(1, Inbound(spec, {0, 0, 2000}));
  flight.Step();
  flight.SetHealth(1, 0.05);
  flight.FlyUntil(
      [&] {
        flight.pilots().GiveOrder(1, Steer{{100, 0, 0}});
        return false;
      },
      5);
  EXPECT_EQ(CountOutcomes(flight, Outcome::kAborted), 1);
}

TEST(TurningBack, AWreckIsAbandonedOnlyIfItHasAParachute) {
  for (const bool has_parachute : {true, false}) {
    Flight flight(OpenSky());
    ShipSpec spec = arena::Attacker();
    spec.airframe->systems.bail_out = has_parachute;
    const Craft& ship = flight.Add(1, Inbound(spec, {0, 0, 2000}));
    const OrderId patrol = flight.pilots().GiveOrder(1, kBeat);
    flight.Fly(3);
    flight.SetHealth(1, 0.05);
    flight.Fly(2);
    EXPECT_EQ(ship.abandoned, has_parachute);
    EXPECT_EQ(std::ranges::count(flight.events, Event::Kind::kBailOut, &Event::kind),
              has_parachute ? 1 : 0);
    EXPECT_EQ(HasCalled(flight, 1, "bailing_out"), has_parachute);
    EXPECT_EQ(OutcomeOf(flight, patrol), has_parachute ? Outcome::kAborted : Outcome::kNone);
  }
}

TEST(TurningBack, HoverShipsReturnToPlacesOfTheirOwn) {
  Flight flight(OpenSky());
  flight.PlaceAirfield("base", {.parking = {{{0, 0, 0}}, {{40, 0, 0}}}});
  flight.Add(1, {.position = {500, 0, 60}});
  flight.Add(2, {.position = {500, 60, 60}});
  const OrderId hold = flight.pilots().GiveOrder(1, Hold{});
  const OrderId down = flight.pilots().GiveOrder(2, Land{});
  flight.Step();
  flight.SetHealth(1, 0.2);
  EXPECT_EQ(flight.Await(hold, 1), Outcome::kAborted);
  EXPECT_EQ(flight.Await(down, 60), Outcome::kArrived);
  ASSERT_TRUE(FlyUntilCall(flight, 1, "parked", 30));
  EXPECT_LT(FlatDistance(flight.craft(2).position(), {0, 0, 0}), 5);
  EXPECT_LT(FlatDistance(flight.craft(1).position(), {40, 0, 0}), 5);
  EXPECT_LT(flight.craft(1).position().z(), 12);
  EXPECT_EQ(flight.Await(flight.GoTo(2, {0, 200, 50}), 30), Outcome::kArrived);
}

TEST(TurningBack, OnTheWayHomeItStillEvades) {
  Flight flight(OpenSky());
  flight.PlaceAirfield();
  const Craft& ship = flight.Add(1, Inbound(arena::LevelBomber(), {-25'000, 0, 1200}));
  flight.Add(2, As(Harmless(), Aircraft({-26'500, 0, 1200}, 0, 140, 2)));
  flight.pilots().GiveOrder(1, Land{});
  flight.pilots().GiveOrder(2, Attack{1});
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(1).state == "evade"; }, 40));
  const double from_m = ship.position().x();
  flight.Fly(30);
  EXPECT_GT(ship.position().x() - from_m, 2000);
}

}  // namespace
}  // namespace sortie::testing
