#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "client_sdk/src/server_address.h"
#include "net/names.h"
#include "sortie/world.h"

namespace sortie::sdk {

using Clock = std::chrono::steady_clock;

struct Replica {
  std::string target;  // What to connect to.
  std::string name;    // The entry of Options::address that it came from.
};

// The servers that Options::address stands for, and which of them to try next. Names are looked up
// on other threads, so no call blocks.
class Replicas {
 public:
  using LookUp = std::function<std::vector<std::string>(const std::string& host)>;

  explicit Replicas(const std::string& address, LookUp look_up = net::LookUpHost);

  size_t size() const;
  bool Has(Scheme scheme) const;
  // Why these options could never lead to a server, or null.
  const char* FindFault(const Options& options) const;
  // False for a moment after the first call, while the names are being looked up.
  bool Ready();
  // Takes effect when the answers come.
  void LookUpAgain();

  // One that has not been tried in this round. When all have, a new round begins.
  Replica Next();
  bool HasUntried();
  // Begins a round in which only this one has been tried.
  void SettleOn(const Replica& replica) { tried_ = {replica.target}; }

 private:
  struct Entry {
    std::string name;
    ServerAddress address;
    // Until a look-up succeeds, the name itself, for its link to look up or complain of.
    std::vector<std::string> targets;
    std::future<std::vector<std::string>> answer;
  };

  // Returns whether any look-up is still under way.
  bool TakeAnswers();
  std::vector<Replica> Untried() const;

  LookUp look_up_;
  std::vector<Entry> entries_;
  std::set<std::string> tried_;
  std::optional<Clock::time_point> first_asked_at_;
  std::minstd_rand dice_{std::random_device()()};
};

}  // namespace sortie::sdk
