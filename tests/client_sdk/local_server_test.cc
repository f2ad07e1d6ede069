// A world whose address is local://.

#include <csignal>
#include <filesystem>
#include <fstream>

#include "tests/support/servers.h"
#include "tests/support/swarm.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

// A program that notes its process id, and then is the server.
struct NotedServer {
  NotedServer() {
    dir.Write("a server", "#!/bin/sh\necho $$ >" + dir / "pid" + "\nexec sortie-server \"$@\"\n");
    std::filesystem::permissions(dir / "a server", std::filesystem::perms::owner_all);
  }

  std::string address() const { return "local://" + dir / "a server"; }
  pid_t pid() const { return std::stoi(ReadFile(dir / "pid")); }

  TempDir dir;
};

bool IsRunning(pid_t pid) {
  std::string word;
  std::ifstream("/proc/" + std::to_string(pid) + "/stat") >> word >> word >> word;
  return !word.empty() && word != "Z";
}

TEST(LocalServer, FliesRecordsAndEndsWithItsWorld) {
  const NotedServer server;
  const std::string folder = server.dir / "--flights é";
  std::string recording;
  {
    Swarm swarm({.address = server.address(), .record_dir = folder}, 3, 100);
    EXPECT_TRUE(swarm.Arrives()) << swarm.world.connection().message;
    recording = swarm.world.recording();
  }
  EXPECT_TRUE(Eventually([&] { return !IsRunning(server.pid()); }));
  EXPECT_THAT(RunProgram("sortie-replay", "verify --json '" + folder + "/" + recording + "'").out,
              HasSubstr(R"("whole":true)"));
}

TEST(LocalServer, IsFoundOnThePath) {
  EXPECT_TRUE(Swarm({.address = "local://"}, 1, 50).Arrives());
}

TEST(LocalServer, IsReplacedWhenItIsKilledOrFrozen) {
  const NotedServer server;
  Swarm swarm({.address = server.address()}, 3, 200);
  for (const int signal : {SIGKILL, SIGSTOP}) {
    ASSERT_EQ(swarm.Step().message, "");
    const pid_t lost = server.pid();
    kill(lost, signal);
    ASSERT_TRUE(Eventually([&] { return swarm.Step().ok() && server.pid() != lost; }));
    if (signal == SIGSTOP) kill(lost, SIGCONT);
    EXPECT_TRUE(Eventually([&] { return !IsRunning(lost); }));
  }
  EXPECT_TRUE(swarm.Arrives());
  EXPECT_EQ(swarm.world.progress().breaks, 2);
}

TEST(LocalServer, EndsWithAGameThatIsKilled) {
  const NotedServer server;
  const std::string game =
      "sortie-arena battle --seconds 600 --server \"" + server.address() + "\"";
  RunProgram("sh", "-c '" + game + " & until [ -s " + server.dir / "pid" +
                       " ]; do sleep 0.05; done; sleep 0.5; kill -9 $!'");
  EXPECT_TRUE(Eventually([&] { return !IsRunning(server.pid()); }));
}

TEST(LocalServer, OneThatCannotStartEndsTheWorldWithTheCause) {
  const TempDir dir;
  for (const auto& [options, words] : std::vector<std::pair<Options, const char*>>{
           {{.address = "local://" + dir / "absent"}, "No such file"},
           {{.address = "local://" + dir.Write("plain", "")}, "Permission denied"},
           {{.address = "local://", .record_dir = dir / "plain"}, "record_dir"}}) {
    const Status status = Swarm(options).Step();
    EXPECT_EQ(status.code, Status::Code::kFailed);
    EXPECT_THAT(status.message, HasSubstr(words));
  }
}

TEST(LocalServer, LetsInNoOtherHost) {
  const Output output = RunProgram(
      "sh",
      "-c '(echo secret; sleep 2) | sortie-server --local | (read -r _ _ at; sortie-arena duel "
      "--server ws://$at)'");
  EXPECT_THAT(output.err, HasSubstr("token is missing or wrong"));
  EXPECT_THAT(RunProgram("sortie-server", "--local </dev/null").err, HasSubstr("first line"));
}

}  // namespace
}  // namespace sortie::testing
