#include <csignal>

#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

void ExpectWithinLimits(const Extremes& seen, const arena::AirframeSpec& frame = {}) {
  EXPECT_LT(seen.alpha_deg.most, frame.stall_alpha_deg + 2);
  EXPECT_GT(seen.alpha_deg.least, frame.inverted_stall_alpha_deg - 2);
  EXPECT_LT(seen.load_g.most, frame.max_g + 0.5);
  EXPECT_GT(seen.load_g.least, -frame.max_g / 4 - 0.5);
  EXPECT_LT(seen.indicated_mps.most, frame.max_speed_mps);
}

TEST(Envelope, AHardReversalNearsTheLimitAndKeepsWithinIt) {
  for (const double speed_mps : {70, 135, 200}) {
    for (const double warm_up_s : {0, 10}) {
      SCOPED_TRACE(::testing::Message() << speed_mps << " m/s after " << warm_up_s << " s");
      Flight flight({.scenery = FlatGround()});
      const Craft& ship = flight.Add(1, As(Harmless(), Aircraft({0, 0, 1500}, 0, speed_mps)));
      flight.pilots().GiveOrder(1, AtSpeed(GoTo{{50'000, 0, 1500}}, static_cast<float>(speed_mps)));
      flight.Fly(warm_up_s);
      flight.AddHostFlown(2, Aircraft(ship.position() - btVector3(400, 0, 0), 180, 100, 2));
      flight.pilots().GiveOrder(1, Attack{2});
      const Extremes seen = Watch(flight, 1, 15);
      ExpectWithinLimits(seen);
      EXPECT_TRUE(seen.alpha_deg.most > 13 || seen.load_g.most > 6)
          << seen.alpha_deg.most << "°, " << seen.load_g.most << " g";
      EXPECT_LT(ship.velocity.x(), 0);
    }
  }
}

TEST(Envelope, TurnsAreCoordinatedAndLevel) {
  for (const float speed_mps : {75.0F, 120.0F, 160.0F}) {
    SCOPED_TRACE(speed_mps);
    Flight flight(OpenSky());
    flight.Add(1, Aircraft({0, 0, 1000}, 0, speed_mps));
    flight.pilots().GiveOrder(
        1, AtSpeed(Patrol{{{2000, 0, 1000}, {2000, 2000, 1000}, {4000, 2000, 1000}}}, speed_mps));
    const Extremes seen = Watch(flight, 1, 80);
    EXPECT_LT(seen.slip_deg.most, 4);
    EXPECT_LT(seen.height_m.most - seen.height_m.least, 50);
    EXPECT_LT(seen.load_g.most, 3);
  }
}

TEST(Envelope, TopSpeedIsKeptInALongDive) {
  for (const double dive_deg : {25, 70}) {
    SCOPED_TRACE(dive_deg);
    Flight flight(OpenSky());
    flight.Add(1, As(Harmless(), Aircraft({0, 0, 7000}, 0, 180, 1, -dive_deg)));
    flight.AddHostFlown(2, Aircraft({400, 0, 6600}, 0, 200, 2, -dive_deg),
                        {.climb_deg = -dive_deg, .airspeed_mps = 400});
    flight.pilots().GiveOrder(1, Attack{2});
    const Extremes seen = Watch(flight, 1, 50);
    ExpectWithinLimits(seen);
    EXPECT_GT(seen.indicated_mps.most, 180);
  }
}

TEST(Envelope, ItTakesOverInAnyAttitude) {
  for (const double pitch_deg : {-89, -45, 0, 45, 89}) {
    for (const double bank_deg : {0, 100, 180}) {
      for (const double speed_mps : {65, 150}) {
        SCOPED_TRACE(::testing::Message()
                     << pitch_deg << "° up, " << bank_deg << "° bank, " << speed_mps << " m/s");
        Flight flight(OpenSky());
        const Craft& ship =
            flight.Add(1, Aircraft({0, 0, 1500}, 0, speed_mps, 1, pitch_deg, bank_deg));
        flight.GoTo(1, {50'000, 0, 1500}, 100);
        const Extremes seen = Watch(flight, 1, 38);
        ASSERT_TRUE(flight.alive(1));
        // Straight up and slow, no pilot could keep the wing flying.
        if (pitch_deg < 80 || speed_mps > 100) ExpectWithinLimits(seen);
        EXPECT_LT(std::abs(ship.air.bank_deg), 10);
        EXPECT_LT(std::abs(TrackDeg(ship)), 5);
        EXPECT_THAT(flight.problems, IsEmpty());
      }
    }
  }
}

TEST(Envelope, ItRecoversFromAStallAndFromASpin) {
  for (const float rudder : {0.0F, 1.0F, -1.0F}) {
    SCOPED_TRACE(rudder);
    Flight flight({.scenery = FlatGround()});
    Craft& ship = flight.AddHostFlown(1, Aircraft({0, 0, 3000}, 0, 65));
    flight.Steer(1, std::nullopt);
    ship.controls = {.pitch = 1, .yaw = rudder};
    flight.Fly(rudder == 0 ? 4 : 12);
    ASSERT_GT(ship.air.alpha_deg, 17);
    const double from_m = ship.position().z();
    flight.pilots().HandOver(1, FlownBy::kSortie);
    EXPECT_TRUE(flight.FlyUntil([&] { return ship.air.alpha_deg < 10; }, 6));
    const Extremes seen = Watch(flight, 1, 20);
    ExpectWithinLimits(seen);
    EXPECT_GT(seen.height_m.least, from_m - 800);
    EXPECT_GT(ship.air.climb_deg, -5);
    EXPECT_THAT(flight.problems, IsEmpty());
  }
}

TEST(Envelope, TheBestSpeedsAreLearnt) {
  Flight flight(OpenSky());
  flight.Add(1, As(Harmless(), Aircraft({0, 0, 500})));
  flight.AddHostFlown(2, Aircraft({0, 900, 600}, 180, 100, 2), Course::Turn(2.5));
  flight.pilots().GiveOrder(1, Attack{2});
  flight.Why(1);
  flight.Fly(90);
  const Airwork learnt = flight.Why(1).airwork.value();
  EXPECT_NEAR(learnt.stall_speed_mps, 52, 4);
  EXPECT_NEAR(learnt.best_turn_speed_mps, 85, 12);
  EXPECT_NEAR(learnt.best_climb_speed_mps, 87, 12);
}

TEST(Envelope, TheFallbackEndsABankedDive) {
  for (const ShipSpec& spec : {ShipSpec::Fighter(), ShipSpec::SimpleFighter()}) {
    SCOPED_TRACE(spec.airframe->simple);
    const hosts::PrivateServer server(std::vector<std::string>{});
    Flight flight({.scenery = FlatGround(), .hz = 30, .address = server.address()});
    const Craft& ship = flight.Add(1, As(spec, Aircraft({0, 0, 2500})));
    flight.GoTo(1, {50'000, 0, 2500}, 100);
    flight.Fly(8);
    flight.GoTo(1, {-1000, 1000, 300}, 100);
    ASSERT_TRUE(flight.FlyUntil(
        [&] { return ship.air.climb_deg < -15 && std::abs(ship.air.bank_deg) > 50; }, 10));
    const double from_m = ship.position().z();
    kill(server.pid(), SIGSTOP);
    Extremes seen;
    for (int frame = 0; frame < 15 * 30 && flight.alive(1); ++frame) {
      seen.Add(ship);
      flight.match.TellStates();
      flight.pilots().Post(flight.time_s());
      flight.match.TakeCommands();
      flight.match.Advance(1.0 / 30);
    }
    kill(server.pid(), SIGCONT);
    ASSERT_TRUE(flight.alive(1));
    EXPECT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kFallback);
    ExpectWithinLimits(seen);
    EXPECT_GT(seen.height_m.least, from_m - 400);
    EXPECT_LT(std::abs(ship.air.bank_deg), 45) << "after 15 s with a stick that does not move";
    EXPECT_GT(ship.air.climb_deg, -3);
  }
}

}  // namespace
}  // namespace sortie::testing
