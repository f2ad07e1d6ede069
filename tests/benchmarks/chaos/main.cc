// Kills, freezes and drains three replicas while games are in flight, and prints what that cost.
//
// usage: chaos FAULTS SEED
#include <array>
#include <atomic>
#include <deque>
#include <future>
#include <iostream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "absl/strings/str_cat.h"
#include "hosts/common/private_server.h"
#include "tests/benchmarks/chaos/scripts.h"

namespace sortie::chaos {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

// One game server, which plays a script again and again on a thread of its own.
class Host {
 public:
  // At a `pace` of 1 it posts in real time. Above that, it steps in lockstep so many times faster.
  Host(Script script, double pace, const std::string& address, uint64_t seed)
      : script_(std::move(script)), pace_(pace), address_(address), dice_(seed, 0) {}

  std::string server() const {
    const std::lock_guard lock(mutex_);
    return server_;
  }
  // Plays out the present game at full speed.
  Findings Finish() {
    is_finishing_ = true;
    return findings_.get();
  }

 private:
  Findings PlayAll() {
    Findings findings;
    while (!is_finishing_) findings += Play();
    return findings;
  }

  Findings Play() {
    arena::Match match({.address = address_, .seed = dice_.Bits()},
                       std::make_shared<const arena::Stage>(script_.scenery));
    Audit audit;
    const Director direct = script_.begin(match, audit, dice_);
    Findings findings{.worlds = 1};
    answered_at_ = due_at_ = Clock::now();
    while (!audit.IsContent() && match.time_s() < script_.longest_s) {
      direct();
      if (const Status status = Tick(match, findings); !status.ok()) {
        findings.lost_worlds.push_back(script_.name + ": " + status.message);
        break;
      }
      TakeNews(match, audit, findings);
    }
    if (findings.breaks != static_cast<int>(match.pilots().progress().breaks))
      findings.lost_events.push_back(script_.name + ": the news of a break");
    return findings += audit.Close();
  }

  Status Tick(arena::Match& match, Findings& findings) {
    World& pilots = match.pilots();
    const uint64_t answered = pilots.progress().answered_tick;
    match.TellStates();
    Status status = pace_ > 1 || is_finishing_
                        ? pilots.Step(match.time_s(), std::chrono::minutes(1))
                        : pilots.Post(match.time_s());
    const Clock::time_point now = Clock::now();
    if (pilots.progress().answered_tick > answered) {
      findings.longest_wait_s = std::max(findings.longest_wait_s,
                                         Seconds(now - std::exchange(answered_at_, now)).count());
      const std::lock_guard lock(mutex_);
      server_ = pilots.server();
    }
    match.TakeCommands();
    match.Advance(1 / script_.hz);
    due_at_ =
        std::max(now, due_at_ + duration_cast<Clock::duration>(Seconds(1 / script_.hz / pace_)));
    if (!is_finishing_) std::this_thread::sleep_until(due_at_);
    return status;
  }

  void TakeNews(arena::Match& match, Audit& audit, Findings& findings) const {
    for (const Event& event : match.TakeEvents()) audit.Hear(event);
    for (const Problem& problem : match.pilots().TakeProblems()) {
      if (problem.code == Problem::Code::kConnectionBroke) {
        ++findings.breaks;
      } else if (problem.code == Problem::Code::kOverloaded) {
        ++findings.overloads;
      } else {
        findings.problems.push_back(script_.name + ": " + problem.message);
      }
    }
    using Cause = arena::Happenings::Loss::Cause;
    for (const auto& loss : match.happenings().losses) {
      const bool crashed = loss.cause == Cause::kLevel || loss.cause == Cause::kCollision;
      if (crashed && loss.health <= kWreckHealth) continue;
      if (crashed)
        findings.crashes.push_back(
            absl::StrCat(script_.name, ", ship ", loss.ship, ": ", loss.how));
      audit.Excuse(loss.ship);
    }
  }

  const Script script_;
  const double pace_;
  const std::string address_;
  arena::Dice dice_;
  Clock::time_point answered_at_;
  Clock::time_point due_at_;
  mutable std::mutex mutex_;
  std::string server_;
  std::atomic<bool> is_finishing_ = false;
  std::future<Findings> findings_ = std::async(std::launch::async, &Host::PlayAll, this);
};

void Pause(arena::Dice& dice, double least_s, double most_s) {
  std::this_thread::sleep_for(Seconds(dice.Between(least_s, most_s)));
}

// Returns the fault's name, once the replica is back.
const char* Harm(std::optional<hosts::PrivateServer>& server, arena::Dice& dice) {
  const size_t kind = dice.Below(3);
  if (kind == 0) {
    kill(server->pid(), SIGSTOP);
    Pause(dice, 2.1, 2.5);
    kill(server->pid(), SIGCONT);
    return "freezes";
  }
  const std::string address = server->address();
  server->Stop(kind == 1 ? SIGKILL : SIGTERM);
  Pause(dice, 0, 1);
  server.emplace(std::vector<std::string>(), address);
  return kind == 1 ? "kills" : "drains";
}

nlohmann::json Campaign(int faults, uint64_t seed) {
  std::array<std::optional<hosts::PrivateServer>, 3> servers;
  std::string address;
  for (auto& server : servers) absl::StrAppend(&address, server.emplace().address(), ",");
  arena::Dice dice(seed, 0);
  std::deque<Host> games;
  for (const double pace : {1, 1, 10, 10})
    games.emplace_back(AirMission(), pace, address, dice.Bits());
  for (const double pace : {1, 2})
    games.emplace_back(CityBattle(dice.Bits()), pace, address, dice.Bits());

  std::map<std::string, int> counts = {{"kills", 0}, {"freezes", 0}, {"drains", 0}};
  for (int done = 0; done < faults;) {
    Pause(dice, 0.2, 1);
    // Always one that has a world.
    const std::string victim = games[dice.Below(games.size())].server();
    for (auto& server : servers) {
      if (server->address() != victim) continue;
      ++counts[Harm(server, dice)];
      ++done;
    }
  }
  Findings all;
  for (Host& game : games) all += game.Finish();

  nlohmann::json figures = counts;
  figures.update({{"worlds", all.worlds},
                  {"orders", all.orders},
                  {"events", all.events},
                  {"breaks", all.breaks},
                  {"overloads", all.overloads},
                  {"longest_wait_s", all.longest_wait_s}});
  for (const auto& [key, lines] : {std::pair("lost_worlds", all.lost_worlds),
                                   {"lost_orders", all.lost_orders},
                                   {"lost_events", all.lost_events},
                                   {"repeated_events", all.repeated_events},
                                   {"problems", all.problems},
                                   {"crashes", all.crashes}}) {
    figures[key] = lines.size();
    for (const std::string& line : lines) std::cerr << key << ": " << line << '\n';
  }
  return figures;
}

}  // namespace
}  // namespace sortie::chaos

int main(int count, char** words) {
  if (count != 3) {
    std::cerr << "usage: chaos FAULTS SEED\n";
    return 2;
  }
  std::cout << sortie::chaos::Campaign(std::stoi(words[1]), std::stoull(words[2])) << '\n';
}
