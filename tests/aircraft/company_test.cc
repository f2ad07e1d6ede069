#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

Start ScoutAt(const btVector3& position, double heading_deg = 0) {
  return As(arena::Scout(), Aircraft(position, heading_deg, 48));
}

double Apart(Flight& flight, ShipId a, ShipId b) {
  return flight.craft(a).position().distance(flight.craft(b).position());
}

// The distances between two ships over that long.
Range WatchApart(Flight& flight, ShipId a, ShipId b, double seconds) {
  Range apart_m;
  flight.FlyUntil(
      [&] {
        if (!flight.alive(a) || !flight.alive(b)) return true;
        apart_m.Add(Apart(flight, a, b));
        return false;
      },
      seconds);
  EXPECT_THAT(flight.Crashes(), IsEmpty());
  EXPECT_EQ(flight.figures().departures, 0);
  return apart_m;
}

TEST(Company, SlowWingmenStayWithALeaderInTurnsThatTheirPlacesCannotBeHeldIn) {
  Flight flight(OpenSky());
  flight.AddHostFlown(1, ScoutAt({0, 0, 1000}));
  const std::array<btVector3, 3> places = {
      {{-28.3, -28.3, 0}, {-28.3, 28.3, 0}, {-56.6, -56.6, 0}}};
  for (ShipId id = 2; id <= 4; ++id)
    flight.Add(id, ScoutAt(places[id - 2] + btVector3(0, 0, 1000)));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3, 4}, .spacing_m = 40});
  flight.Fly(15);
  double sum_m2 = 0;
  int samples = 0;
  flight.before_physics = [&] {
    const Craft& leader = flight.craft(1);
    for (ShipId id = 2; id <= 4 && flight.alive(id); ++id, ++samples) {
      sum_m2 += flight.craft(id).position().distance2(
          leader.position() + places[id - 2].rotate({0, 0, 1}, btRadians(TrackDeg(leader))));
    }
  };
  for (const double load_g : {1.7, -1.7}) {
    flight.Steer(1, Course::Turn(load_g));
    flight.Fly(25);
    flight.Steer(1, Course{});
    flight.Fly(20);
  }
  EXPECT_THAT(flight.Crashes(), IsEmpty());
  EXPECT_LT(std::sqrt(sum_m2 / samples), 30);
}

TEST(Company, FightersWeaveOverAWardThatIsSlowerThanTheyCanFly) {
  for (const double wind_mps : {0, 15}) {
    SCOPED_TRACE(wind_mps);
    Scenario sky = OpenSky();
    sky.wind = {-wind_mps, wind_mps / 2, 0};
    Flight flight(sky);
    flight.Add(1, ScoutAt({0, 0, 1000}));
    flight.pilots().GiveOrder(1, Patrol{.points = {{6000, 0, 1000}, {6000, 9000, 1200}}});
    flight.Add(2, Aircraft({-3000, 1000, 1000}));
    flight.Add(3, Aircraft({2000, -1000, 1400}, 180));
    flight.pilots().GiveOrder(2, Escort{1});
    flight.pilots().GiveOrder(3, Follow{1});
    flight.Fly(90);
    for (const ShipId id : {2, 3}) EXPECT_LT(WatchApart(flight, 1, id, 100).most, 1200) << id;
  }
}

TEST(Company, AFighterCirclesAWardThatCrawls) {
  Flight flight(OpenSky());
  flight.AddSurface(1, arena::Truck(), {{0, 0, 0}, {9000, 0, 0}}, 15, 1);
  flight.Add(2, Aircraft({-3000, 1000, 600}));
  flight.pilots().GiveOrder(2, Escort{1});
  flight.Fly(80);
  EXPECT_LT(WatchApart(flight, 1, 2, 150).most, 1600);
}

TEST(Company, ASlowFollowerCutsTheCornersOfAFasterLeader) {
  Flight flight(OpenSky());
  flight.AddHostFlown(1, Aircraft({0, 0, 1000}, 0, 100), Course::Turn(1.15));
  flight.Add(2, ScoutAt({-200, 0, 1000}));
  flight.pilots().GiveOrder(2, Follow{1});
  flight.Fly(60);
  // The leader's circle is 3,600 m across.
  EXPECT_LT(WatchApart(flight, 1, 2, 200).most, 1800);
}

TEST(Company, ALeaderHoldsBackUntilItsFlightHasJoinedOnTheWay) {
  Flight flight(OpenSky());
  const Craft& leader = flight.Add(1, Aircraft({0, 0, 1000}));
  flight.Add(2, Aircraft({-2000, 0, 600}));
  flight.Add(3, Aircraft({-3000, -2500, 400}, 45));
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  flight.pilots().GiveSquadOrder(1, GoTo{.position = {90'000, 0, 1000}});
  Range track_deg;
  flight.before_physics = [&] { track_deg.Add(std::abs(TrackDeg(leader))); };
  EXPECT_TRUE(flight.FlyUntil(
      [&] { return std::max(Apart(flight, 1, 2), Apart(flight, 1, 3)) < 100; }, 300));
  EXPECT_LT(flight.time_s(), 130);
  EXPECT_LT(track_deg.most, 5);
  flight.Fly(40);
  EXPECT_GT(leader.velocity.length(), 115);
  EXPECT_LT(WatchApart(flight, 1, 3, 10).most, 60);
}

TEST(Company, ASquadOfAircraftDoesNotSwapTargetsEveryFewSeconds) {
  Flight flight(OpenSky());
  for (ShipId id = 1; id <= 8; ++id) {
    const bool is_first = id <= 4;
    flight.Add(id, As(Harmless(),
                      Aircraft({is_first ? 0.0 : 3000.0, 150.0 * static_cast<double>(id), 2000},
                               is_first ? 0 : 180, 120, is_first ? 1 : 2)));
    flight.Why(id);
  }
  for (const SquadId squad : {1, 2}) {
    flight.pilots().SetSquad(
        {.id = squad, .member_ids = {4 * squad - 3, 4 * squad - 2, 4 * squad - 1, 4 * squad}});
    flight.pilots().GiveSquadOrder(squad, Engage{});
  }
  std::map<ShipId, std::pair<ShipId, double>> targets;
  int changes = 0;
  int quick = 0;
  flight.before_physics = [&] {
    for (const auto& [id, craft] : flight.match.crafts()) {
      auto& [target, since_s] = targets[id];
      const ShipId now = flight.Why(id).target_id.value_or(0);
      if (now == target) continue;
      ++changes;
      quick += target != 0 && flight.time_s() - since_s < 3.5 ? 1 : 0;
      target = now;
      since_s = flight.time_s();
    }
  };
  flight.Fly(120);
  EXPECT_GE(changes, 8);
  EXPECT_LT(changes, 80);
  EXPECT_LT(quick, 14);
}

}  // namespace
}  // namespace sortie::testing
