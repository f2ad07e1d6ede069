#include <gmock/gmock.h>

#include <random>

#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/multiplayer.h"
#include "tests/flightgear/captured.h"

namespace sortie::flightgear {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

std::vector<Frame> Running(const std::vector<std::string>& packets) {
  Continuity continuity;
  std::vector<Frame> frames;
  for (const std::string& packet : packets) {
    const std::optional<Frame> frame = continuity.Take(ReadFrame(packet));
    if (frame && !frame->is_paused) frames.push_back(*frame);
  }
  return frames;
}

TEST(Frames, TheirTimesVelocitiesAndRatesAgreeWithHowTheAircraftMoves) {
  const std::vector<Frame> frames = Running(CapturedFrames());
  int checked = 0;
  for (size_t i = 1; i < frames.size(); ++i) {
    const arena::GeoState& before = frames[i - 1].state;
    const arena::GeoState& after = frames[i].state;
    const double gap_s = frames[i].time_s - frames[i - 1].time_s;
    if (frames[i].has_leapt || gap_s > 0.1) continue;
    arena::GeoState mean = before;
    mean.velocity = (before.velocity + after.velocity) / 2;
    mean.spin = (before.spin + after.spin) / 2;
    const arena::GeoState expected = mean.After(gap_s);
    EXPECT_LT(arena::LineBetween(expected.place, after.place).length(), 0.3 * gap_s) << i;
    EXPECT_LT(expected.attitude.angleShortestPath(after.attitude), 0.01 * gap_s) << i;
    const double thinness = 1 + after.place.z / 20'000;
    EXPECT_NEAR((after.velocity - frames[i].wind).length(), frames[i].indicated_mps * thinness, 2.5)
        << i;
    ++checked;
  }
  EXPECT_GT(checked, 600);
}

TEST(Frames, APauseTakesNoTimeAndOnlyTheRepositionAndTheResetAreLeaps) {
  std::mt19937 random(1);
  for (const unsigned lost_percent : {0, 30, 70}) {
    std::vector<std::string> packets;
    for (const std::string& packet : CapturedFrames()) {
      if (random() % 100 < lost_percent) continue;
      packets.push_back(packet);
      if (lost_percent > 0 && packets.size() % 7 == 0)
        std::swap(packets.back(), packets[packets.size() - 2]);
      if (lost_percent > 0 && packets.size() % 11 == 0) packets.push_back(packets.back());
    }
    const std::vector<Frame> frames = Running(packets);
    EXPECT_EQ(std::ranges::count(frames, true, &Frame::has_leapt), 2) << lost_percent;
    EXPECT_TRUE(std::ranges::is_sorted(frames, {}, &Frame::time_s));
    const auto leap = std::ranges::find(frames, true, &Frame::has_leapt);
    EXPECT_NEAR(leap->time_s, 19.2, 1.3);
    EXPECT_NEAR(leap->state.place.x, 64.5, 0.01);
    EXPECT_TRUE(std::ranges::any_of(frames, &Frame::fires));
    EXPECT_EQ((leap - 1)->call, "echelon");
    EXPECT_NEAR((leap - 1)->top_mps, 81.3, 0.1);
  }
}

TEST(Frames, WhatWasLostIsFilledIn) {
  const std::vector<Frame> frames = Running(CapturedFrames());
  const arena::GeoState filled = Between(frames[200], frames[230], frames[212].time_s);
  EXPECT_LT(arena::LineBetween(filled.place, frames[212].state.place).length(), 0.05);
  EXPECT_LT(filled.attitude.angleShortestPath(frames[212].state.attitude), 0.01);
}

TEST(Frames, ABadOneIsRefusedWithItsCause) {
  const std::string good = CapturedFrames()[200];
  for (size_t length = 0; length < good.size(); ++length)
    EXPECT_THAT([&] { ReadFrame(good.substr(0, length)); },
                ThrowsMessage<std::runtime_error>(HasSubstr("is short")));
  EXPECT_THAT([&] { ReadFrame(std::string(20, '\t') + good); },
              ThrowsMessage<std::runtime_error>(HasSubstr("too long")));
  EXPECT_THAT([&] { ReadFrame("nan" + good.substr(good.find('\t'))); },
              ThrowsMessage<std::runtime_error>(HasSubstr("elapsed-sec")));
}

TEST(Multiplayer, AnAircraftIsDescribedAsFlightGearDescribesItsOwn) {
  const std::string captured = CapturedPosition();
  const Position theirs(captured);
  const std::vector<Frame> frames = Running(CapturedFrames());
  const Frame frame = std::ranges::min(frames, {}, [&](const Frame& one) {
    return arena::Geocentric(one.state.place).distance(theirs.point);
  });
  const std::string packet =
      PositionPacket({.callsign = "much too long", .state = frame.state}, frame.clock_s);
  const Position ours(packet);
  EXPECT_EQ(packet.substr(0, 12), captured.substr(0, 12));
  EXPECT_EQ(static_cast<uint8_t>(packet[14]) * 256 + static_cast<uint8_t>(packet[15]),
            packet.size());
  EXPECT_EQ(ours.callsign, "much to");
  EXPECT_NEAR(ours.clock_s, theirs.clock_s, 0.1);
  EXPECT_LT(ours.point.distance(theirs.point), 0.1);
  EXPECT_LT(ours.attitude().angleShortestPath(theirs.attitude()), 0.002);
  EXPECT_LT(ours.velocity.distance(theirs.velocity), 0.1);
  EXPECT_LT(ours.spin.distance(theirs.spin), 0.002);
}

}  // namespace
}  // namespace sortie::flightgear
