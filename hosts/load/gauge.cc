#include "hosts/load/gauge.h"

#include <httplib.h>
#include <netdb.h>

#include <ctime>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace sortie::load {
namespace {

namespace fs = std::filesystem;

struct Endpoint {
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
  auto operator<=>(const Endpoint&) const = default;

  std::string host;
  int port = 0;
};

std::optional<Endpoint> SplitAddress(const std::string& address) {
  const size_t colon = address.rfind(':');
  Endpoint endpoint{address.substr(0, colon)};
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(address.substr(colon + 1), &endpoint.port) || endpoint.port < 1 ||
      endpoint.port > 65'535) {
    return std::nullopt;
  }
  if (endpoint.host.starts_with('[')) endpoint.host = endpoint.host.substr(1, colon - 2);
  return endpoint;
}

std::string ReadText(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::vector<std::string> Words(absl::string_view line) {
  return absl::StrSplit(line, absl::ByAnyChar(" \t"), absl::SkipEmpty());
}

// The number that follows a line's first word. It throws when `source` has no such line.
double ValueOf(const std::string& name, const std::string& text, const std::string& source) {
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    if (!absl::StartsWith(line, name)) continue;
    const std::vector<std::string> words = Words(line);
    double value = 0;
    if (words.size() > 1 && words[0] == name && absl::SimpleAtod(words[1], &value)) return value;
  }
  throw std::runtime_error(absl::StrCat(source, " has no ", name));
}

// As the links in /proc/PID/fd name them.
std::set<std::string> ListeningSockets(int port) {
  std::set<std::string> sockets;
  for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    const std::string text = ReadText(table);
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      const std::vector<std::string> words = Words(line);
      constexpr const char* kListening = "0A";
      if (words.size() > 9 && words[1].ends_with(absl::StrFormat(":%04X", port)) &&
          words[3] == kListening) {
        sockets.insert(absl::StrCat("socket:[", words[9], "]"));
      }
    }
  }
  return sockets;
}

// Empty for one that has gone, or that this user may not read.
std::vector<fs::path> Children(const fs::path& directory) {
  std::vector<fs::path> children;
  std::error_code error;
  for (fs::directory_iterator at(directory, error); !error && at != end(at); at.increment(error))
    children.push_back(at->path());
  return children;
}

// Of one family only, so that a server with an address in each counts once.
std::set<Endpoint> Resolve(const Endpoint& endpoint) {
  std::set<Endpoint> found;
  for (const int family : {AF_INET, AF_INET6}) {
    const addrinfo hints{.ai_family = family, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (getaddrinfo(endpoint.host.c_str(), nullptr, &hints, &first) != 0) continue;
    for (const addrinfo* at = first; at != nullptr; at = at->ai_next) {
      std::array<char, NI_MAXHOST> host{};
      if (getnameinfo(at->ai_addr, at->ai_addrlen, host.data(), host.size(), nullptr, 0,
                      NI_NUMERICHOST) == 0) {
        found.insert({host.data(), endpoint.port});
      }
    }
    freeaddrinfo(first);
    return found;
  }
  throw std::runtime_error("--metrics: cannot resolve " + endpoint.host);
}

void AddMetrics(const Endpoint& endpoint, Usage& usage) {
  constexpr time_t kTimeoutS = 5;
  const std::string source = absl::StrCat("/metrics at ", endpoint.host, ":", endpoint.port);
  httplib::Client client(endpoint.host, endpoint.port);
  client.set_connection_timeout(kTimeoutS);
  client.set_read_timeout(kTimeoutS);
  const httplib::Result response = client.Get("/metrics");
  if (!response || response->status != 200) {
    throw std::runtime_error(
        absl::StrCat("cannot read ", source, "; give the address of a server's --metrics-listen"));
  }
  const auto value = [&](const char* name) { return ValueOf(name, response->body, source); };
  usage.cpu_s += value("process_cpu_seconds_total");
  usage.rss_bytes += value("process_resident_memory_bytes");
  usage.peak_rss_bytes += value("sortie_peak_resident_memory_bytes");
  usage.pilot_ticks = usage.pilot_ticks.value_or(0) + value("sortie_pilot_ticks_total");
}

}  // namespace

Gauge ProcessGauge(pid_t pid) {
  return [pid] {
    // Unlike /proc/PID/stat, this clock is finer than a hundredth of a second.
    clockid_t clock = 0;
    timespec cpu{};
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &cpu) != 0)
      throw std::runtime_error(absl::StrCat("the server's process, ", pid, ", has gone"));
    const std::string path = absl::StrCat("/proc/", pid, "/status");
    const std::string status = ReadText(path);
    return Usage{.cpu_s = static_cast<double>(cpu.tv_sec) + 1e-9 * static_cast<double>(cpu.tv_nsec),
                 .rss_bytes = 1024 * ValueOf("VmRSS:", status, path),
                 .peak_rss_bytes = 1024 * ValueOf("VmHWM:", status, path)};
  };
}

std::optional<pid_t> FindLocalServer(const std::string& address) {
  const std::optional<Endpoint> endpoint = SplitAddress(address);
  if (!endpoint || absl::StrContains(address, ',') ||
      !(endpoint->host == "localhost" || endpoint->host == "::1" ||
        endpoint->host.starts_with("127."))) {
    return std::nullopt;
  }
  const std::set<std::string> sockets = ListeningSockets(endpoint->port);
  std::set<pid_t> owners;
  for (const fs::path& process : Children("/proc")) {
    // The name rules out a proxy or a tunnel, whose CPU is not the server's.
    pid_t pid = 0;
    if (!absl::SimpleAtoi(process.filename().string(), &pid) ||
        ReadText(process / "comm") != "sortie-server\n") {
      continue;
    }
    for (const fs::path& descriptor : Children(process / "fd")) {
      std::error_code ignored;
      if (sockets.contains(fs::read_symlink(descriptor, ignored).string())) owners.insert(pid);
    }
  }
  return owners.size() == 1 ? std::optional(*owners.begin()) : std::nullopt;
}

Gauge MetricsGauge(const std::vector<std::string>& endpoints) {
  std::set<Endpoint> servers;
  for (const std::string& address : endpoints) {
    const std::optional<Endpoint> endpoint = SplitAddress(address);
    if (!endpoint) throw std::runtime_error("--metrics: \"" + address + "\" is not HOST:PORT");
    servers.merge(Resolve(*endpoint));
  }
  return [servers] {
    Usage usage;
    for (const Endpoint& server : servers) AddMetrics(server, usage);
    return usage;
  };
}

}  // namespace sortie::load
