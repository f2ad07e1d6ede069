#include "client_sdk/src/replicas.h"

#include <algorithm>
#include <atomic>
#include <thread>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client_sdk/src/link.h"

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
    const std::string name(absl::StripAsciiWhitespace(word));
    entries_.push_back({name, ServerAddress(name), {name}});
  }
}

bool Replicas::Has(Scheme scheme) const {
  return std::ranges::any_of(entries_,
                             [&](const Entry& entry) { return entry.address.scheme == scheme; });
}

const char* Replicas::FindFault(const Options& options) const {
  if (entries_.empty())
    return "the address is empty; give HOST:PORT, or several with commas between them";
  for (const Entry& entry : entries_) {
    if (entry.address.fault != nullptr) return entry.address.fault;
  }
  if (!kHasGrpc && Has(Scheme::kGrpc)) {
    return "this library has no gRPC; give the address ws://HOST:PORT of a server's --ws-listen, "
           "or "
           "local:// to have one started";
  }
  if (options.tls && Has(Scheme::kWebSocket))
    return "tls is set, but ws:// is not encrypted; begin the address with wss://";
  if (!options.record_dir.empty() && !Has(Scheme::kLocal))
    return "record_dir is for local:// alone; start any other server with --record-dir";
  if (!std::ranges::all_of(options.token, absl::ascii_isgraph))
    return "the token has a space, a line break or a character that is not ASCII; remove it";
  if (options.tls && !options.tls->ca_pem.empty() &&
      options.tls->ca_pem.find("-----BEGIN ") == std::string::npos) {
    return "tls.ca_pem holds no certificate; give the text of a PEM file, not its name";
  }
  const auto is_private = [](const Entry& entry) {
    return entry.address.is_on_this_machine || entry.address.scheme == Scheme::kSecureWebSocket;
  };
  if (!options.token.empty() && !options.tls && !options.link_is_encrypted &&
      !std::ranges::all_of(entries_, is_private)) {
    return "the token would cross the network unencrypted; use TLS, or set link_is_encrypted (a "
           "program's --link-is-encrypted) if something else encrypts the way to the server";
  }
  return nullptr;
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
    const std::string& host = entry.address.host;
    if (host.empty() || net::IsNumericHost(host) || entry.answer.valid()) continue;
    std::packaged_task<std::vector<std::string>()> task(
        [look_up = look_up_, host] { return look_up(host); });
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
    for (std::string& target : found) target = entry.address.At(target);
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
