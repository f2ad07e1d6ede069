#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

#include "tests/jsbsim/roots.h"

namespace sortie::jsbsim {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using testing::Output;
using testing::RunProgram;
using testing::TempDir;

nlohmann::json Fly(const std::string& arguments) {
  const Output output = RunProgram("sortie-jsbsim", arguments + " --json");
  EXPECT_EQ(output.status, 0);
  EXPECT_EQ(output.err, "");
  return nlohmann::json::parse(output.out);
}

TEST(Ferry, ItKeepsItsAltitudeAcrossTheDateLineAndTheMountains) {
  const nlohmann::json figures =
      Fly("ferry --aircraft pipit --altitude-ft 10000 --from 70,179.85 --to 70.03,-179.85");
  EXPECT_EQ(figures["reached"], 1);
  EXPECT_NEAR(figures["flown_km"], 11.9, 0.5);
  EXPECT_LT(figures["worst_altitude_error_m"], 10);
  EXPECT_GT(figures["tiles"], 4);
}

// Those whose command lines name the folder.
std::vector<pid_t> ProcessesIn(const TempDir& dir, const std::string& word = "") {
  std::vector<pid_t> found;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc")) {
    std::string words;
    std::getline(std::ifstream(entry.path() / "cmdline"), words);
    if (words.find(dir.path()) != words.npos && words.find(word) != words.npos)
      found.push_back(std::stoi(entry.path().filename()));
  }
  return found;
}

bool Eventually(const std::function<bool()>& holds) {
  for (int tries = 0; tries < 2000; ++tries) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

// Starts duels that would last for hours, with their temporary files in `dir`, and waits until two
// aircraft are in the air.
pid_t StartDuels(const TempDir& dir) {
  const std::string variable = "TMPDIR=" + dir.path();
  const pid_t pid = fork();
  if (pid == 0) {
    setpgid(0, 0);
    execlp("env", "env", variable.c_str(), SORTIE_BIN_DIR "/sortie-jsbsim", "duel", "--runs",
           "10000", nullptr);
    _exit(127);
  }
  EXPECT_TRUE(Eventually([&] { return ProcessesIn(dir, "--script").size() > 2; }));
  return pid;
}

TEST(Bridge, NamesTheCauseOfBadInput) {
  const TempDir empty;
  const AlteredRoot root;
  const AlteredRoot unclosed({{"</metrics>", ""}});
  const AlteredRoot engineless({{"\"shrike_engine\"", "\"lost_engine\""}});
  const std::string numbers = " --speed-kts 200 --stall-kts 80 --max-g 5";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "course, duel, formation, circuit, ferry or hover"},
      {"hover", "--rotorcraft"},
      {"hover --rotorcraft", "none is built in"},
      {"course --rotorcraft --aircraft shrike --root " + root.path(), "rotor"},
      {"course --rotorcraft --aircraft shrike --root " + root.path() + numbers, "--cruise-kts"},
      {"course --jsbsim " + empty / "JSBSim", "cannot find the program"},
      {"course --jsbsim /bin/false", "exited with status 1"},
      {"course --aircraft kite", "--root"},
      {"course --root " + root.path(), "--aircraft"},
      {"course --aircraft kite --root " + root.path(), "--stall-kts"},
      {"course --aircraft kite --root " + root.path() + numbers, "try shrike"},
      {"course --aircraft kite --root " + empty.path() + numbers, "no aircraft/ folder"},
      {"course" + unclosed.Flags(), "shrike.xml"},
      {"course" + engineless.Flags(), "lost_engine"},
      {"course --speed-kts 50", "above --stall-kts"},
      {"course --set fcs/flap-cmd-norm", "PROPERTY=NUMBER"},
      {"course --set fcs/flap-cmd-norm=1,fcs/flop=1", "--set fcs/flop"},
      {"course --trace " + empty / "no/trace.csv", "--trace"},
      {"formation --formation blob", "blob"},
      {"duel --server " + testing::DeadAddress(), "127.0.0.1"},
  };
  for (const auto& [arguments, words] : mistakes) {
    const Output output = RunProgram("sortie-jsbsim", arguments);
    EXPECT_GT(output.status, 0) << arguments;
    EXPECT_THAT(output.err, HasSubstr(words)) << arguments;
    EXPECT_EQ(output.out, "") << arguments;
  }
}

TEST(Bridge, LeavesNothingBehindWhenItIsKilled) {
  for (const bool whole_group : {false, true}) {
    const TempDir dir;
    const pid_t bridge = StartDuels(dir);
    kill(whole_group ? -bridge : bridge, SIGKILL);
    waitpid(bridge, nullptr, 0);
    EXPECT_TRUE(Eventually([&] { return ProcessesIn(dir).empty() && fs::is_empty(dir.path()); }));
  }
}

TEST(Bridge, FailsAndLeavesNothingBehindWhenAChildDies) {
  const TempDir dir;
  const pid_t bridge = StartDuels(dir);
  for (const pid_t child : ProcessesIn(dir, "--script")) kill(child, SIGKILL);
  int status = 0;
  waitpid(bridge, &status, 0);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 1);
  EXPECT_TRUE(ProcessesIn(dir).empty());
  EXPECT_TRUE(fs::is_empty(dir.path()));
}

TEST(Bridge, IgnoresAnAircraftsOwnSocketsAndLogs) {
  // If the socket were left in, JSBSim would refuse it for having no port.
  const AlteredRoot root({{"</fdm_config>",
                           "<input action='BLOCKING_INPUT'/><output type='CSV' rate='60' "
                           "name='aircraft/shrike/notes/log.csv'><rates>ON</rates></output>"
                           "</fdm_config>"}});
  fs::create_directory(root / "aircraft/shrike/notes");
  EXPECT_EQ(Fly("duel --seconds 2" + root.Flags()), Fly("duel --seconds 2"));
  EXPECT_TRUE(fs::is_empty(root / "aircraft/shrike/notes"));
}

TEST(Bridge, CreatesThePropertiesThatFlightGearWouldSupply) {
  const AlteredRoot root({{"<aerodynamics>", R"(<system name="radar"><channel name="radar">
      <fcs_function name="radar/pull"><function><product><property>systems/radar/range</property>
      <property>/instrumentation/radar/gain</property></product></function></fcs_function>
      <switch name="radar/jam"><default value="fcs/rudder-cmd-norm"/>
      <test value="1">radar/pull gt 5</test><output>fcs/rudder-cmd-norm</output></switch>
      </channel></system><aerodynamics>)"}});
  const auto sideslip_deg = [&](const std::string& flags) {
    const Output output =
        RunProgram("sortie-jsbsim", "duel --seconds 5 --json" + root.Flags() + flags);
    EXPECT_EQ(output.status, 0);
    EXPECT_THAT(output.err, HasSubstr("systems/radar/range"));
    return nlohmann::json::parse(output.out)["max_sideslip_deg"].get<double>();
  };
  // What is set reaches the aircraft's own system, which then jams the rudder.
  EXPECT_GT(sideslip_deg(" --set systems/radar/range=3,/instrumentation/radar/gain=2"),
            sideslip_deg("") + 3);
}

TEST(Bridge, TheCruiseAndTopSpeedsReachThePilot) {
  const double usual_s = Fly("course")["seconds"];
  EXPECT_LT(Fly("course --cruise-kts 240")["seconds"], 0.95 * usual_s);
  const Output output = RunProgram("sortie-jsbsim", "course --cruise-kts 260 --top-kts 250");
  EXPECT_EQ(output.status, 2);
  EXPECT_THAT(output.err, HasSubstr("--cruise-kts: it must not be above --top-kts"));
}

TEST(Bridge, TracesAndRecordsEveryRun) {
  const TempDir dir;
  Fly("duel --runs 2 --seconds 1 --trace " + dir / "t.csv" + " --record " + dir / "d.sortie");
  const std::string trace = testing::ReadFile(dir / "t.csv");
  const auto rows = std::ranges::count(trace, '\n');
  EXPECT_EQ(rows, 1 + 2 * 2 * 60);
  EXPECT_EQ(std::ranges::count(trace, ','),
            rows * std::ranges::count(trace.substr(0, trace.find('\n')), ','));
  EXPECT_EQ(RunProgram("sortie-replay", "verify " + dir / "d-2.sortie").status, 0);
}

TEST(Bridge, CountsTheCrashOfAnAircraftThatCannotPullUp) {
  const nlohmann::json figures = Fly("course --altitude-ft 500 --set fcs/elevator-cmd-norm=0.3");
  EXPECT_EQ(figures["crashes"], 1);
  EXPECT_EQ(figures["reached"], 0);
}

TEST(Bridge, CountsTheDepartureOfAnAircraftWithItsStickJammedBack) {
  EXPECT_GE(Fly("duel --seconds 8 --set fcs/elevator-cmd-norm=-1")["departures"], 2);
}

TEST(Bridge, ReportsTheSideslipOfAJammedRudder) {
  const nlohmann::json figures = Fly("duel --seconds 8 --set fcs/rudder-cmd-norm=1");
  EXPECT_GT(figures["max_sideslip_deg"], 10);
  EXPECT_GT(figures["max_bank_deg"], 10);
}

TEST(JsbsimPilots, FlyTheCourseInWind) {
  const nlohmann::json figures = Fly("course --wind-kts 25");
  EXPECT_EQ(figures["waypoints"], 8);
  EXPECT_EQ(figures["reached"], 8);
  EXPECT_EQ(figures["crashes"], 0);
  EXPECT_EQ(figures["departures"], 0);
  EXPECT_LT(figures["max_g"], shrike::kMaxG + 0.5);
}

TEST(JsbsimPilots, DecideDuels) {
  const nlohmann::json figures = Fly("duel --runs 4 --skill ace,easy");
  EXPECT_GE(figures["decided"], 1);
  EXPECT_EQ(figures["wins"][0].get<int>() + figures["wins"][1].get<int>(), figures["decided"]);
  EXPECT_GE(figures["hits"], 50 * figures["decided"].get<int>());
  EXPECT_EQ(figures["crashes"], 0);
  EXPECT_FALSE(figures["maneuvers"].empty());
}

TEST(JsbsimPilots, FlyTheSameDuelsTwice) {
  EXPECT_EQ(Fly("duel --runs 2 --seconds 20 --seed 5"), Fly("duel --runs 2 --seconds 20 --seed 5"));
}

TEST(JsbsimPilots, HoldFormationOnTheHostsLeader) {
  const nlohmann::json figures = Fly("formation");
  EXPECT_NEAR(figures["leader_max_g"], 2.1, 0.2);
  EXPECT_LT(figures["rms_error_m"], 15);
  EXPECT_EQ(figures["collisions"], 0);
  EXPECT_EQ(figures["crashes"], 0);
}

TEST(Bridge, TheBuiltInFighterFliesACircuitInACrosswind) {
  const nlohmann::json figures = Fly("circuit --wind-kts 10 --wind-from-deg 90");
  EXPECT_EQ(figures["parked"], 1);
  EXPECT_EQ(figures["crashes"], 0);
  EXPECT_GT(figures["worst_sink_mps"], 0);
  EXPECT_LT(figures["worst_sink_mps"], 2.5);
  EXPECT_GT(figures["max_low_bank_deg"], 0);
  EXPECT_LE(figures["max_low_bank_deg"], figures["max_bank_deg"]);
  EXPECT_GT(figures["stick_reversals_per_s"], 0);
}

}  // namespace
}  // namespace sortie::jsbsim
