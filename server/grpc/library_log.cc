#include "server/grpc/library_log.h"

#include <grpcpp/grpcpp.h>

#include <string>

#include "server/operations/log.h"

// From 1.65 on, gRPC logs through Abseil.
#if GRPC_CPP_VERSION_MAJOR > 1 || GRPC_CPP_VERSION_MINOR >= 65
#include "absl/log/globals.h"
#include "absl/log/initialize.h"
#include "absl/log/log_sink.h"
#include "absl/log/log_sink_registry.h"

void sortie::server::CaptureGrpcLog() {
  struct Sink final : absl::LogSink {
    void Send(const absl::LogEntry& entry) override {
      Log(LogLevel::kDebug, "gRPC", {{"detail", std::string(entry.text_message())}});
    }
  };
  // Never freed, since gRPC's threads may log while the program exits.
  static auto* const sink = new Sink;
  absl::AddLogSink(sink);
  absl::SetStderrThreshold(absl::LogSeverityAtLeast::kFatal);
  absl::InitializeLog();
}
#else
#include <grpc/support/log.h>

void sortie::server::CaptureGrpcLog() {
  gpr_set_log_function([](gpr_log_func_args* args) {
    Log(LogLevel::kDebug, "gRPC", {{"detail", args->message}});
  });
}
#endif
