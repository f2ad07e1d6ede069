#include <cstdio>
#include <iostream>
#include <thread>

#include "absl/strings/ascii.h"
#include "proto/version.h"
#include "server/clock.h"
#include "server/command_line.h"
#include "server/operations/machine.h"
#include "server/operations/memory_budget.h"
#include "server/operations/signals.h"
#include "server/server.h"

#ifdef SORTIE_WITH_GRPC
#include "server/grpc/health.h"
#include "server/grpc/library_log.h"
#endif

namespace sortie::server {
namespace {

// Longer than streams and the recorder are given to end.
constexpr std::chrono::seconds kLongestStop{9};

// Of --local: a pipe that only the parent holds, and that the system closes however the parent
// ends.
absl::StatusOr<std::string> ReadTokenFromParent() {
  std::string token;
  std::getline(std::cin, token);
  absl::StripAsciiWhitespace(&token);
  if (token.empty())
    return absl::InvalidArgumentError("--local takes a token as the first line of standard input");
  std::thread([] {
    while (std::getchar() != EOF) continue;
    AskToStop();
  }).detach();
  return token;
}

void Announce(const Server& server) {
  const Addresses& at = server.addresses();
  for (const auto& [what, address] : {std::pair("listening", at.grpc),
                                      {"metrics", at.metrics},
                                      {"health", at.health},
                                      {"websocket", at.websocket},
                                      {"inspector", at.inspector}}) {
    if (!address.empty()) std::cout << what << " on " << address << '\n';
  }
  std::cout.flush();
  const Census census = server.TakeCensus();
  Log(LogLevel::kInfo, "started",
      {{"version", kVersion},
       {"address", at.grpc.empty() ? at.websocket : at.grpc},
       {"threads", static_cast<uint64_t>(census.worker_threads)},
       {"max_memory_mb", census.memory_limit_bytes / kBytesPerMb}});
}

// Returns when the worlds have left, the time is up, or another signal says to stop.
void Drain(Server& server, double drain_s) {
  server.Drain();
  Log(LogLevel::kInfo, "draining", {{"worlds", server.TakeCensus().worlds}, {"drain_s", drain_s}});
  const Clock::time_point deadline = Clock::now() + Span(drain_s);
  constexpr std::chrono::milliseconds kLookEvery{20};
  while (server.TakeCensus().worlds > 0 && Clock::now() < deadline) {
    const Signal signal = AwaitSignal(kLookEvery);
    if (signal == Signal::kStop || signal == Signal::kDrain) return;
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
  CatchSignals();
  RaiseFileLimit();
  ServerOptions options = line.options;
  if (line.is_local) {
    const absl::StatusOr<std::string> token = ReadTokenFromParent();
    if (!token.ok()) return token.status();
    options.token = *token;
  }
  const auto started = Server::Start(options);
  if (!started.ok()) return started.status();
  Server& server = **started;
  Announce(server);
  Signal signal = Signal::kNone;
  while (signal != Signal::kStop && signal != Signal::kDrain) {
    signal = AwaitSignal(std::chrono::hours(1));
    if (signal == Signal::kReload) server.ReadTokensAgain();
  }
  if (signal == Signal::kDrain) Drain(server, line.drain_s);
  Log(LogLevel::kInfo, "shutting down", {{"worlds", server.TakeCensus().worlds}});
  ExitSoonRegardless();
  return absl::OkStatus();
}

int Run(const CommandLine& line) {
  SetUpLog(line.log_level, line.log_format);
#ifdef SORTIE_WITH_GRPC
  CaptureGrpcLog();
  const absl::Status status = line.check_health ? CheckHealth(*line.check_health) : Serve(line);
#else
  const absl::Status status = Serve(line);
#endif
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
    const auto& line = std::get<sortie::server::CommandLine>(parsed);
    const int status = sortie::server::Run(line);
    // An orderly exit would wait for a log that nobody reads, or for the reader of the parent's
    // pipe.
    if (!sortie::server::FlushLog() || line.is_local) std::_Exit(status);
    return status;
  } catch (const std::exception& error) {
    std::cerr << "sortie-server: " << error.what() << '\n';
    return 1;
  }
}
