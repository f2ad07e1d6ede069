#pragma once

#include <vector>

#include "sortie/orders.h"

namespace sortie::sdk {

// What the host has yet to take.
struct News {
  // A host that never takes problems does not fill its memory with them.
  void Add(Problem problem) {
    constexpr size_t kMaxProblems = 1000;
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

  void Tell(Event event) {
    event.tick = tick;
    events.push_back(std::move(event));
  }

  // Nor does one that never takes events fill it with talk.
  void Add(ShipId speaker, Radio call) {
    constexpr size_t kMaxEvents = 100'000;
    if (events.size() < kMaxEvents)
      Tell({.kind = Event::Kind::kRadio, .ship_id = speaker, .radio = std::move(call)});
  }

  template <class Matches>
  void DropLaunches(Matches matches) {
    std::erase_if(events, [&](const Event& event) {
      return event.kind == Event::Kind::kLaunch && matches(event);
    });
  }

  uint64_t tick = 0;  // Of what is added.
  std::vector<Event> events;
  std::vector<Problem> problems;
};

}  // namespace sortie::sdk
