#include "client_sdk/src/replicas.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace sortie::sdk {
namespace {

constexpr std::chrono::milliseconds kLongestFirstLookUp{500};

// The worlds of one process take the replicas in turn, and each process begins somewhere else.
size_t NextTurn() {
  static std::atomic<size_t> turn{std::random_device()()};
  return turn++;
}

}  // namespace

Replicas::Replicas(const std::string& address, LookUp look_up) : look_up_(std::move(look_up)) {
  for (const absl::string_view word : absl::StrSplit(address, ',', absl::SkipWhitespace())) {
    Entry& entry = entries_.emplace_back();
    entry.name = std::string(absl::StripAsciiWhitespace(word));
    entry.targets = {entry.name};
    // Anything but NAME:PORT, such as [::1]:7678 or unix:/path, goes to gRPC as it is.
    const std::vector<std::string> parts = absl::StrSplit(entry.name, ':');
    if (parts.size() == 2 && !parts[1].empty() &&
        std::ranges::all_of(parts[1], absl::ascii_isdigit) && !IsNumericHost(parts[0])) {
      entry.host = parts[0];
      entry.port = parts[1];
    }
  }
}

bool Replicas::HasBadPort() const {
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    const std::vector<std::string> parts = absl::StrSplit(entry.name, ':');
    if (parts.size() != 2 || parts[0] == "unix" || parts[0] == "unix-abstract" || parts[0] == "dns")
      return false;
    int port = 0;
    return !absl::SimpleAtoi(parts[1], &port) || port < 1 || port > UINT16_MAX;
  });
}

bool Replicas::AreOnThisMachine() const {
  return std::ranges::all_of(entries_, [](const Entry& entry) {
    const std::string lower = absl::AsciiStrToLower(entry.name);
    absl::string_view name = lower;
    if (absl::StartsWith(name, "unix:") || absl::StartsWith(name, "unix-abstract:"))
      return entry.host.empty();
    for (const char* scheme : {"dns:///", "ipv4:", "ipv6:"}) absl::ConsumePrefix(&name, scheme);
    const size_t port_at = name.find_last_of(":]");
    const std::string host(port_at != name.npos && name[port_at] == ':' ? name.substr(0, port_at)
                                                                        : name);
    return host == "localhost" || host == "[::1]" ||
           (absl::StartsWith(host, "127.") && IsNumericHost(host));
  });
}

size_t Replicas::size() const {
  size_t count = 0;
  for (const Entry& entry : entries_) count += entry.targets.size();
  return count;
}

bool Replicas::Ready() {
  if (!first_asked_at_) {
    first_asked_at_ = Clock::now();
    LookUpAgain();
  }
  return !TakeAnswers() || !tried_.empty() ||
         Clock::now() - *first_asked_at_ >= kLongestFirstLookUp;
}

void Replicas::LookUpAgain() {
  TakeAnswers();
  for (Entry& entry : entries_) {
    if (entry.host.empty() || entry.answer.valid()) continue;
    std::packaged_task<std::vector<std::string>()> task(
        [look_up = look_up_, host = entry.host] { return look_up(host); });
    entry.answer = task.get_future();
    // Detached, so that a World can be destroyed while a name server is silent.
    std::thread(std::move(task)).detach();
  }
}

bool Replicas::TakeAnswers() {
  bool waiting = false;
  for (Entry& entry : entries_) {
    if (!entry.answer.valid()) continue;
    if (entry.answer.wait_for(Clock::duration::zero()) != std::future_status::ready) {
      waiting = true;
      continue;
    }
    std::vector<std::string> found = entry.answer.get();
    // The servers may well outlive their name server.
    if (found.empty()) continue;
    // Name servers shuffle their answers, which would undo the taking of turns.
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    for (std::string& target : found) target += ":" + entry.port;
    entry.targets = std::move(found);
  }
  return waiting;
}

std::vector<Replica> Replicas::Untried() const {
  std::vector<Replica> untried;
  for (const Entry& entry : entries_) {
    for (const std::string& target : entry.targets) {
      if (!tried_.contains(target)) untried.push_back({target, entry.name});
    }
  }
  return untried;
}

bool Replicas::HasUntried() {
  TakeAnswers();
  return !Untried().empty();
}

Replica Replicas::Next() {
  const bool first = tried_.empty();
  if (!HasUntried()) tried_.clear();
  const std::vector<Replica> untried = Untried();
  // By chance after the first, so that a lost server's worlds do not all land on its neighbour.
  const Replica& next = untried[(first ? NextTurn() : dice_()) % untried.size()];
  tried_.insert(next.target);
  return next;
}

}  // namespace sortie::sdk
