#include <sys/resource.h>

#include <csignal>
#include <iostream>
#include <thread>

#include "proto/version.h"
#include "server/clock.h"
#include "server/command_line.h"
#include "server/grpc/health.h"
#include "server/grpc/library_log.h"
#include "server/grpc/server.h"
#include "server/operations/memory_budget.h"

namespace sortie::server {
namespace {

// Longer than streams and the recorder are given to end.
constexpr std::chrono::seconds kLongestStop{9};

// Before any thread starts, so that only sigwait receives them.
sigset_t BlockSignals() {
  // A file size limit or a closed log should fail one write, not end every world.
  std::signal(SIGXFSZ, SIG_IGN);
  std::signal(SIGPIPE, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return signals;
}

// Each world has a connection, and the usual soft limit is below --max-worlds.
void RaiseFileLimit() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

void Announce(const Server& server) {
  std::cout << "listening on " << server.address() << '\n';
  if (!server.metrics_address().empty())
    std::cout << "metrics on " << server.metrics_address() << '\n';
  if (!server.health_address().empty())
    std::cout << "health on " << server.health_address() << '\n';
  std::cout.flush();
  const Census census = server.TakeCensus();
  Log(LogLevel::kInfo, "started",
      {{"version", kVersion},
       {"address", server.address()},
       {"threads", static_cast<uint64_t>(census.worker_threads)},
       {"max_memory_mb", census.memory_limit_bytes / kBytesPerMb}});
}

// Returns when the worlds have left, the time is up, or another signal says to stop.
void Drain(Server& server, double drain_s, const sigset_t& signals) {
  server.Drain();
  Log(LogLevel::kInfo, "draining", {{"worlds", server.TakeCensus().worlds}, {"drain_s", drain_s}});
  const Clock::time_point deadline = Clock::now() + Span(drain_s);
  constexpr timespec kLookEvery{.tv_sec = 0, .tv_nsec = 20'000'000};
  while (server.TakeCensus().worlds > 0 && Clock::now() < deadline) {
    const int signal = sigtimedwait(&signals, nullptr, &kLookEvery);
    if (signal == SIGINT || signal == SIGTERM) return;
  }
}

// A worker that is stuck cannot be joined.
void ExitSoonRegardless() {
  std::thread([] {
    std::this_thread::sleep_for(kLongestStop);
    Log(LogLevel::kError, "exiting without waiting for the workers");
    FlushLog();
    std::_Exit(1);
  }).detach();
}

absl::Status Serve(const CommandLine& line) {
  const sigset_t signals = BlockSignals();
  RaiseFileLimit();
  const auto started = Server::Start(line.options);
  if (!started.ok()) return started.status();
  Server& server = **started;
  Announce(server);
  int signal = 0;
  while (sigwait(&signals, &signal) == 0 && signal == SIGHUP) server.ReadTokensAgain();
  if (signal == SIGTERM) Drain(server, line.drain_s, signals);
  Log(LogLevel::kInfo, "shutting down", {{"worlds", server.TakeCensus().worlds}});
  ExitSoonRegardless();
  return absl::OkStatus();
}

int Run(const CommandLine& line) {
  SetUpLog(line.log_level, line.log_format);
  CaptureGrpcLog();
  const absl::Status status = line.check_health ? CheckHealth(*line.check_health) : Serve(line);
  if (status.ok()) return 0;
  if (line.log_format == LogFormat::kJson) {
    Log(LogLevel::kError, "failed", {{"reason", std::string(status.message())}});
  } else {
    std::cerr << "sortie-server: " << status.message() << '\n';
  }
  return 1;
}

}  // namespace
}  // namespace sortie::server

int main(int argc, char** argv) {
  sortie::server::ShapeTheHeap();
  try {
    const auto parsed = sortie::server::ParseCommandLine(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    const int status = sortie::server::Run(std::get<sortie::server::CommandLine>(parsed));
    // An orderly exit would wait for a log that nobody reads.
    if (!sortie::server::FlushLog()) std::_Exit(status);
    return status;
  } catch (const std::exception& error) {
    std::cerr << "sortie-server: " << error.what() << '\n';
    return 1;
  }
}
