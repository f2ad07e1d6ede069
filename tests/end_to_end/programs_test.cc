#include <gmock/gmock.h>
#include <sys/wait.h>

#include <nlohmann/json.hpp>

#include "tests/support/servers.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

nlohmann::json Arena(const std::string& arguments) {
  const Output output = RunProgram("sortie-arena", arguments + " --json");
  EXPECT_EQ(output.status, 0);
  EXPECT_EQ(output.err, "");
  return nlohmann::json::parse(output.out);
}

TEST(Programs, DuelsAreDecidedAndRepeatable) {
  const nlohmann::json figures = Arena("duel --runs 4 --seconds 90 --seed 11");
  EXPECT_EQ(figures["runs"], 4);
  EXPECT_EQ(figures["decided"], 4);
  EXPECT_EQ(figures["wins"][0].get<int>() + figures["wins"][1].get<int>(), 4);
  EXPECT_GE(figures["hits"], 200);
  EXPECT_GE(figures["shots"], figures["hits"]);
  EXPECT_EQ(figures["friendly_hits"], 0);
  EXPECT_GT(figures["mean_speed_mps"], 14);
  EXPECT_LT(figures["wall_hits_per_ship_minute"], 1);
  EXPECT_EQ(Arena("duel --runs 4 --seconds 90 --seed 11 --server " + SharedServer()), figures);
}

TEST(Programs, ARaceUnderDelayReachesItsGoals) {
  const nlohmann::json figures =
      Arena("race --ships 6 --seconds 60 --hz 20 --delay-ms 100 --thrust-scale 0.8 --axes unity");
  EXPECT_NEAR(figures["ship_minutes"], 6, 1e-6);
  EXPECT_GT(figures["arrived"], 12);
  EXPECT_EQ(figures["timed_out"], 0);
  EXPECT_LT(figures["stalled_share"], 0.05);
}

TEST(Programs, DrawnMultirotorsRaceAndLandOnADeck) {
  const nlohmann::json race = Arena("race --vehicle multirotor --ships 2 --seconds 60 --runs 4");
  EXPECT_GT(race["arrived"], 10);
  EXPECT_EQ(race["wall_hits_per_ship_minute"], 0);
  EXPECT_GT(race["stick_reversals_per_s"], 0.2);
  EXPECT_LT(race["stick_reversals_per_s"], 2);
  EXPECT_EQ(Arena("docking --vehicle multirotor --runs 6")["docked"], 6);
}

TEST(Programs, GunnersOnAnotherFlightModelHitAWeavingTarget) {
  const nlohmann::json figures = Arena("gunnery --seconds 20 --model curved --seed 3");
  EXPECT_THAT(figures["model"], HasSubstr("dead zone"));
  EXPECT_GT(figures["hits_per_gunner_minute"], 150);
  EXPECT_EQ(figures["problems"], 0);
}

TEST(Programs, ShipsDockOnACarrierAndOnARollingStation) {
  const nlohmann::json figures = Arena("docking --runs 4 --seed 7 --axes unreal");
  EXPECT_EQ(figures["docked"], 4);
  EXPECT_EQ(figures["problems"], 0);
}

TEST(Programs, GatesAreRacedAndKeptToATimetable) {
  const nlohmann::json race = Arena("gates --runs 2 --seed 7");
  EXPECT_EQ(race["missed"], 0);
  EXPECT_GT(race["time_s"], race["point_mass_s"]);
  EXPECT_LT(race["time_s"], 1.15 * race["point_mass_s"].get<double>());
  const nlohmann::json timed = Arena("gates --timed --runs 2 --seed 7");
  EXPECT_EQ(timed["missed"], 0);
  EXPECT_LT(timed["worst_timing_s"], 0.25);
}

TEST(Programs, AFleetLaunchesFightsAndComesHome) {
  const nlohmann::json figures = Arena("carrier --runs 2 --seconds 100 --hz 30 --seed 7");
  EXPECT_GE(figures["launches"], 36);
  for (const char* count : {"dockings", "turrets_destroyed", "torpedoes_shot_down"})
    EXPECT_GT(figures[count], 0) << count;
  EXPECT_LE(figures["ship_collisions"], 1);
  EXPECT_EQ(figures["problems"], 0);
}

TEST(Programs, ABattlePrintsATable) {
  const Output output = RunProgram("sortie-arena", "battle --ships 2 --seconds 5 --skill easy,ace");
  EXPECT_EQ(output.status, 0);
  EXPECT_THAT(output.out, HasSubstr("wall hits per ship minute"));
}

TEST(Programs, TheArenaNamesTheCauseOfBadInput) {
  const TempDir dir;
  const std::string dead = DeadAddress();
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "duel, battle, race"},
      {"duel --sconds 5", "--sconds"},
      {"duel --hz nan", "--hz"},
      {"duel --seed -1", "--seed"},
      {"battle --ships 0", "--ships"},
      {"duel --axes sideways", "sideways"},
      {"duel --model dampd", "damped"},
      {"duel --model damped --vehicle fighter", "--model"},
      {"duel --skill hrad", "hrad"},
      {"duel --skill " + dir.Write("d.txt", "think_hz: 8\nmobillity: 1"), "line 2"},
      {"duel --ceiling -5", "--ceiling"},
      {"duel --level " + dir / "nowhere.obj", "nowhere.obj: there is no such file"},
      {"duel --level " + dir.Write("bad.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"),
       "out of range"},
      {"duel --level " + dir.Write("tiny.obj", "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"), "--scale"},
      {"duel --server " + dead, "cannot reach the server at " + dead}};
  for (const auto& [arguments, words] : mistakes) {
    const Output output = RunProgram("sortie-arena", arguments);
    EXPECT_GT(output.status, 0) << arguments;
    EXPECT_EQ(output.out, "");
    EXPECT_THAT(output.err, HasSubstr(words)) << arguments;
  }
}

TEST(Programs, ASecondServerOnTheSamePortExitsNamingIt) {
  const Output output = RunProgram("timeout 20 sortie-server", "--listen " + SharedServer());
  EXPECT_EQ(output.status, 1);
  EXPECT_THAT(output.err, HasSubstr(SharedServer()));
  EXPECT_THAT(RunProgram("sortie-server", "--listen 7678").err, HasSubstr("HOST:PORT"));
}

TEST(Programs, TheServerExitsCleanlyOnSigterm) {
  const int status = hosts::PrivateServer().Stop(SIGTERM);
  EXPECT_TRUE(WIFEXITED(status) && WEXITSTATUS(status) == 0);
}

TEST(Programs, TheHostInTheReadmeIsTheOneThatIsCompiledAndItFlies) {
  EXPECT_THAT(ReadFile(SORTIE_SOURCE_DIR "/README.md"),
              HasSubstr(ReadFile(SORTIE_SOURCE_DIR "/examples/minimal_host.cc")));
  const Output output = RunProgram(SORTIE_BIN_DIR "/../tests/minimal_host", SharedServer());
  EXPECT_EQ(output.out, "arrived\n");
  EXPECT_EQ(output.err, "");
}

// The bandits win now and then, so it counts over four runs.
TEST(Programs, TheExampleMissionIsFlownFromParkingToParking) {
  const nlohmann::json figures =
      Arena("mission " SORTIE_SOURCE_DIR
            "/examples/convoy_strike.json --hz 30 --seed 3 --runs 4 --skill ace,easy");
  const nlohmann::json& hawks = figures["flights"]["Hawk"];
  EXPECT_EQ(hawks["took_off"], 16);
  EXPECT_GE(figures["radio_calls"]["direct_to_target"], 8);
  EXPECT_GE(hawks["ground_targets_destroyed"], 24);
  EXPECT_GE(figures["lost"], 4);
  EXPECT_GE(hawks["parked"], 4);
  // One that was abandoned may still be gliding, or already lost.
  EXPECT_GE(hawks["parked"].get<int>() + hawks["lost"].get<int>() + hawks["bailed_out"].get<int>(),
            16);
  EXPECT_EQ(figures["crashes"], 0);
}

TEST(Programs, AnAceBombsBetterThanABeginner) {
  const auto miss_m = [](const std::string& skill) {
    return Arena("mission " SORTIE_SOURCE_DIR
                 "/examples/bombing_range.json --hz 30 --runs 3 --skill " +
                 skill)["median_bomb_miss_m"]
        .get<double>();
  };
  const double ace_m = miss_m("ace");
  EXPECT_LT(ace_m, 20);
  EXPECT_GT(miss_m("easy"), 2 * ace_m);
}

}  // namespace
}  // namespace sortie::testing
