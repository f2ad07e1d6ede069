#include <gmock/gmock.h>

#include <csignal>

#include "hosts/jsbsim/autopilot.h"
#include "hosts/jsbsim/survey.h"
#include "hosts/jsbsim/units.h"
#include "tests/jsbsim/roots.h"

namespace sortie::jsbsim {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr double kStallMps = shrike::kStallKts * kKnotMps;
const Model kShrike{.name = shrike::kName};
const Start kNorthbound{.position = {100, 200, 3000}, .airspeed_mps = 130, .alpha_rad = 0.015};

struct Flight {
  explicit Flight(const Model& model = kShrike, const Start& start = kNorthbound,
                  const Program& program = Jsbsim())
      : hangar(program, model), aircraft(hangar, SurveyAircraft(hangar, start).rigging, start) {
    aircraft.RunUp({.throttle = 1});
    aircraft.Release();
  }

  const Reading& Hold(const Controls& controls, double seconds) {
    for (int tick = 0; tick < seconds * kTickHz; ++tick) aircraft.Tick(controls);
    return aircraft.reading();
  }

  Hangar hangar;
  Aircraft aircraft;
};

TEST(Aircraft, StartsCleanAndUnderPowerWhereItWasPut) {
  Flight flight;
  const Reading& now = flight.aircraft.reading();
  EXPECT_LT(now.position.distance(kNorthbound.position), 0.1);
  EXPECT_LT(now.velocity.distance({130, 0, 0}), 0.5);
  EXPECT_NEAR(now.load_g, 1, 0.1);
  EXPECT_GT(now.thrust_n, 6000);
  EXPECT_EQ(flight.aircraft.Get("gear/gear-pos-norm"), 0);
  EXPECT_EQ(flight.aircraft.Get("fcs/flap-pos-norm"), 0);
  EXPECT_LT(flight.Hold({.throttle = 0}, 3).thrust_n, 500);
}

TEST(Aircraft, ControlsHaveTheSdksSignsHoweverItIsRigged) {
  const AlteredRoot reversed({{"<input>fcs/rudder-cmd", "<input>-fcs/rudder-cmd"},
                              {"<input>fcs/elevator-cmd", "<input>-fcs/elevator-cmd"}});
  for (const Model& model : {kShrike, Model{reversed.path(), shrike::kName}}) {
    // Facing x, with y to the left and z up.
    EXPECT_LT(Flight(model).Hold({.pitch = 0.3F}, 0.3).angular_velocity.y(), -0.1);
    EXPECT_GT(Flight(model).Hold({.roll = 0.5F}, 0.3).angular_velocity.x(), 0.1);
    EXPECT_LT(Flight(model).Hold({.yaw = 0.5F}, 0.3).angular_velocity.z(), -0.1);
  }
}

TEST(Aircraft, ItsStateIsConsistentThroughARollingPullInWind) {
  Start start = kNorthbound;
  start.heading_rad = 2;
  start.wind = {12, -9, 0};
  Flight flight(kShrike, start);
  EXPECT_NEAR(flight.aircraft.reading().airspeed_mps, 130, 0.5);
  EXPECT_NEAR(flight.aircraft.reading().beta_rad, 0, 0.005);
  for (int tick = 0; tick < 10 * kTickHz; ++tick) {
    const Reading before = flight.aircraft.reading();
    flight.aircraft.Tick({.pitch = 0.2F, .roll = 0.4F, .throttle = 1});
    const Reading& now = flight.aircraft.reading();
    const btVector3 velocity = (now.position - before.position) / kTickS;
    ASSERT_LT(velocity.distance((now.velocity + before.velocity) / 2), 0.05);
    const btQuaternion turn = now.world_from_body * before.world_from_body.inverse();
    const btVector3 rate = btVector3(turn.x(), turn.y(), turn.z()) * 2 / turn.w() / kTickS;
    ASSERT_LT(rate.distance((now.angular_velocity + before.angular_velocity) / 2), 0.02);
    const btVector3 air_body = quatRotate(now.world_from_body.inverse(), now.velocity - start.wind);
    ASSERT_NEAR(air_body.length(), now.airspeed_mps, 0.01);
    ASSERT_NEAR(std::atan2(-air_body.z(), air_body.x()), now.alpha_rad, 1e-4);
  }
}

TEST(Aircraft, EveryEngineGetsTheThrottle) {
  const std::string text = shrike::kFiles[0].text;
  const size_t from = text.find("<engine ");
  const AlteredRoot twin({{"<tank ", text.substr(from, text.find("<tank ") - from) + "<tank "}});
  EXPECT_NEAR(Flight({twin.path(), shrike::kName}).Hold({.throttle = 0.7F}, 1).thrust_n /
                  Flight().Hold({.throttle = 0.7F}, 1).thrust_n,
              2, 0.1);
}

TEST(Aircraft, ASettingOverridesTheBridge) {
  const Model starved{.name = shrike::kName, .settings = {{"fcs/mixture-cmd-norm[0]", 0}}};
  EXPECT_LT(Flight(starved).Hold({.throttle = 1}, 1).thrust_n, 1000);
}

TEST(Aircraft, ItsProcessHasOnlyUnixSocketsAndNeedsNoNamespace) {
  namespace fs = std::filesystem;
  const Flight flight;
  const fs::path process = "/proc/" + std::to_string(flight.aircraft.pid());
  for (const char* kind : {"ns/net", "ns/user"})
    EXPECT_EQ(fs::read_symlink(process / kind), fs::read_symlink(fs::path("/proc/self") / kind));
  const std::string unix_sockets = testing::ReadFile(process / "net/unix");
  int sockets = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(process / "fd")) {
    const std::string target = fs::read_symlink(entry);
    const std::string prefix = "socket:[";
    if (!target.starts_with(prefix)) continue;
    ++sockets;
    const std::string inode = target.substr(prefix.size(), target.size() - prefix.size() - 1);
    EXPECT_THAT(unix_sockets, ::testing::ContainsRegex(" " + inode + "[ \n]")) << entry.path();
  }
  EXPECT_GE(sockets, 2) << "the listener and the connection";
  EXPECT_EQ(fs::status(flight.hangar.root().path()).permissions(), fs::perms::owner_all);
}

TEST(Aircraft, AProcessThatIsSlowToReachItsFirstAcceptIsStartedOnceAndFliesTheSame) {
  // Its socket listens all the while, so an early connection would be waiting for that accept.
  const Scratch folder;
  folder.Write("slow", R"(#!/bin/sh
[ "$4" != --suspend ] || { echo started >>"$0.log"; sleep 0.3; }
exec ')" + Jsbsim().path + R"(' "$@"
)");
  const Program slow{folder.path() / "slow"};
  std::filesystem::permissions(slow.path, std::filesystem::perms::owner_all);
  const auto fly = [](const Program& program) {
    const Hangar hangar(program, kShrike);
    Aircraft aircraft(hangar, {}, kNorthbound);
    aircraft.Release();
    for (int tick = 0; tick < kTickHz; ++tick) aircraft.Tick({.pitch = 0.2F, .throttle = 1});
    return aircraft.reading().position;
  };
  EXPECT_EQ(fly(slow), fly(Jsbsim()));
  EXPECT_EQ(testing::ReadFile(slow.path + ".log"), "started\n");
}

TEST(Aircraft, IsBrokenWhenItsModelStopsIt) {
  Flight flight;
  flight.aircraft.Set("simulation/integrator/position/translational", 0);
  flight.Hold({}, kTickS);
  EXPECT_TRUE(flight.aircraft.broken());
}

TEST(Aircraft, IsBrokenWhenItsNumbersOverflow) {
  const AlteredRoot undamped({{"<value>-15</value>", "<value>1e5</value>"}});
  Flight flight({undamped.path(), shrike::kName});
  EXPECT_TRUE(std::isfinite(flight.Hold({.pitch = 1}, 2).position.length()));
  EXPECT_TRUE(flight.aircraft.broken());
}

TEST(Aircraft, ADeadOrHungProcessIsNamedAndEnded) {
  Program impatient = Jsbsim();
  impatient.patience = std::chrono::seconds(2);
  for (const auto& [signal, words] :
       {std::pair{SIGKILL, "was ended by signal 9"}, {SIGSTOP, "stopped answering"}}) {
    std::optional<Flight> flight(std::in_place, kShrike, kNorthbound, impatient);
    const pid_t pid = flight->aircraft.pid();
    kill(pid, signal);
    EXPECT_THAT([&] { flight->Hold({}, 1); }, ThrowsMessage<std::runtime_error>(HasSubstr(words)));
    flight.reset();
    EXPECT_NE(kill(pid, 0), 0);
  }
}

TEST(Shrike, StallsWithTheStickHeldBackAndRecoversWithItCentred) {
  Flight flight;
  EXPECT_GT(flight.Hold({.pitch = 1}, 6).alpha_rad, 20 * kDegreeRad);
  EXPECT_LT(flight.Hold({}, 8).alpha_rad, 10 * kDegreeRad);
}

TEST(Autopilot, HoldsALevelTurnAtTwoG) {
  Flight flight;
  Autopilot autopilot(kStallMps);
  const Reading& now = flight.aircraft.reading();
  for (int tick = 0; tick < 20 * kTickHz; ++tick)
    flight.aircraft.Tick(autopilot.Fly(now, {.bank_rad = 60 * kDegreeRad, .airspeed_mps = 130}));
  EXPECT_NEAR(now.load_g, 2, 0.1);
  EXPECT_NEAR(now.velocity.z(), 0, 2);
  EXPECT_NEAR(now.beta_rad, 0, kDegreeRad);
}

}  // namespace
}  // namespace sortie::jsbsim
