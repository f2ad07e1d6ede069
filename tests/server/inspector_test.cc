// The inspector's side of a live view. tests/viewer/ has the page's.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "net/websocket.h"
#include "tests/server/serving.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

// A viewer that reads only when it is told to.
class Onlooker {
 public:
  explicit Onlooker(const server::Server& server,
                    const std::vector<std::pair<std::string, std::string>>& headers = {})
      : authority_(AuthorityOf(server)),
        socket_(
            loop_,
            {.address = "127.0.0.1",
             .port = static_cast<uint16_t>(std::stoi(authority_.substr(authority_.find(':') + 1))),
             .authority = authority_,
             .headers = headers},
            Done()) {
    Wait();
  }

  static std::string AuthorityOf(const server::Server& server) {
    const std::string url = server.addresses().inspector.substr(std::strlen("http://"));
    return url.substr(0, url.size() - 1);
  }

  int http_status() const { return socket_.http_status(); }

  void Send(const std::string& text) {
    socket_.Write({text, true}, Done());
    Wait();
  }

  // All that comes up to the message with these words in it, or until the connection ends.
  std::string ReadUntil(const std::string& words) {
    std::string all;
    for (bool is_found = false; !is_found;) {
      socket_.Read(SIZE_MAX, Done());
      if (!Wait()) break;
      all += socket_.message().bytes;
      is_found = socket_.message().bytes.find(words) != std::string::npos;
    }
    return all;
  }

 private:
  net::WebSocket::Done Done() {
    return [this](const absl::Status& status) { status_ = status; };
  }

  bool Wait() {
    const auto deadline = net::Clock::now() + std::chrono::seconds(30);
    while (!status_ && loop_.RunOne(deadline)) continue;
    return std::exchange(status_, std::nullopt).value_or(absl::UnknownError("")).ok();
  }

  std::optional<absl::Status> status_;
  std::string authority_;
  net::Loop loop_;
  net::WebSocket socket_;
};

TEST(Inspector, WatchingChangesNoBitOfAnyReply) {
  const TempDir dir;
  {
    const auto server = Start({.inspect = kAnyPort, .recorder = {.directory = dir.path()}});
    Swarm swarm({.address = DoorOf(*server)}, /*ships=*/4);
    ASSERT_TRUE(swarm.world.AddBox("tower", {{30, 60, 0}}, {10, 40, 40}).ok());
    const auto fly = [&](int ticks) {
      for (int tick = 0; tick < ticks; ++tick) ASSERT_TRUE(swarm.Step().ok());
    };
    fly(60);
    Onlooker onlooker(*server);
    onlooker.Send(R"({"world": 1, "ship": "2"})");
    onlooker.ReadUntil("watching");
    for (int round = 0; round < 6; ++round) {
      swarm.world.Explain(2, /*on=*/round % 2 == 1);
      fly(33);
      EXPECT_EQ(swarm.world.ExplanationFor(1), nullptr);
    }
    EXPECT_THAT(onlooker.ReadUntil("\"wanted\""), HasSubstr("\"corners\""));
  }
  const Output verdict = RunProgram("sortie-replay", "verify --json " + dir.path() + "/*.sortie");
  const auto figures = nlohmann::json::parse(verdict.out);
  EXPECT_GT(figures["ticks"], 240);
  EXPECT_EQ(figures["mismatches"], 0);
}

TEST(Inspector, AViewerThatStopsReadingMissesSamplesAndHoldsUpNoTick) {
  const auto server = Start({.inspect = kAnyPort});
  constexpr int kTicks = 3000;
  auto world = std::make_unique<World>(Options{.address = DoorOf(*server)});
  ASSERT_TRUE(world->DefineVehicle("buoy", "hull { radius_m: 1 }").ok());
  for (ShipId id = 0; id < 500; ++id)
    world->Spawn({.id = id, .vehicle = "buoy", .flown_by = FlownBy::kHost});
  ASSERT_TRUE(world->Step(0).ok());
  Onlooker onlooker(*server);
  onlooker.Send(R"({"world": 1})");
  onlooker.ReadUntil("watching");
  for (int tick = 1; tick <= kTicks; ++tick) {
    for (ShipId id = 0; id < 500; ++id)
      world->SetState(id, {.position = {1e3 * tick, 1e3 * tick, 10.0 * static_cast<double>(id)}});
    ASSERT_TRUE(world->Step(0.1 * tick).ok());
  }
  world.reset();
  const std::string all = onlooker.ReadUntil("This world has ended");
  EXPECT_THAT(all.substr(all.size() - 200), HasSubstr("its host has left"));
  int samples = 0;
  for (size_t at = 0; (at = all.find("\"sample\"", at + 1)) != std::string::npos;) ++samples;
  EXPECT_GT(samples, 10);
  EXPECT_LT(samples, kTicks * 3 / 4);
}

TEST(Inspector, WhatHappensWhileAHostsClockIsPausedIsSentAllTheSame) {
  const auto server = Start({.inspect = kAnyPort});
  Swarm swarm({.address = DoorOf(*server)});
  ASSERT_TRUE(swarm.Step().ok());
  Onlooker onlooker(*server);
  onlooker.Send(R"({"world": 1})");
  onlooker.ReadUntil("watching");
  for (int tick = 0; tick < 20; ++tick) {
    if (tick == 3) swarm.world.GiveOrder(0, Engage{});
    ASSERT_TRUE(swarm.world.Step(swarm.time_s).ok());
  }
  EXPECT_THAT(onlooker.ReadUntil("engage"), HasSubstr("gets the order: engage"));
}

TEST(Inspector, APageFromAnotherOriginIsRefused) {
  const auto server = Start({.inspect = kAnyPort, .ws_allowed_origins = {"https://game.example"}});
  const std::string own = "http://" + Onlooker::AuthorityOf(*server);
  EXPECT_THAT(Onlooker(*server, {{"Origin", own}}).ReadUntil("worlds"), HasSubstr("worlds"));
  for (const char* origin : {"https://game.example", "http://127.0.0.1:1", "null"})
    EXPECT_EQ(Onlooker(*server, {{"Origin", origin}}).http_status(), 403) << origin;
  EXPECT_EQ(
      Onlooker(*server, {{"Origin", "http://a.example"}, {"Host", "a.example"}}).http_status(),
      403);
}

TEST(Inspector, AHostsTokenDoesNotOpenItOnceItHasItsOwn) {
  const TempDir dir;
  const std::string hosts = dir.Write("hosts", "the-token-of-a-host\n");
  const std::string viewers = dir.Write("viewers", "the-token-of-a-viewer\n");
  const auto answer = [](const server::Server& server, const std::string& token) {
    return Onlooker(server, {{"Authorization", "Bearer " + token}}).ReadUntil("\"is\"");
  };
  const auto shared = Start({.inspect = kAnyPort, .token_file = hosts});
  EXPECT_THAT(answer(*shared, "a-guess"), HasSubstr("refused"));
  EXPECT_THAT(answer(*shared, "the-token-of-a-host"), HasSubstr("\"worlds\":[]"));
  const auto own = Start({.inspect = kAnyPort, .token_file = hosts, .inspect_token_file = viewers});
  EXPECT_THAT(answer(*own, "the-token-of-a-host"), HasSubstr("refused"));
  EXPECT_THAT(answer(*own, "the-token-of-a-viewer"), HasSubstr("\"worlds\":[]"));
}

TEST(Inspector, BeyondLoopbackItNeedsItsOwnTokenAndTls) {
  server::ServerOptions options{.listen = kAnyPort,
                                .inspect = "0.0.0.0:0",
                                .token_file = "hosts",
                                .allow_unauthenticated = true,
                                .link_is_encrypted = true};
  options.tls_cert_file = "cert";
  EXPECT_THAT(std::string(server::CheckExposure(options).message()),
              HasSubstr("--inspect-token-file"));
  options.inspect_token_file = "viewers";
  EXPECT_TRUE(server::CheckExposure(options).ok());
  options.tls_cert_file.clear();
  EXPECT_FALSE(server::CheckExposure(options).ok());
}

TEST(Inspector, AViewerThatSaysNonsenseIsDropped) {
  const auto server = Start({.inspect = kAnyPort});
  for (const char* text : {"", "[1]", "{\"world\": -1}", "{\"world\": \"1\"}"}) {
    Onlooker onlooker(*server);
    onlooker.Send(text);
    EXPECT_THAT(onlooker.ReadUntil("watching"), ::testing::Not(HasSubstr("watching"))) << text;
  }
}

}  // namespace
}  // namespace sortie::testing
