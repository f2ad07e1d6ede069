#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sortie::load {

// What a server has used since it started, or the sum for several.
struct Usage {
  double cpu_s = 0;
  double rss_bytes = 0;
  double peak_rss_bytes = 0;
  std::optional<double> pilot_ticks;  // For all of its hosts.
};

// Throws std::runtime_error when the server cannot be read.
using Gauge = std::function<Usage()>;

Gauge ProcessGauge(pid_t pid);

// The sortie-server that listens at a loopback HOST:PORT, if this user may see it.
std::optional<pid_t> FindLocalServer(const std::string& address);

// Reads /metrics at each HOST:PORT, and at every address of a name that has several. Throws
// std::runtime_error for one that cannot be resolved.
Gauge MetricsGauge(const std::vector<std::string>& endpoints);

}  // namespace sortie::load
