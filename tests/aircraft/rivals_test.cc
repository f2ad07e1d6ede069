// The hosts' own fighter pilots, and Sortie's against them.
#include "hosts/arena/rival_seat.h"
#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

using arena::Rival;

// Ship 2 is a rival, and ship 1 is whatever the test adds.
class RivalFlight : public Flight {
 public:
  RivalFlight(Rival::Style style, Start start, uint64_t seed = 1)
      : Flight({.scenery = FlatGround(), .seed = seed}),
        rival_(style, arena::AirplaneOf(start.declared), arena::Dice(seed, 0)) {
    start.flown_by = FlownBy::kHost;
    Add(2, start);
    before_physics = [this] {
      if (!alive(1) || !alive(2)) return;
      const btVector3 calm(0, 0, 0);
      craft(2).controls = rival_.Fly(Sight(craft(2), calm), Sight(craft(1), calm), 1.0 / 60);
    };
  }

  void FlyOut(double seconds) {
    FlyUntil([&] { return !alive(1) || !alive(2); }, seconds);
  }

 private:
  Rival rival_;
};

TEST(Rivals, ThatFightShootDownAnAircraftThatOnlyTurns) {
  for (const ShipSpec& spec : {ShipSpec::Fighter(), ShipSpec::Jet()}) {
    for (const auto style : {Rival::kPursuer, Rival::kTurner, Rival::kEnergy, Rival::kJinker}) {
      RivalFlight flight(style, As(spec, Aircraft({-1500, 300, 2100}, 0, 150, 2)));
      flight.AddHostFlown(1, Aircraft({0, 0, 2000}, 0, 100), Course::Turn(1.5));
      flight.FlyOut(120);
      EXPECT_FALSE(flight.alive(1)) << Rival::kNames[style] << " at " << spec.cruise_mps;
      EXPECT_TRUE(flight.alive(2)) << Rival::kNames[style];
    }
  }
}

TEST(Rivals, TheRunnerGetsAwayAndKeepsOffTheGround) {
  RivalFlight flight(Rival::kRunner, Aircraft({1500, 0, 600}, 90, 120, 2));
  flight.AddHostFlown(1, Aircraft({0, 0, 600}, 0, 120));
  EXPECT_GT(Watch(flight, 2, 60).height_m.least, 80);
  EXPECT_GT(flight.craft(2).position().distance(flight.craft(1).position()), 2000);
}

TEST(Rivals, AnAceShootsDownMostOfThoseThatItMeets) {
  int wins = 0;
  for (uint64_t seed = 1; seed <= 8; ++seed) {
    arena::Dice dice(seed, 1);
    RivalFlight flight(seed % 2 == 0 ? Rival::kTurner : Rival::kJinker,
                       Aircraft({3000, 0, 2000}, dice.Between(135, 225), 130, 2), seed);
    Start ace = Aircraft({0, 0, 2000}, dice.Between(-45, 45), 130);
    ace.doctrine = "ace";
    flight.Add(1, ace);
    flight.pilots().GiveOrder(1, Engage{});
    flight.FlyOut(200);
    wins += flight.alive(1) && !flight.alive(2) ? 1 : 0;
  }
  EXPECT_GE(wins, 5);
}

// In 100 s of a fight that nobody can win, against a rival that never lets go.
double SecondsOver7G(const std::string& doctrine) {
  const ShipSpec jet = Harmless(ShipSpec::Jet());
  RivalFlight flight(Rival::kTurner, As(jet, Aircraft({3000, 200, 3000}, 180, 220, 2)));
  Start start = As(jet, Aircraft({0, 0, 3000}, 0, 220));
  start.doctrine = flight.Doctrine(doctrine);
  flight.Add(1, start);
  flight.pilots().GiveOrder(1, Engage{});
  double seconds = 0;
  flight.FlyUntil(
      [&] {
        seconds += flight.alive(1) && flight.craft(1).air.load_g > 7 ? 1.0 / 60 : 0;
        return !flight.alive(1);
      },
      100);
  return seconds;
}

TEST(HumanLimits, APilotTiresOfHighGAndADroneDoesNot) {
  const double frail_s = SecondsOver7G("airmanship { sustained_g: 4 g_endurance_s: 10 }");
  EXPECT_GT(frail_s, 1);
  EXPECT_LT(frail_s, 20);
  EXPECT_GT(SecondsOver7G("airmanship { sustained_g: 100 }"), 25);
}

TEST(HumanLimits, APilotThatIsNotInDangerKeepsToEachManoeuvreForTwoSeconds) {
  ShipSpec unarmed = ShipSpec::Fighter();
  unarmed.weapons.clear();
  Flight flight(OpenSky());
  flight.AddHostFlown(3, As(unarmed, Aircraft({1500, 300, 2000}, 180, 120, 2)), Course::Turn(3));
  Start ace = As(Harmless(), Aircraft({0, 0, 2000}));
  ace.doctrine = "ace";
  flight.Add(1, ace);
  flight.pilots().GiveOrder(1, Attack{3});
  std::string maneuver;
  std::vector<double> changes_s;
  arena::Dice dice(1, 0);
  int ticks = 0;
  flight.FlyUntil(
      [&] {
        // The target jumps to a new side every 1.3 s, which would call for a new plan.
        if (++ticks % 40 == 0) {
          btVector3 place(dice.Between(-600, 600), dice.Between(-600, 600),
                          dice.Between(-300, 300));
          // Never into the ground.
          if (flight.craft(1).position().z() < 1000) place.setZ(std::abs(place.z()));
          flight.craft(3).pose.setOrigin(flight.craft(1).position() + place.normalized() * 600);
        }
        if (std::exchange(maneuver, flight.Why(1).maneuver) != maneuver)
          changes_s.push_back(flight.time_s());
        return false;
      },
      60);
  ASSERT_GE(changes_s.size(), 6);
  for (size_t i = 1; i < changes_s.size(); ++i)
    EXPECT_GT(changes_s[i] - changes_s[i - 1], 1.9) << changes_s[i];
}

}  // namespace
}  // namespace sortie::testing
