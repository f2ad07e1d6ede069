// What the operator or the system asks of the process.
#pragma once

#include <functional>

#include "server/clock.h"

namespace sortie::server {

enum class Signal {
  kNone,
  kStop,    // SIGINT, or Ctrl+C on Windows.
  kDrain,   // SIGTERM, or Ctrl+Break.
  kReload,  // SIGHUP.
};

// Call it before any thread starts, except within WithoutSignals.
void CatchSignals();
// kNone when the time is up.
Signal AwaitSignal(Clock::duration time);
// From any thread.
void AskToStop();

// The threads that `start` makes take no signals.
void WithoutSignals(const std::function<void()>& start);

}  // namespace sortie::server
