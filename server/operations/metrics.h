#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace sortie::server {

// The server as it is at one moment.
struct Census {
  size_t worlds = 0;
  size_t max_worlds = 0;
  size_t pilots = 0;
  size_t overloaded_worlds = 0;
  size_t queued_bytes = 0;
  int worker_threads = 0;
  double worker_busy_s = 0;
  uint64_t memory_limit_bytes = 0;
  bool draining = false;
  bool wedged = false;
};

// What Prometheus is told. Any thread may call.
class Metrics {
 public:
  Metrics();
  ~Metrics();

  // Serves /metrics, and returns the address with the port that was really bound. `take_census` is
  // called for each scrape, until StopServing.
  absl::StatusOr<std::string> Serve(const std::string& listen, std::function<Census()> take_census);
  void StopServing();

  void NoteFlownTick(size_t pilots, double latency_s);
  void NoteSkippedTick();
  void NoteEnding(absl::StatusCode status);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sortie::server
