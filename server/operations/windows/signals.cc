#include "server/operations/signals.h"

#include <windows.h>

#include <condition_variable>
#include <mutex>
#include <utility>

namespace sortie::server {
namespace {

std::mutex signal_mutex;
std::condition_variable signalled;
Signal pending = Signal::kNone;

void Raise(Signal signal) {
  const std::lock_guard lock(signal_mutex);
  pending = signal;
  signalled.notify_all();
}

BOOL WINAPI OnConsoleEvent(DWORD event) {
  Raise(event == CTRL_BREAK_EVENT ? Signal::kDrain : Signal::kStop);
  // After the others, such as a closed window, Windows ends the process as soon as this returns.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return TRUE;
}

}  // namespace

void CatchSignals() { SetConsoleCtrlHandler(OnConsoleEvent, TRUE); }

Signal AwaitSignal(Clock::duration time) {
  std::unique_lock lock(signal_mutex);
  signalled.wait_for(lock, time, [] { return pending != Signal::kNone; });
  return std::exchange(pending, Signal::kNone);
}

void AskToStop() { Raise(Signal::kStop); }

void WithoutSignals(const std::function<void()>& start) { start(); }

}  // namespace sortie::server
