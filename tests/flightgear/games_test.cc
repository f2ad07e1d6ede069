#include "hosts/flightgear/games.h"

#include <gmock/gmock.h>

#include <random>

#include "hosts/arena/mission_file.h"
#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/fleet.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"
#include "tests/jsbsim/roots.h"

namespace sortie::flightgear {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Vec3 kStart{70, 179.97, 900};

// A ridge of 1,000 m, from east to west, 4.5 km north of the start.
struct Ridge final : arena::Elevation {
  std::optional<float> HeightAt(const Vec3& place) override {
    return static_cast<float>(std::max(1000 - std::abs(place.x - 70.04) * 60'000, 50.0));
  }
};

// Behaves as FlightGear does, with a JSBSim pipit for the player's aircraft: 15 to 60 uneven frames
// a second, an answer read one frame late, and a tenth of the packets lost each way.
class StandIn final : public Cockpit {
 public:
  StandIn() {
    type = &apron_.TypeFor({.aircraft = {.model = {.name = "pipit"}}}, 0, {});
    Put(kStart);
    setup.address = testing::SharedServer();
    setup.jsbsim = jsbsim::Jsbsim();
  }

  void Put(const Vec3& place) {
    aircraft_ = std::make_unique<jsbsim::Aircraft>(
        *type->hangar, type->survey.rigging,
        jsbsim::StartAt(place, SIMD_HALF_PI, 55, kWind, type->survey));
    aircraft_->RunUp(stick = {.throttle = 0.5F});
    aircraft_->Release();
  }
  void Fly() { FlyFree(setup, *this, ground, trace, score); }

  std::optional<Frame> Await() override {
    while (time_s < end_s) {
      for (; steps_ > 0; --steps_) aircraft_->Tick(applied_);
      time_s = next_s_;
      applied_ = stick;
      steps_ = is_paused ? 0 : 1 + static_cast<int>(random_() % 4);
      next_s_ += steps_ * jsbsim::kTickS;
      const jsbsim::Reading& now = aircraft_->reading();
      player = now.OnEarth();
      if (on_frame) on_frame();
      if (random_() % 10 == 0) continue;
      const auto frame = continuity_.Take({.time_s = time_s,
                                           .step_s = steps_ * jsbsim::kTickS,
                                           .clock_s = ++clock_s_,
                                           .is_paused = steps_ == 0,
                                           .state = player,
                                           .wind = kWind,
                                           .indicated_mps = now.airspeed_mps * 0.96,
                                           .ground_m = Ridge().SurfaceAt(player.place),
                                           .fires = fires,
                                           .throttle = stick.throttle});
      if (frame) return frame;
    }
    return std::nullopt;
  }
  std::vector<Call> TakeCalls() override { return std::exchange(calls, {}); }
  void Show(std::vector<Sighting> sightings) override { shown = std::move(sightings); }
  void Steer(const Controls& controls) override {
    ++steered;
    if (random_() % 10 != 0) stick = controls;
  }
  void Say(const std::string& line) override { said.push_back(line); }

  // Ahead of the player's track, to its left, and up.
  btVector3 OffsetOf(const Sighting& one) const {
    return arena::LineBetween(player.place, one.state.place)
        .rotate({0, 0, 1}, -std::atan2(player.velocity.y(), player.velocity.x()));
  }

  Setup setup;
  Ground ground{std::make_unique<Ridge>(), {}};
  Trace trace{""};
  Score score;
  const jsbsim::Game* type;
  std::function<void()> on_frame;
  double time_s = 0;
  double end_s = 400;
  bool is_paused = false;
  bool fires = false;
  arena::GeoState player;
  Controls stick;
  int steered = 0;
  std::vector<Call> calls;
  std::vector<Sighting> shown;
  std::vector<std::string> said;

 private:
  inline static const btVector3 kWind{3, 4, 0};

  Apron apron_{jsbsim::Jsbsim()};
  std::unique_ptr<jsbsim::Aircraft> aircraft_;
  Continuity continuity_;
  std::mt19937 random_{1};
  Controls applied_;
  int steps_ = 0;
  double next_s_ = 0;
  double clock_s_ = 0;
};

arena::Mission::Task To(const Vec3& place) {
  return {"go_to", GoTo{.position = place, .fly_through = true}};
}

TEST(FreeFlight, TheAutopilotCrossesTheDateLineAndARidgeWithItsWingmen) {
  StandIn cockpit;
  cockpit.setup.has_autopilot = cockpit.setup.ends_with_orders = true;
  cockpit.setup.orders = {To({70, -179.96, 900}), To({70.075, -179.96, 950})};
  cockpit.setup.wingmen.count = 2;
  double least_clearance_m = 1e9;
  double squares_m2 = 0;
  int samples = 0;
  cockpit.on_frame = [&] {
    least_clearance_m = std::min(least_clearance_m,
                                 cockpit.player.place.z - Ridge().SurfaceAt(cockpit.player.place));
    if (cockpit.time_s < 40) return;
    // They were shown a frame ago, on average 2.3 m further back.
    squares_m2 += cockpit.OffsetOf(cockpit.shown.at(0)).distance2({-30.6, -28.3, 0});
    ++samples;
  };
  cockpit.Fly();
  EXPECT_THAT(cockpit.said, Contains("Autopilot: order 2, go_to: arrived."));
  EXPECT_THAT(cockpit.said, Not(Contains(HasSubstr("Sortie:"))));
  EXPECT_EQ(cockpit.said.back(), "Autopilot: you have control.");
  EXPECT_NEAR(cockpit.player.place.z, 950, 60);
  EXPECT_GT(least_clearance_m, 40);
  EXPECT_LT(std::sqrt(squares_m2 / samples), 15);
  EXPECT_EQ(cockpit.score.wingmen_lost, 0);
  EXPECT_THAT(cockpit.shown, ::testing::IsEmpty());
}

TEST(FreeFlight, CallsAreObeyedAndTheControlsGivenBack) {
  StandIn cockpit;
  cockpit.setup.wingmen.count = 1;
  cockpit.calls = {Call::kAutopilot};
  cockpit.end_s = 52;
  int steered_at_release = 0;
  btVector3 offset(0, 0, 0);
  cockpit.on_frame = [&, step = 0]() mutable {
    if (step == 0 && cockpit.time_s > 5 && ++step > 0) cockpit.calls = {Call::kLineAbreast};
    if (step == 1 && cockpit.time_s > 50 && ++step > 0) {
      offset = cockpit.OffsetOf(cockpit.shown.at(0));
      cockpit.calls = {Call::kRelease};
    }
    if (cockpit.time_s < 50.5) steered_at_release = cockpit.steered;
  };
  cockpit.Fly();
  EXPECT_LT(offset.distance({0, -40, 0}), 10);
  EXPECT_NEAR(cockpit.player.place.z, kStart.z, 30);
  EXPECT_EQ(cockpit.steered, steered_at_release);
  EXPECT_THAT(cockpit.said, Contains("Autopilot: you have control."));
}

TEST(FreeFlight, APauseStopsTheWingmenAndARepositionTakesThemAlong) {
  StandIn cockpit;
  cockpit.setup.has_autopilot = true;
  cockpit.setup.wingmen.count = 1;
  cockpit.end_s = 30;
  double furthest_m = 0;
  cockpit.on_frame = [&, paused = 0, moved = false]() mutable {
    cockpit.is_paused = cockpit.time_s > 8 && ++paused < 500;
    if (!cockpit.shown.empty() && std::abs(cockpit.time_s - 13) > 1.2)
      furthest_m = std::max(furthest_m, cockpit.OffsetOf(cockpit.shown[0]).length());
    if (cockpit.time_s > 12 && !std::exchange(moved, true)) cockpit.Put({-33, 18, 2000});
  };
  cockpit.Fly();
  EXPECT_EQ(cockpit.score.sorties, 2);
  EXPECT_LT(furthest_m, 220);
  EXPECT_THAT(cockpit.said, Contains(HasSubstr("I have control")).Times(2));
  EXPECT_NEAR(cockpit.player.place.z, 2000, 40);
}

TEST(FreeFlight, ABanditFindsThePlayerAndHitsIt) {
  StandIn cockpit;
  cockpit.setup.has_autopilot = true;
  cockpit.setup.bandits.count = 1;
  cockpit.setup.range_m = 2500;
  cockpit.on_frame = [&] {
    if (cockpit.score.hits_on_player > 0) cockpit.end_s = 0;
  };
  cockpit.Fly();
  EXPECT_THAT(cockpit.said, Contains(HasSubstr("Bandit1 hits you")));
}

TEST(Gunfire, ThePlayersRoundsBringDownWhatIsAheadOfIt) {
  StandIn cockpit;
  Ridge ridge;
  Frame before{.state = {kStart, btQuaternion({0, 0, 1}, -SIMD_HALF_PI), {0, -55, 0}}};
  Fleet fleet(before, ridge);
  const Combatant& ahead =
      fleet.Launch("Ahead", 2, *cockpit.type, arena::Moved(kStart, {0, -100, 0}), SIMD_HALF_PI, 55);
  const Combatant& aside = fleet.Launch("Aside", 2, *cockpit.type,
                                        arena::Moved(kStart, {20, -100, 0}), SIMD_HALF_PI, 55);
  fleet.Find(Fleet::kPlayer).controls.fire = 1;
  const Fleet::News news =
      fleet.FlyTo(1.2, before, {.time_s = 1.2, .state = before.state.After(1.2)});
  ASSERT_EQ(news.losses.size(), 1);
  EXPECT_EQ(news.losses[0].id, ahead.id);
  EXPECT_EQ(news.losses[0].shooter, Fleet::kPlayer);
  EXPECT_EQ(aside.hits, 0);
}

TEST(MissionFlight, ItIsFlownOverTheGroundAboutThePlayer) {
  StandIn cockpit;
  arena::Mission mission = arena::ParseMission(R"({"version": 1, "seconds": 200,
      "airfields": [{"name": "Home", "team": 1, "parking": [{"position": [-100, 4300]}],
                     "runways": [{"name": "09", "start": [0, 4300], "end": [1300, 4300]}]}],
      "flights": [{"name": "Hawk", "team": 1, "vehicle": "attacker", "parked": {"airfield": "Home"},
                   "orders": [{"order": "take_off"}]},
                  {"name": "Wolf", "team": 2, "vehicle": "fighter",
                   "airborne": {"position": [-1200, 0, 900], "heading_deg": 0},
                   "orders": [{"order": "engage"}]}]})",
                                               "test.json");
  cockpit.end_s = 150;
  std::map<std::string, Sighting> first;
  cockpit.on_frame = [&] {
    // A player who holds the wings level and the height.
    const btVector3 left = quatRotate(cockpit.player.attitude, {0, 1, 0});
    const btVector3 nose = quatRotate(cockpit.player.attitude, {1, 0, 0});
    cockpit.stick = {.pitch = static_cast<float>(0.08 - nose.z()),
                     .roll = static_cast<float>(-left.z()),
                     .throttle = 0.5F};
    for (const Sighting& one : cockpit.shown) first.emplace(one.callsign.substr(0, 4), one);
  };
  ASSERT_TRUE(
      FlyMission(mission, cockpit.setup, cockpit, cockpit.ground, cockpit.trace, cockpit.score));
  const Vec3 parked = first.at("Hawk").state.place;
  EXPECT_NEAR(parked.x, 70.0385, 0.0005);
  EXPECT_NEAR(parked.z, 970, 40);
  EXPECT_TRUE(first.at("Hawk").has_gear_down);
  EXPECT_NEAR(first.at("Wolf").state.place.z, 950, 5);
  EXPECT_EQ(first.at("Wolf").look, Look::kEnemy);
  EXPECT_NEAR(first.at("Wolf").state.heading_rad(), SIMD_HALF_PI, 0.02);
  EXPECT_THAT(cockpit.said, Contains(HasSubstr("cleared for take off")));
  EXPECT_THAT(cockpit.said, Contains(HasSubstr("hits you")));
  EXPECT_THAT(cockpit.said, Not(Contains(HasSubstr("The server reports"))));
}

}  // namespace
}  // namespace sortie::flightgear
