#include "client_sdk/src/news.h"

#include <utility>

namespace sortie::sdk {
namespace {

constexpr size_t kMaxProblems = 1000;
constexpr size_t kMaxEvents = 100'000;
// However many come at once, the host has this many ticks in which to take them.
constexpr uint64_t kTicksToTakeEvents = 60;

}  // namespace

void News::Add(Problem problem) {
  problem.tick = tick;
  if (problems.size() < kMaxProblems) {
    problems.push_back(std::move(problem));
  } else if (problems.size() == kMaxProblems) {
    problems.push_back({Problem::Code::kTooMany,
                        {},
                        "",
                        "more problems were left out; take them more often",
                        tick});
  }
}

void News::Tell(Event event) {
  event.tick = tick;
  events.push_back(std::move(event));
  if (events.size() <= kMaxEvents || events.front().tick + kTicksToTakeEvents >= tick) return;
  events.pop_front();
  if (std::exchange(has_dropped_events, true)) return;
  Add({Problem::Code::kTooMany,
       {},
       "",
       "over 100,000 events are waiting, so the oldest are being dropped; take them on every "
       "tick"});
}

// Talk never pushes out an outcome.
void News::Add(ShipId speaker, Radio call) {
  if (events.size() < kMaxEvents)
    Tell({.kind = Event::Kind::kRadio, .ship_id = speaker, .radio = std::move(call)});
}

}  // namespace sortie::sdk
