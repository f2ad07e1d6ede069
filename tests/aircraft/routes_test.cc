#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

double Wall(double out_m, double over_m) { return std::clamp(out_m / over_m, 0.0, 1.0); }

// A canyon 1,500 m deep, with a floor 700 m wide, which winds along X.
double Middle(double x) { return 1200 * std::sin(x / 1700); }
Scenery WindingCanyon() {
  return Terrain(
      [](double x, double y) {
        const double slope = 1200.0 / 1700 * std::cos(x / 1700);
        return 1500 * Wall(std::abs(y - Middle(x)) / std::hypot(1, slope) - 350, 400);
      },
      30'000);
}
Start InTheCanyon(const ShipSpec& spec, double x, double aside_m = 0) {
  return As(spec, Aircraft({x, Middle(x) + aside_m, 300},
                           btDegrees(std::atan(Middle(x + 1) - Middle(x))), 95));
}

struct Trip {
  Outcome outcome;
  double pull_up_s = 0;
  Range height_m;
  size_t longest_route = 0;
};

// Of all the aircraft, while the order lasts.
Trip FlyTrip(Flight& flight, OrderId order, double seconds) {
  Trip trip;
  double last_s = flight.time_s();
  flight.before_physics = [&] {
    for (const auto& [id, craft] : flight.match.crafts()) {
      const Explanation why = flight.Why(id);
      trip.pull_up_s += why.response == "pull_up" ? flight.time_s() - last_s : 0;
      trip.longest_route = std::max(trip.longest_route, why.route.size());
      trip.height_m.Add(craft.position().z());
    }
    last_s = flight.time_s();
  };
  trip.outcome = flight.Await(order, seconds);
  flight.before_physics = nullptr;
  EXPECT_THAT(flight.Crashes(), IsEmpty());
  return trip;
}

TEST(AirRoutes, FollowAWindingCanyonThatIsTooNarrowToTurnIn) {
  for (const auto& [spec, wind_mps] :
       {std::pair(ShipSpec::Fighter(), 12.0), {ShipSpec::Bomber(), 0.0}}) {
    Flight flight({.scenery = WindingCanyon(), .hz = 20, .wind = {0, wind_mps, 0}});
    flight.Add(1, InTheCanyon(spec, -8000));
    const Trip trip = FlyTrip(flight, flight.GoTo(1, {4000, Middle(4000), 300}, 100), 200);
    EXPECT_EQ(trip.outcome, Outcome::kArrived);
    EXPECT_LT(trip.pull_up_s, 2);
    EXPECT_LT(trip.height_m.most, 700);
    EXPECT_GT(trip.longest_route, 20);
  }
}

TEST(AirRoutes, TakeAFlightDownACanyon) {
  Flight flight({.scenery = WindingCanyon(), .hz = 20});
  flight.Add(1, InTheCanyon(ShipSpec::Fighter(), -8000));
  flight.Add(2, InTheCanyon(ShipSpec::Fighter(), -8050, -30));
  // This one is out of sight, round a bend.
  flight.Add(3, InTheCanyon(ShipSpec::Fighter(), -11'000));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  const GoTo order{.position = {7000, static_cast<float>(Middle(7000)), 300}};
  const Trip trip = FlyTrip(flight, flight.pilots().GiveSquadOrder(1, order), 260);
  EXPECT_EQ(trip.outcome, Outcome::kArrived);
  EXPECT_LT(trip.pull_up_s, 10);
  for (const ShipId id : {2, 3})
    EXPECT_LT(flight.craft(id).position().distance(flight.craft(1).position()), 300) << id;
}

TEST(AirRoutes, CrossARangeByItsPass) {
  const auto range = [](double x, double y) {
    return (400 + 2100 * Wall(std::abs(y - 4000) - 500, 800)) * Wall(1500 - std::abs(x), 1200);
  };
  Flight flight({.scenery = Terrain(range, 40'000, 200), .hz = 20});
  flight.Add(1, As(ShipSpec::Bomber(), Aircraft({-7000, 0, 400}, 0, 90)));
  const Trip trip = FlyTrip(flight, flight.GoTo(1, {6000, 0, 400}, 100), 220);
  EXPECT_EQ(trip.outcome, Outcome::kArrived);
  EXPECT_LT(trip.pull_up_s, 1);
  EXPECT_LT(trip.height_m.most, 1000);
}

TEST(AirRoutes, SpiralOutOfABasinAndDownIntoAnother) {
  const auto basins = [](double x, double y) {
    return 1000 * Wall(std::hypot(std::abs(x) - 3000, y) - 1400, 400);
  };
  Flight flight({.scenery = Terrain(basins), .hz = 20});
  flight.Add(1, As(ShipSpec::Bomber(), Aircraft({-3000, -500, 250}, 0, 90)));
  const Trip trip = FlyTrip(flight, flight.GoTo(1, {3000, 0, 250}, 100), 480);
  EXPECT_EQ(trip.outcome, Outcome::kArrived);
  EXPECT_LT(trip.pull_up_s, 5);
}

TEST(AirRoutes, AreNotPlannedWhileTheStraightWayIsClear) {
  Flight flight({.scenery = WindingCanyon(), .hz = 20});
  flight.Add(1, Aircraft({0, 0, 1700}));
  const Trip trip = FlyTrip(flight, flight.GoTo(1, {-3000, 4000, 1800}, 100), 100);
  EXPECT_EQ(trip.outcome, Outcome::kArrived);
  EXPECT_EQ(trip.longest_route, 0);
}

TEST(AirRoutes, GoRoundAZoneThatIsPlacedAcrossThem) {
  Flight flight(OpenSky());
  const auto fence = [&](const char* name, const Vec3& centre, const Vec3& size_m) {
    flight.pilots().PlaceZone(name, {Zone::Kind::kKeepOut, {centre}, Zone::Box{size_m}});
  };
  fence("first", {7000, -1500, 0}, {1000, 6000, 40'000});
  flight.Add(1, Aircraft({0, 0, 1000}));
  const OrderId order = flight.GoTo(1, {12'000, 0, 1000}, 100);
  EXPECT_GT(FlyTrip(flight, order, 10).longest_route, 0);
  fence("second", {7000, 5000, 0}, {1000, 8000, 40'000});
  const Trip trip = FlyTrip(flight, order, 190);
  EXPECT_EQ(trip.outcome, Outcome::kArrived);
  EXPECT_LT(trip.pull_up_s, 1);
}

TEST(AirRoutes, AGoalThatIsWalledInIsUnreachable) {
  Flight flight({.scenery = FlatGround(), .hz = 20});
  flight.pilots().PlaceZone(
      "town", {Zone::Kind::kKeepOut, {{5000, 0, 0}}, Zone::Box{{3000, 3000, 40'000}}});
  flight.Add(1, Aircraft({0, 0, 1000}));
  EXPECT_EQ(FlyTrip(flight, flight.GoTo(1, {5000, 0, 1000}, 100), 600).outcome,
            Outcome::kUnreachable);
}

TEST(AirRoutes, AHoldInACanyonIsFlownAboveItsWalls) {
  Flight flight({.scenery = WindingCanyon(), .hz = 20});
  const Craft& ship = flight.Add(1, InTheCanyon(ShipSpec::Fighter(), -2000));
  const OrderId order = flight.pilots().GiveOrder(1, Hold{.position = Vec3{0, 0, 300}});
  EXPECT_LT(FlyTrip(flight, order, 300).pull_up_s, 5);
  EXPECT_GT(ship.position().z(), 1500);
  EXPECT_LT(FlatDistance(ship.position(), {0, 0, 0}), 4000);
}

}  // namespace
}  // namespace sortie::testing
