// A server as its operator and its hosts see it, through the SDK.
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <deque>
#include <future>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "server/clock.h"
#include "server/grpc/health.h"
#include "server/grpc/server.h"
#include "tests/support/servers.h"
#include "tests/support/swarm.h"

namespace sortie::testing {
namespace {

using hosts::PrivateServer;
using server::CheckHealth;
using server::Clock;
using ::testing::HasSubstr;
using namespace std::chrono_literals;

constexpr const char* kAnyPort = "127.0.0.1:0";
// Hooks pick out the worlds whose clock is past this.
constexpr double kMarkedS = 1000;

std::unique_ptr<server::Server> Start(server::ServerOptions options) {
  options.listen = kAnyPort;
  return server::Server::Start(options).value();
}

Status FirstStep(const Options& options) { return Swarm(options).Step(); }

// Security

struct Certificate {
  explicit Certificate(const TempDir& dir, const std::string& name)
      : cert(dir / (name + ".crt")), key(dir / (name + ".key")) {
    const Output made = RunProgram(
        "openssl", absl::StrCat("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes "
                                "-subj /CN=test -addext subjectAltName=DNS:localhost -keyout ",
                                key, " -out ", cert));
    EXPECT_EQ(made.status, 0) << made.err;
  }

  std::string cert;
  std::string key;
};

TEST(Security, TlsLetsInOnlyHostsThatTrustTheCertificateUnderItsName) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const Certificate theirs(dir, "theirs");
  const auto server =
      Start({.health_listen = kAnyPort, .tls_cert_file = ours.cert, .tls_key_file = ours.key});
  const std::string& number = server->address();
  const std::string name = "localhost" + number.substr(number.find(':'));
  const auto connect = [](const std::string& address, const std::optional<Tls>& tls) {
    return FirstStep({.address = address, .tls = tls, .give_up_after = 0ms});
  };
  EXPECT_EQ(connect(name, Tls{ReadFile(ours.cert)}).message, "");
  EXPECT_EQ(connect(number, Tls{ReadFile(ours.cert), "localhost"}).message, "");
  EXPECT_FALSE(connect(number, Tls{ReadFile(ours.cert)}).ok());
  EXPECT_FALSE(connect(name, Tls{ReadFile(theirs.cert)}).ok());
  EXPECT_FALSE(connect(name, std::nullopt).ok());

  EXPECT_EQ(RunProgram("sortie-server", "--check-health " + number).status, 0);
  EXPECT_EQ(RunProgram("sortie-server", "--check-health " + server->health_address()).status, 0);
  EXPECT_THAT(connect(server->health_address(), std::nullopt).message, HasSubstr("refused"));
}

TEST(Security, ARenewedCertificateIsTakenUpOnlyOnceItsKeyHasCome) {
  const TempDir dir;
  const Certificate old(dir, "old");
  const Certificate renewed(dir, "new");
  const auto server = Start({.tls_cert_file = dir.Write("crt", ReadFile(old.cert)),
                             .tls_key_file = dir.Write("key", ReadFile(old.key))});
  const auto is_served = [&](const Certificate& trusted) {
    return FirstStep({.address = server->address(),
                      .tls = Tls{ReadFile(trusted.cert), "localhost"},
                      .give_up_after = 0ms})
        .ok();
  };
  dir.Write("crt", ReadFile(renewed.cert));
  std::this_thread::sleep_for(2500ms);
  EXPECT_TRUE(is_served(old));
  dir.Write("key", ReadFile(renewed.key));
  for (int wait = 0; wait < 200 && !is_served(renewed); ++wait) std::this_thread::sleep_for(100ms);
  EXPECT_TRUE(is_served(renewed));
}

TEST(Security, AHostProgramTakesATokenAndAnAuthority) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const std::string tokens = dir.Write("tokens", "first\n");
  const PrivateServer server(
      {"--tls-cert", ours.cert, "--tls-key", ours.key, "--token-file", tokens});
  const std::string duel =
      absl::StrCat("duel --seconds 1 --tls-ca ", ours.cert, " --server localhost",
                   server.address().substr(server.address().find(':')));
  EXPECT_EQ(RunProgram("sortie-arena", duel + " --token-file " + tokens).status, 0);
  EXPECT_THAT(RunProgram("sortie-arena", duel).err, HasSubstr("token is missing or wrong"));
}

TEST(Security, TokensAreCheckedAndCanBeRotated) {
  const TempDir dir;
  const PrivateServer server({"--token-file", dir.Write("tokens", "first\r\n\n second \n")});
  const auto admits = [&](const std::string& token) {
    return FirstStep({.address = server.address(), .token = token}).ok();
  };
  for (const char* token : {"first", "second"}) EXPECT_TRUE(admits(token)) << token;
  for (const char* token : {"", "firs", "first1", "FIRST"}) EXPECT_FALSE(admits(token)) << token;
  EXPECT_TRUE(CheckHealth(server.address()).ok()) << "without a token";

  Swarm flying({.address = server.address(), .token = "first"});
  ASSERT_TRUE(flying.Step().ok());
  dir.Write("tokens", "third\n");
  EXPECT_TRUE(Eventually([&] { return admits("third"); }));
  EXPECT_FALSE(admits("first"));
  EXPECT_TRUE(flying.Step().ok());

  dir.Write("tokens", "");
  kill(server.pid(), SIGHUP);
  std::this_thread::sleep_for(200ms);
  EXPECT_FALSE(admits(""));
  Swarm renewed({.address = server.address(), .token = "first"});
  renewed.world.SetToken("third");
  EXPECT_EQ(renewed.Step().message, "");
}

TEST(Security, BadFlagsAreRefusedWithTheRemedy) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const Certificate theirs(dir, "theirs");
  const PrivateServer other({"--metrics-listen", kAnyPort});
  const std::string local = "--listen 127.0.0.1:0 ";
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      // An address kept for documentation, which no machine has.
      {"--listen 192.0.2.1:0", "--allow-unauthenticated"},
      {local + "--token-file " + dir / "nowhere", "not a file that can be read"},
      {local + "--token-file " + dir.Write("blank", "\n"), "holds no token"},
      {local + "--token-file " + dir.Write("spaced", "a\nb c\n"), "line 2"},
      {local + "--token-file ''", "--token-file"},
      {local + "--tls-cert " + ours.cert, "--tls-key"},
      {local + "--tls-cert " + ours.key + " --tls-key " + ours.key, "not a PEM certificate"},
      {local + "--tls-cert " + ours.cert + " --tls-key " + theirs.key, "own key"},
      {local + "--metrics-listen " + other.metrics_address(), "with --metrics-listen"},
      {local + "--health-listen " + other.address(), "with --health-listen"},
      {local + "--max-idle-s nan", "--max-idle-s"},
      {local + "--max-ships -1", "--max-ships"},
      {local + "--max-memory-mb 1", "no room"},
      {"--check-health " + DeadAddress(), "no health report"}};
  for (const auto& [arguments, words] : mistakes) {
    const Output output = RunProgram("timeout 20 sortie-server", arguments);
    EXPECT_THAT(output.status, ::testing::AnyOf(1, 2)) << arguments;
    EXPECT_THAT(output.err, HasSubstr(words)) << arguments;
  }
}

// Metrics and logs

TEST(Monitoring, MetricsCountWhatWasFlown) {
  const PrivateServer server({"--metrics-listen", kAnyPort, "--threads", "3"});
  Swarm swarm({.address = server.address()}, 7);
  for (int tick = 0; tick < 10; ++tick) ASSERT_TRUE(swarm.Step().ok());
  EXPECT_FALSE(FirstStep({.address = server.address(), .fallback_after_s = -1}).ok());
  std::map<std::string, double> metrics;
  ASSERT_TRUE(Eventually(
      [&] { return (metrics = Scrape(server.metrics_address()))["sortie_worlds"] == 1; }));
  EXPECT_EQ(metrics.at("sortie_pilots"), 7);
  EXPECT_EQ(metrics.at("sortie_ticks_total"), 10);
  EXPECT_EQ(metrics.at("sortie_pilot_ticks_total"), 70);
  EXPECT_EQ(metrics.at("sortie_ticks_skipped_total"), 0);
  EXPECT_EQ(metrics.at("sortie_tick_seconds_bucket{le=\"+Inf\"}"), 10);
  EXPECT_EQ(metrics.at("sortie_worker_threads"), 3);
  EXPECT_EQ(metrics.at("sortie_overloaded_worlds"), 0);
  EXPECT_EQ(metrics.at("sortie_streams_ended_total{status=\"INVALID_ARGUMENT\"}"), 1);
  EXPECT_GT(metrics.at("sortie_worker_busy_seconds_total"), 0);
  EXPECT_GT(metrics.at("process_cpu_seconds_total"), 0);
  EXPECT_GT(metrics.at("process_resident_memory_bytes"), 1e6);
  EXPECT_GT(metrics.at("sortie_peak_resident_memory_bytes"), 1e6);
}

TEST(Monitoring, EachLineOfAJsonLogIsAnObject) {
  const TempDir dir;
  const std::string address = DeadAddress();
  auto logged = std::async(std::launch::async, [&] {
    return RunProgram("sh", absl::StrCat("-c 'echo $$ >", dir / "pid",
                                         "; exec timeout 100 sortie-server --log-format json "
                                         "--listen ",
                                         address, "'"));
  });
  EXPECT_FALSE(FirstStep({.address = address, .fallback_after_s = -1}).ok());
  kill(std::stoi(ReadFile(dir / "pid")), SIGINT);
  std::map<std::string, nlohmann::json> entries;
  const std::string log = logged.get().err;
  for (const absl::string_view line : absl::StrSplit(log, '\n', absl::SkipEmpty())) {
    const auto entry = nlohmann::json::parse(line.begin(), line.end());
    EXPECT_THAT(entry["time"].get<std::string>(), ::testing::MatchesRegex("[-0-9]+T[:.0-9]+Z"));
    entries[entry["message"]] = entry;
  }
  EXPECT_EQ(entries["started"]["address"], address);
  EXPECT_EQ(entries["world ended"]["level"], "warning");
  EXPECT_EQ(entries["world ended"]["world"], 1);
  EXPECT_EQ(entries["world ended"]["status"], "INVALID_ARGUMENT");

  const Output failed =
      RunProgram("sortie-server", "--log-format json --listen 127.0.0.1:0 --token-file '\"\n\xFF'");
  EXPECT_THAT(nlohmann::json::parse(failed.err)["reason"].get<std::string>(), HasSubstr("\"\n"));
}

// Draining

TEST(Monitoring, ALogThatNobodyReadsHoldsUpNeitherWorldsNorTheEnd) {
  const TempDir dir;
  ASSERT_EQ(mkfifo((dir / "log").c_str(), 0600), 0);
  const int log = open((dir / "log").c_str(), O_RDWR | O_NONBLOCK);
  while (write(log, "full", 4) > 0) continue;
  // The server inherits this process's standard error.
  const int blocking = open((dir / "log").c_str(), O_WRONLY);
  const int usual = dup(STDERR_FILENO);
  dup2(blocking, STDERR_FILENO);
  PrivateServer server({"--log-level", "info"});
  dup2(usual, STDERR_FILENO);
  for (int world = 0; world < 3; ++world)
    EXPECT_EQ(FirstStep({.address = server.address()}).message, "");
  EXPECT_EQ(server.Stop(SIGTERM), 0);
  for (const int descriptor : {log, blocking, usual}) close(descriptor);
}

TEST(Draining, FailsReadinessAndRefusesNewWorldsButFliesTheOld) {
  const auto server = Start({.health_listen = kAnyPort});
  Swarm swarm({.address = server->address()});
  ASSERT_TRUE(swarm.Step().ok());
  server->Drain();
  for (const std::string& address : {server->address(), server->health_address()}) {
    EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(address)));
    EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(address, "sortie.v1.PilotService")));
    EXPECT_TRUE(CheckHealth(address, "liveness").ok());
  }
  EXPECT_THAT(FirstStep({.address = server->address(), .give_up_after = 0ms}).message,
              HasSubstr("draining"));
  for (int tick = 0; tick < 100; ++tick) ASSERT_TRUE(swarm.Step().ok());
}

TEST(Draining, EndsWhenTheTimeIsUpOrAtASecondSignal) {
  for (const bool second_signal : {false, true}) {
    PrivateServer server({"--drain-s", second_signal ? "3000" : "0.5"});
    Swarm swarm({.address = server.address()});
    ASSERT_TRUE(swarm.Step().ok());
    const Clock::time_point began = Clock::now();
    kill(server.pid(), SIGTERM);
    ASSERT_TRUE(Eventually([&] { return !CheckHealth(server.address()).ok(); }));
    EXPECT_EQ(server.Stop(second_signal ? SIGTERM : 0), 0);
    EXPECT_TRUE(second_signal || Clock::now() - began >= 500ms);
  }
}

// Limits

TEST(Limits, EachEndsOnlyTheWorldThatPassesIt) {
  const PrivateServer server({"--max-ships", "5", "--max-triangles", "1000", "--max-pieces", "3",
                              "--max-definitions", "4", "--max-level-extent-m", "5000",
                              "--max-message-mb", "2", "--max-orders-per-ship", "2"});
  Swarm bystander({.address = server.address()}, 5);
  ASSERT_TRUE(bystander.Step().ok());
  const auto box = [](World& world, int number, double x) {
    world.AddBox(std::to_string(number), {{x, 0, -100}}, {10, 10, 10});
  };
  struct Case {
    const char* words;
    int times;  // The last passes the limit.
    std::function<void(World&, int)> grow;
  };
  const std::vector<Case> cases = {
      {"more than 5 ships", 5,
       [](World& w, int i) {
         w.Spawn({ShipId(1 + i), "drone"});
       }},
      {"more than 1000 triangles", 2, [](World& w, int i) { AddGround(w, 20, absl::StrCat(i)); }},
      {"more than 3 pieces", 4, [&](World& w, int i) { box(w, i, 0); }},
      {"more than 4 vehicle", 4,
       [](World& w, int i) {
         w.DefineVehicle(absl::StrCat(i), "hull { length_m: 1 width_m: 1 height_m: 1 }");
       }},
      {"6010 m across", 3, [&](World& w, int i) { box(w, i, 3000 * i); }},
      {"6010 m across", 3,
       [&](World& w, int i) {
         if (i == 0) box(w, 0, 0), box(w, 1, 0);
         w.MovePiece("1", {{3000.0 * i, 0, -100}});
       }},
      {"larger than max", 1, [](World& w, int) {
         for (int i = 0; i < 40'000; ++i) w.ReportShot(0, {1, 2, 3}, {4, 5, 6});
       }}};
  for (const Case& limit : cases) {
    Swarm swarm({.address = server.address()});
    for (int i = 0; i < limit.times; ++i) {
      ASSERT_EQ(swarm.Step().message, "") << limit.words;
      limit.grow(swarm.world, i);
    }
    const Status status = swarm.Step();
    EXPECT_EQ(status.code, Status::Code::kFailed) << limit.words;
    EXPECT_THAT(status.message, HasSubstr(limit.words));
  }

  // A level may travel any distance.
  for (int i = 0; i < 10; ++i) {
    box(bystander.world, i % 2, 3000 * i);
    ASSERT_EQ(bystander.Step().message, "");
  }
  for (int i = 0; i < 2; ++i) bystander.world.AppendOrder(0, Hold{});
  ASSERT_TRUE(bystander.Step().ok());
  EXPECT_THAT(bystander.world.TakeEvents(),
              ::testing::Contains(::testing::Field(&Event::outcome, Outcome::kRefused)));
}

TEST(Limits, AnIdleWorldIsEndedAndComesBackByItself) {
  const auto server = Start({.limits = {.max_idle_s = 0.3}});
  Swarm swarm({.address = server->address()}, 3, 100);
  ASSERT_TRUE(swarm.Step().ok());
  ASSERT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  EXPECT_TRUE(swarm.Arrives());
}

TEST(Limits, KeepaliveFindsAHostThatHasStoppedAnswering) {
  const auto server = Start({.keepalive_s = 0.5});
  const TempDir dir;
  auto host = std::async(std::launch::async, [&] {
    return RunProgram("sh", absl::StrCat("-c 'echo $$ >", dir / "pid",
                                         "; exec sortie-arena battle --seconds 600 --server ",
                                         server->address(), "'"));
  });
  ASSERT_TRUE(Eventually([&] { return server->TakeCensus().pilots > 0; }));
  const pid_t pid = std::stoi(ReadFile(dir / "pid"));
  kill(pid, SIGSTOP);
  EXPECT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  kill(pid, SIGKILL);
}

TEST(Limits, MemoryEndsTheWorldThatGrowsTurnsNewOnesAwayAndComesBack) {
  const PrivateServer server({"--max-memory-mb", "200", "--metrics-listen", kAnyPort});
  const auto metric = [&](const char* name) { return Scrape(server.metrics_address()).at(name); };
  Swarm bystander({.address = server.address()});
  ASSERT_TRUE(bystander.Step().ok());
  const double empty_bytes = metric("process_resident_memory_bytes");
  // A world's memory is given back some time after its host hears of the end.
  const auto emptied = [&] {
    return metric("sortie_worlds") == 1 &&
           metric("process_resident_memory_bytes") < empty_bytes + 40e6;
  };

  Swarm glutton({.address = server.address()});
  ASSERT_TRUE(AddGround(glutton.world, 1200).ok());
  EXPECT_THAT(glutton.Step().message, HasSubstr("more memory than this server's limit of 200 MB"));
  ASSERT_TRUE(Eventually(emptied, 200ms));

  std::deque<Swarm> crowd;
  Status status;
  while (status.ok() && crowd.size() < 200) {
    Swarm& added = crowd.emplace_back(Options{.address = server.address(), .give_up_after = 0ms});
    ASSERT_TRUE(AddGround(added.world, 200).ok());
    status = added.Step();
  }
  EXPECT_THAT(status.message, HasSubstr("near its memory limit"));
  EXPECT_GT(crowd.size(), 5);
  EXPECT_LT(metric("sortie_peak_resident_memory_bytes"), 200e6);
  EXPECT_TRUE(bystander.Step().ok());
  EXPECT_EQ(metric("sortie_worlds"), crowd.size()) << "all but the last, and the bystander";

  crowd.clear();
  EXPECT_TRUE(Eventually(emptied, 200ms));
  EXPECT_TRUE(FirstStep({.address = server.address()}).ok());
}

TEST(Limits, MemoryThatGrowsInSmallStepsEndsItsWorldToo) {
  const PrivateServer server({"--max-memory-mb", "100"});
  Swarm bystander({.address = server.address()});
  Swarm creeper({.address = server.address(), .give_up_after = 0ms});
  ASSERT_TRUE(bystander.Step().ok());
  Status status;
  for (int shape = 0; shape < 5000 && status.ok(); ++shape) {
    ASSERT_TRUE(AddGround(creeper.world, 35, std::to_string(shape)).ok());
    status = creeper.Step();
  }
  EXPECT_THAT(status.message, HasSubstr("memory"));
  EXPECT_EQ(bystander.Step().message, "");
}

// Isolation

TEST(Isolation, OthersKeepTickingOnOneThreadWhileTwoFiftyMegabyteLevelsLoad) {
  const PrivateServer server({"--threads", "1"});
  Swarm small({.address = server.address()});
  ASSERT_TRUE(small.Step().ok());
  std::deque<Swarm> huge;
  for (int i = 0; i < 2; ++i) {
    Swarm& added = huge.emplace_back(Options{.address = server.address(), .silence_timeout = 60s});
    ASSERT_TRUE(AddGround(added.world, 1200).ok());
  }
  const Clock::time_point began = Clock::now();
  auto first = std::async(std::launch::async, [&] { return huge[0].Step(); });
  auto both =
      std::async(std::launch::async, [&] { return huge[1].Step().ok() && first.get().ok(); });
  Clock::duration longest{};
  while (both.wait_for(5ms) != std::future_status::ready) {
    const Clock::time_point sent = Clock::now();
    ASSERT_TRUE(small.Step().ok());
    longest = std::max(longest, Clock::now() - sent);
  }
  EXPECT_TRUE(both.get());
  const double load_s = server::Seconds(Clock::now() - began);
  RecordProperty("longest_tick_s", std::to_string(server::Seconds(longest)));
  RecordProperty("load_s", std::to_string(load_s));
  EXPECT_LT(server::Seconds(longest), load_s / 5);
}

TEST(Isolation, StuckWorldsHoldUpNoOtherAndFailTheHealthCheckOnceTheyAreAsManyAsTheThreads) {
  std::atomic<bool> released = false;
  std::atomic<int> stuck = 0;
  const auto server = Start(
      {.threads = 2, .wedged_after_s = 0.5, .before_request = [&](const v1::FlyRequest& request) {
         if (request.tick().time_s() < kMarkedS) return;
         ++stuck;
         while (!released) std::this_thread::sleep_for(5ms);
       }});
  std::deque<Swarm> swarms;
  const auto add_stuck_world = [&] {
    Swarm& swarm = swarms.emplace_back(Options{.address = server->address()});
    EXPECT_TRUE(swarm.Step().ok());
    swarm.time_s = kMarkedS;
    EXPECT_TRUE(Eventually([&] { return swarm.Post().ok() && stuck == std::ssize(swarms); }));
  };
  add_stuck_world();
  std::this_thread::sleep_for(800ms);
  EXPECT_TRUE(CheckHealth(server->address(), "liveness").ok());

  for (int i = 0; i < 3; ++i) add_stuck_world();
  EXPECT_TRUE(Swarm({.address = server->address()}, 10, 50).Arrives());
  EXPECT_TRUE(Eventually([&] { return !CheckHealth(server->address(), "liveness").ok(); }));
  EXPECT_TRUE(absl::IsFailedPrecondition(CheckHealth(server->address())));
  released = true;
  EXPECT_TRUE(Eventually([&] { return CheckHealth(server->address()).ok(); }));
}

TEST(Isolation, AnExceptionOfAnyTypeEndsOnlyItsOwnWorld) {
  const auto server = Start({.threads = 1, .before_request = [](const v1::FlyRequest& request) {
                               const double time_s = request.tick().time_s();
                               if (time_s > 3 * kMarkedS) throw 42;
                               if (time_s > 2 * kMarkedS) throw std::bad_alloc();
                               if (time_s > kMarkedS) throw std::logic_error("a slip");
                             }});
  Swarm bystander({.address = server->address(), .give_up_after = 0ms});
  double time_s = 0;
  for (const char* words : {"a slip", "bad_alloc", "unknown type"}) {
    ASSERT_TRUE(bystander.Step().ok());
    Swarm swarm({.address = server->address(), .give_up_after = 0ms});
    swarm.time_s = time_s += kMarkedS;
    EXPECT_THAT(swarm.Step().message, HasSubstr(words));
  }
  EXPECT_TRUE(bystander.Step().ok());
}

// Overload

TEST(Overload, AtTwiceWhatItCanHoldWorldsThinkLessFlyOnAndRecover) {
  constexpr int kWorlds = 4;
  constexpr int kShips = 1000;
  const auto server = Start({.threads = 1});
  std::deque<Swarm> swarms;
  for (int i = 0; i < kWorlds; ++i)
    ASSERT_TRUE(swarms.emplace_back(Options{.address = server->address()}, kShips).Step().ok());
  Swarm waiting({.address = server->address()}, 10);

  // The quickest of several rounds, since a busy machine only makes them slower.
  double round_s = 1e9;
  for (int round = 0; round < 20; ++round) {
    const double before_s = server->TakeCensus().worker_busy_s;
    for (Swarm& swarm : swarms) ASSERT_TRUE(swarm.Step().ok());
    round_s = std::min(round_s, server->TakeCensus().worker_busy_s - before_s);
  }

  std::atomic<bool> loading = true;
  auto waited = std::async(std::launch::async, [&] {
    bool untouched = true;
    while (loading) untouched &= waiting.Step().ok() && waiting.world.thinking_share() == 1;
    return untouched;
  });
  size_t most_queued_bytes = 0;
  Clock::time_point due = Clock::now();
  const auto post_until = [&](double period_s, auto done) {
    return Eventually(
        [&] {
          std::this_thread::sleep_until(due);
          due = std::max(due + server::Span(period_s), Clock::now());
          for (Swarm& swarm : swarms) EXPECT_TRUE(swarm.Post().ok());
          most_queued_bytes = std::max(most_queued_bytes, server->TakeCensus().queued_bytes);
          return std::ranges::all_of(swarms, done);
        },
        0ms);
  };
  EXPECT_TRUE(post_until(round_s / 2, [](Swarm& swarm) {
    return swarm.WasTold(Problem::Code::kOverloaded) && swarm.world.thinking_share() < 1;
  }));
  EXPECT_GT(server->TakeCensus().overloaded_worlds, 0);
  const double until_s = swarms[0].time_s + 300 * Swarm::kTickS;
  EXPECT_TRUE(post_until(
      round_s / 2, [&](const Swarm& swarm) { return swarm.time_s > until_s && swarm.IsFlown(); }));
  EXPECT_TRUE(CheckHealth(server->address()).ok());
  EXPECT_LT(most_queued_bytes, kWorlds * 17 * kShips * 200) << "17 ticks each";
  loading = false;
  EXPECT_TRUE(waited.get());

  EXPECT_TRUE(post_until(10 * round_s,
                         [](const Swarm& swarm) { return swarm.world.thinking_share() == 1; }));
}

TEST(Overload, ARecordingOfItReplaysBitForBit) {
  const TempDir dir;
  auto server =
      Start({.recorder = {.directory = dir.path()},
             .before_request = [](const v1::FlyRequest&) { std::this_thread::sleep_for(4ms); }});
  Swarm swarm({.address = server->address()}, 10, 100);
  ASSERT_TRUE(
      Eventually([&] { return swarm.Post().ok() && swarm.world.thinking_share() < 0.3; }, 2ms));
  server->Drain();
  for (int tick = 0; tick < 60; ++tick) ASSERT_TRUE(swarm.Step().ok());
  server.reset();
  const Output output = RunProgram("sortie-replay", "verify " + dir / swarm.world.recording());
  EXPECT_EQ(output.status, 0) << output.out << output.err;
}

}  // namespace
}  // namespace sortie::testing
