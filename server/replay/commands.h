// What sortie-replay can do with a recording. Each throws std::runtime_error when it cannot.
#pragma once

#include <cstdint>
#include <limits>
#include <ostream>

#include "server/replay/replay.h"

namespace sortie::server {

// A time that is typed with two decimals still finds the tick that it was read from.
inline constexpr double kRoundingS = 0.005;

struct Verdict {
  uint64_t ticks = 0;
  uint64_t flown_ticks = 0;
  uint64_t mismatches = 0;
  std::optional<double> first_mismatch_s;
};

// Compares every bit of every reply.
Verdict Verify(Replay& replay);

// In plain sentences, for the last tick that was flown at or before `at_s`.
void TellWhy(Replay& replay, uint64_t ship_id, double at_s, std::ostream& out);

// The data sheet that its pilot had learnt by the end, in the text format.
void WriteLearntSheet(Replay& replay, uint64_t ship_id, std::ostream& out);

struct TimeSpan {
  double from_s = -std::numeric_limits<double>::infinity();
  double to_s = std::numeric_limits<double>::infinity();
};

// Tacview's text format, version 2.2.
void WriteAcmi(Replay& replay, const TimeSpan& span, std::ostream& out);

// One web page that needs nothing else.
void WriteDebrief(Replay& replay, const TimeSpan& span, const std::string& title,
                  std::ostream& out);

}  // namespace sortie::server
