#pragma once

#include <atomic>
#include <chrono>
#include <deque>

#include "hosts/load/histogram.h"
#include "hosts/load/melee.h"

namespace sortie::load {

using Clock = std::chrono::steady_clock;

struct Plan {
  int pilots = 100;  // In all.
  int worlds = 1;
  double hz = 60;
  double seconds = 10;
  double warm_up_s = 3;
  bool lockstep = false;
  std::optional<double> churn_s;  // How long a world lasts.
  uint64_t seed = 1;
  std::array<hosts::Skill, 2> skills;
  Options sdk;
};

struct Tally {
  Tally& operator+=(const Tally& other);
  // Only the problems and the breaks, which count from before the measuring began.
  Tally Faults() const {
    return {.problems = problems,
            .first_problem = first_problem,
            .breaks = breaks,
            .first_break = first_break};
  }

  Score score;
  Histogram round_trips;
  int64_t ticks = 0;         // That were due.
  int64_t late_ticks = 0;    // The unsent ones too.
  int64_t unsent_ticks = 0;  // This program itself was more than a tick behind.
  int64_t pilot_ticks = 0;   // That the server flew.
  int64_t worlds_replaced = 0;
  float least_thinking_share = 1;
  int64_t problems = 0;
  std::string first_problem;
  int64_t breaks = 0;  // Their problems are not among the others.
  std::string first_break;
};

// One game server: a world on a connection of its own, and the clock that drives it. Calls throw
// std::runtime_error once the SDK has given up.
class GameLoop {
 public:
  // It keeps both references.
  GameLoop(const Plan& plan, const Battlefield& field, int index);

  // Starts a new world in place of the last, and waits until its first tick is answered.
  void Open();
  // Flies for this long from `start`, unless `stop` is set, and leaves no tick unanswered.
  Tally Fly(double seconds, Clock::time_point start, const std::atomic<bool>& stop);

  // Of the present call of Fly. Any thread may ask.
  double done_share() const { return done_share_; }
  // The server's names for the recordings of its worlds.
  const std::vector<std::string>& recordings() const { return recordings_; }

 private:
  struct Sent {
    uint64_t tick;
    Clock::time_point at;
    Clock::time_point late_after;
  };

  void Step();
  void Exchange(Clock::time_point next_due);
  void NoteAnswers();
  void Advance();
  void Settle();

  const Plan& plan_;
  const Battlefield& field_;
  int index_;
  Clock::duration period_;
  arena::Dice seeds_;
  std::optional<World> pilots_;
  std::optional<Melee> melee_;
  double life_s_;
  std::deque<Sent> unanswered_;
  Progress counted_;
  Tally tally_;
  std::atomic<double> done_share_ = 0;
  std::vector<std::string> recordings_;
};

}  // namespace sortie::load
