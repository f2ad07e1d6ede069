#include <gmock/gmock.h>

#include <filesystem>
#include <future>
#include <nlohmann/json.hpp>
#include <regex>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "hosts/flightgear/autopilot.h"
#include "hosts/flightgear/udp_socket.h"
#include "tests/flightgear/captured.h"
#include "tests/support/saved_forms.h"

namespace sortie::flightgear {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Output;

// The program, against a player of captured packets on FlightGear's ports.
class Bridge : public ::testing::Test {
 protected:
  Bridge() {
    std::filesystem::create_directory(dir / "Terrain");
    for (port = 10'000 + getpid() % 4000 * 4; inlets.empty(); port += inlets.empty() ? 4 : 0) {
      try {
        UdpSocket::ListenOn("127.0.0.1", port);
        for (int offset = 1; offset <= 3; ++offset)
          inlets.push_back(UdpSocket::ListenOn("127.0.0.1", port + offset));
      } catch (const std::system_error&) {
        inlets.clear();
      }
    }
  }

  Output Run(const std::string& arguments) const {
    return testing::RunProgram("sortie-flightgear",
                               absl::StrCat(arguments, " --port ", port, " --data ", dir / "data",
                                            " --scenery ", dir.path(), " </dev/null"));
  }

  // No faster than they are read, since the bridge flies only the newest of those that wait.
  Output Play(const std::string& arguments, const std::vector<std::string>& packets) {
    auto output =
        std::async(std::launch::async, [&] { return Run(arguments + " --json --quit-after-s 4"); });
    const auto is_running = [&] {
      return output.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready;
    };
    while (!std::filesystem::exists(dir / "data/cockpit.xml") && is_running()) continue;
    const UdpSocket outlet = UdpSocket::SendTo("127.0.0.1", port);
    for (const std::string& packet : packets) {
      outlet.Send(packet);
      while (is_running() && IsUnread()) continue;
      Collect();
    }
    while (is_running()) Collect();
    Collect();
    return output.get();
  }

  bool IsUnread() const {
    const std::string table = testing::ReadFile("/proc/net/udp");
    std::smatch queue;
    return std::regex_search(
               table, queue,
               std::regex(absl::StrFormat(": 0100007F:%04X \\S+ 07 \\w+:(\\w+)", port))) &&
           queue[1] != "00000000";
  }
  void Collect() {
    for (size_t i = 0; i < inlets.size(); ++i) {
      while (const auto packet = inlets[i].Receive()) received[i].push_back(packet->bytes);
    }
  }

  testing::TempDir dir;
  int port = 0;
  std::vector<UdpSocket> inlets;
  std::array<std::vector<std::string>, 3> received;  // Controls, messages and aircraft.
};

TEST_F(Bridge, ItFliesWingmenThroughACapturedFlightAndKeepsTheRecording) {
  std::vector<std::string> packets = CapturedFrames();
  packets.insert(packets.begin() + 100, {packets[100].substr(0, 40), "", CapturedPosition()});
  const Output output = Play("wingmen --count 2 --record " + dir / "flight.sortie", packets);
  ASSERT_EQ(output.status, 0) << output.err;
  EXPECT_THAT(output.err, AllOf(HasSubstr(absl::StrCat("--multiplay=in,60,127.0.0.1,", port + 3)),
                                HasSubstr("is short: 40 bytes"), HasSubstr("FlightGear has quit")));
  const auto figures = nlohmann::json::parse(output.out);
  EXPECT_GE(figures["sorties"], 2);
  EXPECT_EQ(figures["crashes"], 0);
  EXPECT_THAT(received[0], ::testing::IsEmpty());
  EXPECT_THAT(received[1], AllOf(Contains(HasSubstr("There is no scenery at 64.00, -22.40")),
                                 Contains("You: \"Form an echelon\"\n")));

  std::map<double, Frame> by_clock;
  for (const std::string& packet : CapturedFrames())
    by_clock[ReadFrame(packet).clock_s] = ReadFrame(packet);
  int drawn = 0;
  int drawn_still = 0;
  for (const std::string& packet : received[2]) {
    const Position wingman(packet);
    const auto frame = by_clock.find(wingman.clock_s);
    if (frame == by_clock.end() || wingman.callsign != "Wing3") continue;
    const double apart_m = wingman.point.distance(arena::Geocentric(frame->second.state.place));
    EXPECT_TRUE(frame->second.is_paused || apart_m < 250) << apart_m;
    EXPECT_EQ(wingman.velocity.isZero(), frame->second.is_paused);
    ++(frame->second.is_paused ? drawn_still : drawn);
  }
  EXPECT_GT(drawn, 300);
  EXPECT_GT(drawn_still, 30);
  EXPECT_EQ(testing::RunProgram("sortie-replay", "verify " + dir / "flight.sortie").status, 0);
  EXPECT_EQ(testing::RunProgram("sortie-replay", "html " + dir / "flight-2.sortie").status, 0);
}

TEST_F(Bridge, TheAutopilotLeavesTheStickCentredWhenItEnds) {
  std::vector<std::string> packets = CapturedFrames();
  packets.resize(300);
  const Output output = Play("autopilot --seconds 8", packets);
  ASSERT_EQ(output.status, 0) << output.err;
  ASSERT_GT(received[0].size(), 20);
  EXPECT_EQ(std::ranges::count(received[0][10], '\t') + 1, ControlColumns().size());
  EXPECT_THAT(received[0][10], Not(::testing::StartsWith("0\t-0\t0\t")));
  EXPECT_THAT(received[0].back(), ::testing::StartsWith("0\t-0\t0\t"));
}

TEST_F(Bridge, WhatStopsItIsNamed) {
  const std::string orders = dir.Write(
      "orders.json", R"({"orders": [{"order": "go_to", "position": [9000, 1000, 500]}]})");
  for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
           {"", "choose wingmen"},
           {"wingmen --wait-s 0.2",
            absl::StrCat("no frame has come from FlightGear on UDP port ", port)},
           {"bandits --jsbsim /nowhere/JSBSim", "/nowhere/JSBSim"},
           {"wingmen --aircraft f16", "--root"},
           {"wingmen --listen somewhere", "--listen"},
           {"mission none.json", "no such mission file"},
           {"mission none.json wingmen", "excludes"},
           {"autopilot " + orders, "degrees north"}}) {
    const Output output = Run(arguments);
    EXPECT_NE(output.status, 0) << arguments;
    EXPECT_THAT(output.err, HasSubstr(words));
  }
  const UdpSocket other = UdpSocket::ListenOn("127.0.0.1", port);
  EXPECT_THAT(Run("autopilot").err, AllOf(HasSubstr("already in use"), HasSubstr("--port")));
}

TEST(Orders, AFileIsTheSameHoweverItWasSaved) {
  const testing::TempDir dir;
  const std::string text =
      "{\"orders\": [\n {\"order\": \"go_to\", \"position\": [64.123456, -21.5, 900]}\n]}\n";
  for (const auto& [form, bytes] : testing::SavedForms(text)) {
    const std::vector<arena::Mission::Task> tasks = LoadOrders(dir.Write("orders.json", bytes));
    EXPECT_EQ(std::get<GoTo>(tasks.at(0).order.task).position.x, 64.123456) << form;
  }
}

}  // namespace
}  // namespace sortie::flightgear
