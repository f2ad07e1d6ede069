#include "server/operations/governor.h"

#include <algorithm>

#include "server/limits.h"

namespace sortie::server {
namespace {

using namespace std::chrono_literals;

constexpr float kShareStep = 0.25F;
// Shares of the time between replies. The gap between them keeps the share from hunting.
constexpr double kLateOccupancy = 0.85;
constexpr double kBusyOccupancy = 0.65;
// One stall, however long, is not overload.
constexpr int kLateTicksToAct = 6;
constexpr auto kOverlapRemembered = 5s;
constexpr auto kSpell = 1s;
constexpr int kTicksPerBusyTickToRise = 4;

}  // namespace

void Governor::NoteReply(Clock::time_point arrived_at, Clock::time_point now) {
  const bool unwaiting = overlap_at_ && now - *overlap_at_ < kOverlapRemembered;
  const double held_s = unwaiting ? Seconds(now - std::max(arrived_at, replied_at_)) : 0;
  const double period_s = Seconds(now - replied_at_);
  replied_at_ = now;
  lateness_ = std::max(0, lateness_ + (held_s > kLateOccupancy * period_s ? 1 : -1));
  ++spell_ticks_;
  spell_busy_ticks_ += held_s > kBusyOccupancy * period_s ? 1 : 0;

  if (lateness_ >= kLateTicksToAct) {
    share_ = std::max(kLeastThinkingShare, share_ / 2);
    lateness_ = 0;
  } else if (now - spell_began_at_ < kSpell) {
    return;
  } else if (spell_busy_ticks_ * kTicksPerBusyTickToRise <= spell_ticks_) {
    share_ = std::min(1.0F, share_ + kShareStep);
  }
  spell_began_at_ = now;
  spell_ticks_ = 0;
  spell_busy_ticks_ = 0;
}

}  // namespace sortie::server
