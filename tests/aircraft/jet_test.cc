// The jet whose stick sets the angle of attack, however fast it flies.
#include "absl/strings/str_cat.h"
#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

constexpr double kJetLimitG = 11;

Start JetAt(const btVector3& position, double speed_mps, double pitch_deg = 0,
            double bank_deg = 0) {
  return As(Harmless(ShipSpec::Jet()), Aircraft(position, 0, speed_mps, 1, pitch_deg, bank_deg));
}

TEST(Jet, PullsMostOfItsLimitWithinThreeSecondsOfTakingOver) {
  for (const double hz : {30, 60}) {
    for (const double speed_mps : {140, 200, 300, 400}) {
      SCOPED_TRACE(absl::StrCat(speed_mps, " m/s at ", hz, " Hz"));
      Flight flight({.scenery = FlatGround(), .hz = hz});
      // So low in a dive that it wants all that it has at once.
      const Craft& jet = flight.Add(
          1, JetAt({0, 0, 40 + speed_mps + speed_mps * speed_mps / 120}, speed_mps, -80));
      flight.GoTo(1, {20'000, 0, 0}, 100);
      EXPECT_TRUE(flight.FlyUntil([&] { return jet.air.load_g > 0.8 * kJetLimitG; }, 3));
      const Extremes seen = Watch(flight, 1, 12);
      EXPECT_LT(seen.load_g.most, kJetLimitG + 0.5);
      EXPECT_LT(seen.alpha_deg.most, 22);
      EXPECT_THAT(flight.problems, IsEmpty());
    }
  }
}

TEST(Jet, OutlivesAHundredDivesAtTheGroundThatItTakesOverIn) {
  for (uint64_t seed = 1; seed <= 100; ++seed) {
    SCOPED_TRACE(seed);
    arena::Dice dice(seed, 0);
    const double dive_deg = dice.Between(15, 85);
    const double speed_mps = dice.Between(120, 380);
    const btVector3 way(btCos(btRadians(dive_deg)), 0, -btSin(btRadians(dive_deg)));
    // The pull-out at its g limit, after 2.5 s for a half roll and for learning to fly.
    const double turn_m = speed_mps * speed_mps / (9.81 * (kJetLimitG - 1));
    const btVector3 from(0, 0, 100 + turn_m * (1 - way.x()) - 2.5 * speed_mps * way.z());
    Flight flight({.scenery = FlatGround(), .hz = 30, .seed = seed});
    flight.Add(1, JetAt(from, speed_mps, -dive_deg, dice.Between(-180, 180)));
    flight.AddHostFlown(
        2, As(ShipSpec::Jet(), Aircraft(from + way * 300, 0, speed_mps, 2, -dive_deg)));
    flight.Steer(2, std::nullopt);
    flight.pilots().GiveOrder(1, Attack{2});
    const Extremes seen = Watch(flight, 1, 12);
    EXPECT_GT(seen.height_m.least, 30) << speed_mps << " " << dive_deg;
    EXPECT_LT(seen.load_g.most, kJetLimitG + 1) << speed_mps << " " << dive_deg;
  }
}

// Its controls are no stronger at 400 m/s than at 70, where the first guess is that they are 33
// times so.
TEST(Jet, TurnsAsTruePastAFivefoldChangeOfSpeed) {
  for (const auto& [from_mps, to_mps] : {std::pair(80.0F, 390.0F), {390.0F, 80.0F}}) {
    Flight flight(OpenSky());
    const Craft& jet = flight.Add(1, JetAt({0, 0, 2000}, from_mps));
    flight.pilots().GiveOrder(1, AtSpeed(GoTo{{100'000, 0, 2000}}, to_mps));
    ASSERT_TRUE(flight.FlyUntil(
        [&, wanted_mps = to_mps] { return std::abs(jet.air.true_airspeed_mps - wanted_mps) < 10; },
        400));
    flight.pilots().GiveOrder(1, AtSpeed(GoTo{{-100'000, 0, 2000}}, to_mps));
    const Extremes seen = Watch(flight, 1, 10);
    EXPECT_NEAR(std::abs(jet.air.bank_deg), 66, 5) << to_mps;
    EXPECT_LT(seen.load_g.most, 3.1) << to_mps;
    EXPECT_GT(seen.height_m.least, 1950) << to_mps;
  }
}

}  // namespace
}  // namespace sortie::testing
