// What only the WebSocket door does. The other tests of the server run through it too.
#include <google/protobuf/util/json_util.h>
#include <netinet/in.h>
#include <unistd.h>

#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "tests/server/raw_streams.h"
#include "tests/support/protocol.h"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using namespace std::chrono_literals;

constexpr const char* kOpenAsJson = R"({"open": {"protocolVersion": 1}})";

nlohmann::json Ask(RawWebSocket& socket, const std::string& text) {
  socket.Send({text, /*is_text=*/true});
  const auto answer = socket.Receive();
  EXPECT_TRUE(answer && answer->is_text) << text;
  return answer ? nlohmann::json::parse(answer->bytes) : nlohmann::json();
}

std::string JsonOf(const v1::FlyRequest& request) {
  std::string text;
  EXPECT_TRUE(google::protobuf::util::MessageToJsonString(request, &text).ok());
  return text;
}

TEST(WebSocketDoor, AnswersEachFrameInItsFormAndAlike) {
  const auto server = Start({});
  const v1::FlyRequest tick =
      Request("tick { number: 1 ", kDefineScout, SpawnScout(1), StatesOf({1}),
              "changes { give_orders { ship_id: 1 orders { go_to { position { y: 500 } } } } } }");
  RawWebSocket binary(server->addresses().websocket);
  RawWebSocket mixed(server->addresses().websocket);
  v1::FlyResponse expected;
  ASSERT_TRUE(binary.Write(Request(kOpen)) && binary.Read(&expected));
  ASSERT_TRUE(binary.Write(tick) && binary.Read(&expected));
  ASSERT_EQ(expected.reply().commands().ship_ids_size(), 1);

  v1::FlyResponse response;
  ASSERT_TRUE(mixed.Write(Request(kOpen)) && mixed.Read(&response));
  const std::string text = Ask(mixed, JsonOf(tick)).dump();
  ASSERT_TRUE(google::protobuf::util::JsonStringToMessage(text, &response).ok()) << text;
  EXPECT_EQ(response.DebugString(), expected.DebugString());
  EXPECT_TRUE(mixed.Write(Request("tick { number: 2 }")) && mixed.Read(&response));
  EXPECT_EQ(response.reply().tick(), 2);
}

TEST(WebSocketDoor, SkipsQueuedTicksOfJsonToo) {
  const auto server =
      Start({.before_request = [](const auto&) { std::this_thread::sleep_for(5ms); }});
  RawWebSocket socket(server->addresses().websocket);
  Ask(socket, R"({"open": {"protocol_version": 1, "pacing": "PACING_REAL_TIME"}})");
  for (int number = 1; number <= 50; ++number)
    socket.Send({absl::StrCat(" {\n \"tick\" : {\"number\": ", number, "}}"), /*is_text=*/true});
  int replies = 1;
  while (nlohmann::json::parse(socket.Receive().value().bytes)["reply"]["tick"] != "50") ++replies;
  EXPECT_LT(replies, 50);
}

TEST(WebSocketDoor, ABadFrameIsToldTheCauseAndEndsItsWorldAlone) {
  const auto server = Start({.limits = {.max_message_bytes = 2'000'000}});
  Swarm bystander({.address = "ws://" + server->addresses().websocket});
  struct Case {
    net::WebSocket::Message frame;
    const char* words;
    v1::Ended::Code code = v1::Ended::CODE_INVALID_ARGUMENT;
  };
  for (const Case& bad : std::vector<Case>{
           {{"\x1a\x7f"}, "not a FlyRequest"},
           {{R"({"tick": {}})"}, "in a text frame"},
           {{R"({"tick": {"numbr": 1}})", true}, "numbr"},
           {{R"({"tick": {"number": "é"}})", true}, "number"},
           {{"{\"tick\": ", true}, "not the JSON"},
           {{"", true}, "not the JSON"},
           {{std::string(100'000, '['), true}, "not the JSON"},
           {{kOpenAsJson, true}, "already open"},
           {{std::string(2'000'001, ' '), true}, "2000000", v1::Ended::CODE_RESOURCE_EXHAUSTED}}) {
    SCOPED_TRACE(bad.frame.bytes.substr(0, 40));
    RawWebSocket socket(server->addresses().websocket);
    ASSERT_TRUE(Ask(socket, kOpenAsJson).contains("greeting"));
    socket.Send(bad.frame);
    const net::WebSocket::Message last = socket.Receive().value();
    ASSERT_EQ(last.is_text, bad.frame.is_text);
    v1::FlyResponse response;
    ASSERT_TRUE(last.is_text
                    ? google::protobuf::util::JsonStringToMessage(last.bytes, &response).ok()
                    : response.ParseFromString(last.bytes));
    EXPECT_EQ(response.ended().code(), bad.code);
    EXPECT_THAT(response.ended().message(), HasSubstr(bad.words));
    EXPECT_FALSE(socket.Receive());
    const absl::Status close = socket.Finish();
    EXPECT_TRUE(absl::IsOutOfRange(close)) << close;
    EXPECT_EQ(close.message(), response.ended().message().substr(0, 123));
    EXPECT_TRUE(bystander.Step().ok());
  }
  RawWebSocket garbled(server->addresses().websocket);
  garbled.Send({"\xFF", /*is_text=*/true});
  EXPECT_FALSE(garbled.Receive());
  EXPECT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 1; }));
  EXPECT_EQ(bystander.world.progress().breaks, 0);
}

TEST(WebSocketDoor, APageIsRefusedUnlessItsOriginIsAllowed) {
  const auto server = Start({.ws_allowed_origins = {"HTTPS://Game.example:443/"}});
  const std::string& port = server->addresses().websocket;
  for (const std::string& origin : {std::string("https://game.example"), "http://" + port}) {
    RawWebSocket socket(port, {{"Origin", origin}});
    EXPECT_TRUE(Ask(socket, kOpenAsJson).contains("greeting")) << origin;
  }
  for (const char* origin : {"http://game.example", "https://game.example.other", "null",
                             "https://game.example:8", "http://127.0.0.1:1"})
    EXPECT_EQ(RawWebSocket(port, {{"Origin", origin}}).http_status(), 403) << origin;
  // A name that has been made to stand for this machine.
  const std::string rebound = "page.example" + port.substr(port.find(':'));
  EXPECT_EQ(RawWebSocket(rebound, {{"Origin", "http://" + rebound}}).http_status(), 403);
}

TEST(WebSocketDoor, ATokenComesInAHeaderAndReachesNoLogOrRecording) {
  const TempDir dir;
  const std::string token = "n0t/for+logs?~=";
  const std::string encoded = absl::WebSafeBase64Escape(token);
  const std::string port = DeadAddress();
  auto logged = std::async(std::launch::async, [&] {
    return RunProgram(
        "sh", absl::StrCat("-c 'echo $$ >", dir / "pid",
                           "; exec timeout 100 sortie-server --log-level debug --listen ", kAnyPort,
                           " --ws-listen ", port, " --record-dir ", dir / "kept", " --token-file ",
                           dir.Write("tokens", token), "'"));
  });
  EXPECT_EQ(FirstStep({.address = "ws://" + port + "/any/path", .token = token}).message, "");
  RawWebSocket page(port, {{"Sec-WebSocket-Protocol", "sortie, bearer." + encoded}});
  EXPECT_TRUE(Ask(page, kOpenAsJson).contains("greeting"));
  EXPECT_TRUE(Ask(page, token).contains("ended"));
  RawWebSocket in_url(port, {}, "/?token=" + encoded);
  EXPECT_EQ(Ask(in_url, kOpenAsJson)["ended"]["code"], "CODE_UNAUTHENTICATED");
  RawWebSocket wrong(port, {{"Sec-WebSocket-Protocol", "sortie, bearer." + encoded + "AAAA"}});
  EXPECT_EQ(Ask(wrong, kOpenAsJson)["ended"]["code"], "CODE_UNAUTHENTICATED");
  kill(std::stoi(ReadFile(dir / "pid")), SIGINT);

  const Output output = logged.get();
  EXPECT_THAT(output.out, HasSubstr("\nwebsocket on " + port + "\n"));
  std::string kept = output.out + output.err;
  for (const auto& file : std::filesystem::directory_iterator(dir / "kept"))
    kept += RunProgram("tail", "--bytes=+13 " + file.path().string() + " | zstd --decompress").out;
  EXPECT_THAT(kept, ::testing::AllOf(HasSubstr("world refused"), HasSubstr("drone"),
                                     Not(HasSubstr(token)), Not(HasSubstr(encoded))));
}

TEST(WebSocketDoor, WhatAHostSentBeforeItClosedIsFlownAndRecorded) {
  const TempDir dir;
  auto server = Start({.recorder = {.directory = dir.path()},
                       .before_request = [](const auto&) { std::this_thread::sleep_for(2ms); }});
  RawWebSocket socket(server->addresses().websocket);
  const std::string file = Ask(socket, kOpenAsJson)["greeting"]["recording"];
  for (int number = 1; number <= 100; ++number)
    socket.Write(Request("tick { number: ", number, " }"));
  EXPECT_TRUE(socket.Finish().ok());
  ASSERT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 0; }));
  server.reset();
  EXPECT_EQ(nlohmann::json::parse(
                RunProgram("sortie-replay", "verify --json " + dir / file).out)["ticks"],
            100);
}

// A host that says only what it is told to, and never hangs up.
class BareSocket {
 public:
  explicit BareSocket(const std::string& port) {
    const sockaddr_in to{
        AF_INET, htons(std::stoi(port.substr(port.find(':') + 1))), {htonl(INADDR_LOOPBACK)}};
    EXPECT_EQ(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to), 0);
    Send(
        "GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: upgrade\r\n"
        "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
    char first = 0;
    EXPECT_EQ(read(socket_, &first, 1), 1);
  }
  ~BareSocket() { close(socket_); }

  void Send(const std::string& bytes) const {
    EXPECT_EQ(write(socket_, bytes.data(), bytes.size()), std::ssize(bytes));
  }

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

TEST(WebSocketDoor, AHalfSentMessageCountsAsItsWorldsAndACloseFrameAloneEndsAWorld) {
  using namespace std::string_literals;
  const auto server = Start({});
  const BareSocket stalled(server->addresses().websocket);
  const BareSocket closing(server->addresses().websocket);
  // Each has a mask of zeros. The first is to be 2 MiB long.
  stalled.Send("\x82\xFF\0\0\0\0\0\x20\0\0\0\0\0\0"s + std::string(1'000'000, 'x'));
  EXPECT_TRUE(Eventually([&] {
    const server::Census census = server->TakeCensus();
    return census.worlds == 2 && census.queued_bytes == 1'000'000;
  }));
  closing.Send("\x88\x80\0\0\0\0"s);
  EXPECT_TRUE(Eventually([&] { return server->TakeCensus().worlds == 1; }));
}

TEST(WebSocketDoor, TheSdkNamesTheLikelySlipInAnAddress) {
  const TempDir dir;
  const Certificate ours(dir, "ours");
  const auto plain = Start({});
  const auto secure = Start({.tls_cert_file = ours.cert, .tls_key_file = ours.key});
  for (const auto& [address, words] : std::vector<std::pair<std::string, const char*>>{
           {"ws://" + plain->addresses().grpc, "port for gRPC"},
           {"wss://" + plain->addresses().websocket, "wants ws://"},
           {"ws://" + secure->addresses().websocket, "wants wss://"},
           {"wss://" + secure->addresses().websocket, "not trusted"},
           {"ws://" + DeadAddress(), "nothing listens"},
           {plain->addresses().websocket, "ws://"}}) {
    EXPECT_THAT(FirstStep({.address = address, .give_up_after = 0ms}).message, HasSubstr(words));
  }
}

}  // namespace
}  // namespace sortie::testing
