#pragma once

#include <optional>

#include "server/clock.h"

namespace sortie::server {

// Decides how much a real-time world's pilots may think, from how its ticks are keeping up.
//
// A tick is late when the server had it for most of the time since the last reply, which happens
// before any tick has to be skipped. That counts only for a host that sends ticks without waiting
// for replies: one that waits keeps the server busy by choice, and may need the same flight twice.
class Governor {
 public:
  // A tick came while an earlier one was still unanswered.
  void NoteOverlap(Clock::time_point now) { overlap_at_ = now; }
  // `arrived_at` is that of the oldest tick that the reply covers.
  void NoteReply(Clock::time_point arrived_at, Clock::time_point now);

  // From 0.25 to 1.
  float thinking_share() const { return share_; }

 private:
  float share_ = 1;
  std::optional<Clock::time_point> overlap_at_;
  Clock::time_point replied_at_;
  int lateness_ = 0;  // Up for each late tick, and down for each other.
  // The present spell, at whose end the share may rise.
  Clock::time_point spell_began_at_;
  int spell_ticks_ = 0;
  int spell_busy_ticks_ = 0;
};

}  // namespace sortie::server
