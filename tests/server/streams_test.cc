#include <grpcpp/generic/generic_stub.h>

#include <filesystem>
#include <future>
#include <thread>

#include "server/operations/machine.h"
#include "tests/server/raw_streams.h"
#include "tests/support/protocol.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

struct Host {
  explicit Host(const server::Server& server, const std::string& open = kOpen)
      : stream(OpenRawStream(server)) {
    stream->Write(Request(open));
    greeted = stream->Read(&response) && response.has_greeting();
    stream->Write(Request("tick { ", kDefineScout, SpawnScout(1), StatesOf({1}), "}"));
    stream->Read(&response);
  }

  bool SendTick(int number, const std::string& changes = "") {
    return stream->Write(Request("tick { number: ", number, " time_s: ", number / 60.0, " ",
                                 changes, StatesOf({1}), "}"));
  }
  bool Flies(int number) {
    return SendTick(number) && stream->Read(&response) &&
           response.reply().commands().ship_ids_size() == 1;
  }
  absl::Status Ending() {
    while (stream->Read(&response)) {
    }
    return stream->Finish();
  }

  std::unique_ptr<RawStream> stream;
  v1::FlyResponse response;
  bool greeted;
};

class Streams : public ::testing::Test {
 protected:
  std::unique_ptr<server::Server> server = Start({.threads = 2, .limits = {.max_worlds = 24}});
};

class Grpc : public Streams {
 protected:
  // The bytes of the first response to one request, or else the status's message.
  std::string Call(const std::string& method, const std::string& request) {
    grpc::GenericStub stub(Connect(server->addresses().grpc));
    grpc::ClientContext context;
    const grpc::Slice slice(request);
    const grpc::ByteBuffer in(&slice, 1);
    grpc::ByteBuffer out;
    std::promise<grpc::Status> done;
    stub.UnaryCall(&context, method, {}, &in, &out,
                   [&](const grpc::Status& status) { done.set_value(status); });
    if (const grpc::Status status = done.get_future().get(); !status.ok())
      return status.error_message();
    grpc::Slice bytes;
    EXPECT_TRUE(out.DumpToSingleSlice(&bytes).ok());
    return {bytes.begin(), bytes.end()};
  }
};

TEST_F(Streams, LockstepAnswersEveryTickEvenWhenTheyQueueUp) {
  Host host(*server);
  for (int number = 1; number <= 200; ++number) ASSERT_TRUE(host.SendTick(number));
  for (int number = 1; number <= 200; ++number) {
    ASSERT_TRUE(host.stream->Read(&host.response));
    ASSERT_EQ(host.response.reply().tick(), number);
  }
  EXPECT_TRUE(host.stream->Finish().ok());
}

TEST_F(Streams, RealTimeSkipsQueuedTicksButLosesNoChange) {
  Host host(*server, "open { protocol_version: 1 pacing: PACING_REAL_TIME }");
  // A large shape keeps the worker busy while the ticks arrive.
  v1::FlyRequest ground =
      Request("shape_chunk { height_field { columns: 700 row_spacing: 1 column_spacing: 1 } }");
  for (int i = 0; i < 700 * 700; ++i)
    ground.mutable_shape_chunk()->mutable_height_field()->add_heights(0);
  host.stream->Write(ground);
  constexpr int kTicks = 100;
  for (int number = 1; number <= kTicks; ++number) {
    host.SendTick(number, absl::StrCat("changes { give_orders { ship_id: 1 orders { id: ", number,
                                       " hold {} } } }"));
  }
  int replies = 0;
  uint64_t cancelled = 0;
  while (host.response.reply().tick() < kTicks && host.stream->Read(&host.response)) {
    ++replies;
    for (const v1::Event& event : host.response.reply().events())
      EXPECT_EQ(event.order_outcome().order_id(), ++cancelled);
  }
  EXPECT_EQ(cancelled, kTicks - 1);
  EXPECT_LT(replies, kTicks);
}

TEST_F(Streams, ManyWorldsFlyAtOnceAndABadOneEndsAlone) {
  std::vector<std::future<bool>> worlds;
  worlds.reserve(16);
  for (int i = 0; i < 16; ++i) {
    worlds.push_back(std::async(std::launch::async, [&] {
      Host host(*server);
      bool flies = true;
      for (int number = 1; number < 100 && flies; ++number) flies = host.Flies(number);
      return flies;
    }));
  }
  Host bad(*server);
  bad.stream->Write(Request(kOpen));
  const absl::Status status = bad.Ending();
  EXPECT_EQ(status.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_THAT(std::string(status.message()), HasSubstr("already open"));
  for (auto& world : worlds) EXPECT_TRUE(world.get());
}

TEST_F(Streams, AFullServerSaysSoAndHasRoomAgainWhenHostsVanish) {
  std::vector<std::unique_ptr<Host>> hosts(24);
  for (auto& host : hosts) host = std::make_unique<Host>(*server);
  const absl::Status status = Host(*server).Ending();
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable);
  EXPECT_THAT(std::string(status.message()), HasSubstr("full"));
  hosts.clear();
  bool greeted = false;
  for (int i = 0; i < 500 && !greeted; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    greeted = Host(*server).greeted;
  }
  EXPECT_TRUE(greeted);
}

TEST_F(Streams, HostsThatVanishLeaveNothingBehind) {
  const auto open_files = [] {
    return std::ranges::distance(std::filesystem::directory_iterator("/proc/self/fd"));
  };
  const auto come_and_go = [&](int hosts) {
    for (int i = 0; i < hosts; ++i) {
      Host host(*server);
      // Each leaves with a megabyte of level half sent, and a tick unanswered.
      v1::FlyRequest chunk = Request("shape_chunk { more: true mesh {} }");
      for (int n = 0; n < 250'000; ++n)
        chunk.mutable_shape_chunk()->mutable_mesh()->add_vertices(1);
      host.stream->Write(chunk);
      host.Flies(1);
      host.SendTick(2);
    }
    ASSERT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  };
  come_and_go(20);
  const auto files = open_files();
  const uint64_t bytes = server::ResidentBytes();
  come_and_go(100);
  EXPECT_TRUE(Eventually([&] { return open_files() <= files; }));
  EXPECT_TRUE(Eventually([&] { return server::ResidentBytes() < bytes + 30'000'000; }));
}

TEST_F(Streams, AHostThatStopsReadingGrowsNoQueueAndIsCutOff) {
  server = Start({.limits = {.max_idle_s = 2}});
  Host deaf(*server);
  std::string spawns;
  std::vector<uint64_t> ids;
  for (uint64_t id = 2; id < 500; ++id) spawns += SpawnScout(ids.emplace_back(id));
  ASSERT_TRUE(deaf.SendTick(1, spawns));
  const v1::FlyRequest tick = Request("tick { ", StatesOf(ids), "}");
  auto sent = std::async(std::launch::async, [&] {
    int ticks = 0;
    while (ticks < 20'000 && deaf.stream->Write(tick)) ++ticks;
    return ticks;
  });
  size_t most_queued_bytes = 0;
  Swarm other({.address = DoorOf(*server)});
  while (sent.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    most_queued_bytes = std::max(most_queued_bytes, server->TakeCensus().queued_bytes);
    EXPECT_TRUE(other.Step().ok());
  }
  EXPECT_LT(sent.get(), 20'000);
  EXPECT_LT(most_queued_bytes, 17'000'000);
  EXPECT_TRUE(Eventually([&] { return other.Step().ok() && server->TakeCensus().worlds == 1; }));
}

TEST_F(Streams, ALockstepWorldNeverThinksLessAndHearsOfDraining) {
  server = Start({.before_request = [](const auto&) {
    std::this_thread::sleep_for(std::chrono::milliseconds(3));
  }});
  Host host(*server);
  EXPECT_FALSE(host.response.reply().draining());
  server->Drain();
  for (int number = 1; number <= 100; ++number) ASSERT_TRUE(host.SendTick(number));
  for (int number = 1; number <= 100; ++number) {
    ASSERT_TRUE(host.stream->Read(&host.response));
    ASSERT_FALSE(host.response.reply().has_thinking_share());
    ASSERT_TRUE(host.response.reply().draining());
  }
}

TEST_F(Grpc, BytesThatAreNoRequestEndTheStreamSayingSo) {
  EXPECT_THAT(Call("/sortie.v1.PilotService/Fly", "\x1a\x7f"), HasSubstr("not a FlyRequest"));
}

TEST_F(Streams, ShutdownTellsOpenWorldsToGoElsewhere) {
  Host host(*server);
  ASSERT_TRUE(host.Flies(1));
  auto ending = std::async(std::launch::async, [&] { return host.Ending(); });
  server.reset();
  const absl::Status status = ending.get();
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable);
  EXPECT_THAT(std::string(status.message()), HasSubstr("shutting down"));
}

TEST_F(Grpc, OffersHealthAndReflection) {
  const std::string serving = "\x08\x01";
  EXPECT_EQ(Call("/grpc.health.v1.Health/Check", ""), serving);
  EXPECT_EQ(Call("/grpc.health.v1.Health/Check", "\x0a\x16sortie.v1.PilotService"), serving);
  const std::string list_services = "\x3a\x01*";
  EXPECT_THAT(Call("/grpc.reflection.v1alpha.ServerReflection/ServerReflectionInfo", list_services),
              HasSubstr("sortie.v1.PilotService"));
}

}  // namespace
}  // namespace sortie::testing
