#include "server/operations/signals.h"

#include <unistd.h>

#include <csignal>

#include "absl/cleanup/cleanup.h"
#include "absl/time/time.h"

namespace sortie::server {
namespace {

sigset_t Awaited() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  return signals;
}

}  // namespace

void CatchSignals() {
  // A file size limit or a closed log should fail one write, not end every world.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  const sigset_t signals = Awaited();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

Signal AwaitSignal(Clock::duration time) {
  const sigset_t signals = Awaited();
  const timespec timeout = absl::ToTimespec(absl::FromChrono(time));
  switch (sigtimedwait(&signals, nullptr, &timeout)) {
    case SIGINT:
      return Signal::kStop;
    case SIGTERM:
      return Signal::kDrain;
    case SIGHUP:
      return Signal::kReload;
    default:
      return Signal::kNone;
  }
}

void AskToStop() { kill(getpid(), SIGINT); }

void WithoutSignals(const std::function<void()>& start) {
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const absl::Cleanup restore = [&] { pthread_sigmask(SIG_SETMASK, &before, nullptr); };
  start();
}

}  // namespace sortie::server
