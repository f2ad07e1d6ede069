#include "hosts/flightgear/continuity.h"

#include <algorithm>
#include <cmath>

namespace sortie::flightgear {
namespace {

// A clock that goes back by more has been started afresh.
constexpr double kLatestPacketS = 1;
// Beyond this, there is no telling what the aircraft did meanwhile.
constexpr double kLongestGapS = 5;
constexpr double kRoundingS = 1e-4;
constexpr double kLeapM = 50;
constexpr double kMostAccelerationMps2 = 100;

}  // namespace

std::optional<Frame> Continuity::Take(Frame frame) {
  if (clock_s_ && frame.clock_s < *clock_s_ && frame.clock_s > *clock_s_ - kLatestPacketS)
    return std::nullopt;
  clock_s_ = frame.clock_s;
  const double gap_s = last_ ? frame.time_s - last_->time_s : 0;
  if (last_ && !frame.is_paused) {
    const btVector3 expected = (last_->state.velocity + frame.state.velocity) * (gap_s / 2);
    const double off_m =
        arena::LineBetween(last_->state.place, frame.state.place).distance(expected);
    frame.has_leapt = gap_s < -kRoundingS || gap_s > kLongestGapS ||
                      off_m > kLeapM + kMostAccelerationMps2 * gap_s * gap_s / 8;
    // Some frames are too short for a step of its physics.
    if (!frame.has_leapt && gap_s < kRoundingS) return std::nullopt;
    if (!frame.has_leapt) time_s_ += gap_s;
  }
  if (!frame.is_paused) last_ = frame;
  frame.time_s = time_s_;
  return frame;
}

arena::GeoState Between(const Frame& before, const Frame& after, double time_s) {
  const double gap_s = after.time_s - before.time_s;
  if (gap_s <= 0 || time_s >= after.time_s) return after.state;
  const double share = std::max((time_s - before.time_s) / gap_s, 0.0);
  const arena::GeoState& from = before.state;
  const arena::GeoState& to = after.state;
  const btVector3 bend = (from.velocity - to.velocity) * (gap_s * share * (1 - share) / 2);
  btVector3 line = arena::LineBetween(from.place, to.place);
  line.setZ(to.place.z - from.place.z);
  return {arena::Moved(from.place, line * share + bend), from.attitude.slerp(to.attitude, share),
          from.velocity.lerp(to.velocity, share), from.spin.lerp(to.spin, share)};
}

}  // namespace sortie::flightgear
