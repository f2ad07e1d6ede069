#include <signal.h>

#include <filesystem>
#include <nlohmann/json.hpp>
#include <thread>

#include "hosts/arena/city.h"
#include "hosts/arena/streets.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Replay : public ::testing::Test {
 protected:
  // Returns the path of the recording.
  std::string Record(Scenario scenario, const std::function<void(Flight&)>& fly) {
    hosts::PrivateServer server({"--record-dir", dir.path()});
    server_pid = server.pid();
    scenario.address = server.address();
    Flight flight(scenario);
    fly(flight);
    return dir / flight.pilots().recording();
  }

  // Sixteen ships in a city, none of which can be destroyed.
  std::string RecordBattle(double seconds) {
    Scenery city = arena::GenerateCity(2);
    city.Enclose(arena::kCityCeilingM);
    return Record({.scenery = city}, [&](Flight& flight) {
      const arena::Streets streets(city, ShipSpec().size_m);
      arena::Dice dice(2, 0);
      for (uint32_t id = 1; id <= 16; ++id) {
        flight.Add(id, {.position = streets.Any(dice),
                        .team = 1 + id % 2,
                        .declared = {.weapons = {{.damage = 1e-4}}}});
        flight.pilots().GiveOrder(id, Engage{});
      }
      flight.Fly(seconds);
      EXPECT_EQ(flight.match.crafts().size(), 16);
    });
  }

  // Ship 1 destroys ship 2, which a player flies.
  std::string RecordKill(const std::string& name = "Hunter") {
    return Record({.engine = arena::EngineAxes(Axes::Unity())}, [&](Flight& flight) {
      flight.match.Spawn({.id = 1}, {}, {.name = name});
      flight.Add(2, {.position = {100, -50, 20}, .team = 2, .flown_by = FlownBy::kHost});
      EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(1, Attack{2}), 20),
                Outcome::kTargetDestroyed);
      flight.Fly(3);
    });
  }

  static Output Tool(const std::string& arguments) {
    return RunProgram("sortie-replay", arguments);
  }

  static long PeakKilobytes(const std::string& arguments) {
    // GNU time starts the program from a small process, so this one's size does not count.
    return std::stol(RunProgram("/usr/bin/time -f %M sortie-replay", arguments).err);
  }

  TempDir dir;
  pid_t server_pid = 0;
};

TEST_F(Replay, ALongBattleVerifiesMakesASmallDebriefAndTakesNoMoreMemory) {
  const std::string file = RecordBattle(150);
  for (const std::string threads : {"1", "8"}) {
    const Output output = Tool("verify " + file + " --json --threads " + threads);
    EXPECT_EQ(output.status, 0);
    const auto figures = nlohmann::json::parse(output.out);
    EXPECT_EQ(figures["ticks"], 9000);
    EXPECT_EQ(figures["mismatches"], 0);
  }
  const std::string html = "html " + file + " --threads 1 -o " + dir / "debrief.html";
  const long early = PeakKilobytes(html + " --to 30");
  EXPECT_LT(PeakKilobytes(html), early + 3000);
  EXPECT_LT(std::filesystem::file_size(dir / "debrief.html"), 10'000'000);
}

TEST_F(Replay, SkippedTicksAreMarkedAndVerify) {
  const std::string file = Record({}, [&](Flight& flight) {
    flight.Add(1);
    flight.pilots().Explain(1);
    for (int stall = 0; stall < 30; ++stall) {
      flight.Step();
      kill(server_pid, SIGSTOP);
      for (int tick = 0; tick < 12; ++tick) {
        flight.GoTo(1, {500.0 + tick, 0, 0});
        flight.match.TellStates();
        flight.pilots().Post(flight.time_s());
        flight.match.TakeCommands();
        flight.match.Advance(0.01);
      }
      kill(server_pid, SIGCONT);
    }
    flight.Step();
  });
  const auto figures = nlohmann::json::parse(Tool("verify --json " + file).out);
  EXPECT_EQ(figures["mismatches"], 0);
  EXPECT_LT(figures["flown_ticks"], figures["ticks"]);
}

TEST_F(Replay, WhyAnswersForAnyShipThoughNobodyAsked) {
  const std::string file = RecordKill();
  const auto why = [&](const std::string& flags) { return Tool("why " + file + " " + flags); };
  EXPECT_THAT(why("--ship 1 --at 0.1").out,
              AllOf(HasSubstr("ship 1 (Hunter)"), HasSubstr("because it was ordered to attack"),
                    HasSubstr("Its target is ship 2"),
                    HasSubstr("holds fire, because the nose is not on the target")));
  EXPECT_THAT(why("--ship 2 --at 1").out,
              AllOf(HasSubstr("The host flies it"), HasSubstr("(50.0, 20.0, 100.0)")));
  EXPECT_THAT(why("--ship 2 --at 11").out, HasSubstr("was destroyed at"));
  EXPECT_THAT(why("--ship 7 --at 1").err, HasSubstr("no ship with id 7"));
  EXPECT_THAT(why("--ship 1 --at 99").err, HasSubstr("outside the recording"));
  EXPECT_EQ(why("--ship 1 --at 99").status, 2);
}

TEST_F(Replay, AcmiHasTheFlightAndKeepsNamesAsText) {
  const Output output = Tool("acmi -o - " + RecordKill("a,Color=Red\n-1\\"));
  EXPECT_THAT(output.out, StartsWith("FileType=text/acmi/tacview\nFileVersion=2.2\n"));
  EXPECT_THAT(output.out, HasSubstr("Pilot=a\\,Color=Red -1\u29F5,Coalition=Team 1"));
  EXPECT_THAT(output.out, HasSubstr("|0.0|50.00|100.00|0.0,")) << "ship 2 is to the north-east";
  EXPECT_THAT(output.out, AllOf(HasSubstr("0,Event=Destroyed|2|\n-2\n"),
                                HasSubstr("Projectile+Bullet"), Not(HasSubstr("\n-1\n"))));
}

TEST_F(Replay, AFileCutAnywhereOpensUpToItsLastWholeTick) {
  const std::string bytes = ReadFile(RecordKill());
  int last_ticks = 0;
  for (const size_t size : {bytes.size() / 3, bytes.size() / 2, bytes.size() - 30}) {
    const Output output = Tool("verify --json " + dir.Write("cut", bytes.substr(0, size)));
    EXPECT_EQ(output.status, 0);
    EXPECT_THAT(output.err, HasSubstr("cut off"));
    const int ticks = nlohmann::json::parse(output.out)["ticks"];
    EXPECT_GT(ticks, std::exchange(last_ticks, ticks));
  }
  EXPECT_EQ(Tool("html " + dir / "cut").out, dir / "cut.html\n");
}

TEST_F(Replay, AKilledServerLeavesAUsableRecording) {
  hosts::PrivateServer server({"--record-dir", dir.path()});
  Flight flight({.address = server.address()});
  flight.Add(1);
  flight.Fly(1);
  const std::string verify = "verify --json " + dir / flight.pilots().recording();
  for (int i = 0; i < 200 && Tool(verify).out.find("\"ticks\":60") == std::string::npos; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  kill(server.pid(), SIGKILL);
  server.Stop();
  EXPECT_THAT(Tool(verify).out, AllOf(HasSubstr("\"ticks\":60"), HasSubstr("\"whole\":false")));
}

TEST_F(Replay, NamesWhatIsWrongWithAFile) {
  std::string bytes = ReadFile(RecordKill());
  std::string newer = bytes;
  newer[8] = 3;
  bytes[bytes.size() - 2] ^= 0x55;
  for (const auto& [file, words] : std::vector<std::pair<std::string, std::string>>{
           {dir / "none", "does not exist"},
           {dir.Write("empty", ""), "is empty"},
           {dir.Write("foreign", "v 0 0 0\nv 1 1 1\n"), "not a Sortie recording"},
           {dir.Write("newer", newer), "use a newer sortie-replay"},
           {dir.Write("damaged", bytes), "damaged"}}) {
    const Output output = Tool("verify " + file);
    EXPECT_EQ(output.status, 2) << file;
    EXPECT_THAT(output.err, HasSubstr(words));
  }
}

TEST_F(Replay, TheArenaRecordsEachRunAndLeavesNothingElse) {
  EXPECT_EQ(RunProgram("sortie-arena", "duel --runs 2 --seconds 2 --record " + dir / "duel.sortie")
                .status,
            0);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 2);
  for (const char* name : {"duel.sortie", "duel-2.sortie"}) {
    EXPECT_THAT(Tool("verify --json " + dir / name).out,
                AllOf(HasSubstr("\"ticks\":121"), HasSubstr("\"whole\":true")));
  }
  EXPECT_THAT(RunProgram("sortie-arena", "duel --record " + dir / "no/such.sortie").err,
              HasSubstr("cannot record to"));
}

TEST_F(Replay, TheHostIsToldWhenTheSizeCapStopsItsRecording) {
  dir.Write("old.sortie", std::string(950'000, 'x'));
  hosts::PrivateServer server({"--record-dir", dir.path(), "--record-max-mb", "1"});
  Flight flight({.address = server.address()});
  flight.Add(1);
  flight.pilots().GiveOrder(1, Patrol{{{0, 0, 100}, {0, 100, 0}}});
  ASSERT_TRUE(flight.FlyUntil([&] { return !flight.problems.empty(); }, 3000));
  EXPECT_EQ(flight.problems[0].code, Problem::Code::kRecordingStopped);
  flight.Fly(1);
  EXPECT_EQ(flight.problems.size(), 1);
  const std::string file = dir / flight.pilots().recording();
  EXPECT_LE(std::filesystem::file_size(file), 50'000);
  EXPECT_THAT(Tool("verify " + file).err, HasSubstr("size cap"));
}

}  // namespace
}  // namespace sortie::testing
