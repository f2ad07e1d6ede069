#pragma once

#include <set>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "client_sdk/src/definitions.h"
#include "client_sdk/src/memories.h"
#include "client_sdk/src/news.h"
#include "sortie/explanation.h"

namespace sortie::sdk {

// The ships as the server should have them, and the newest commands for each.
class Roster {
 public:
  struct Answer {
    double at_s;  // The time of the tick that it answers.
    Controls commands;
    Controls recover;
    float recover_s;
    Controls rest;
  };

  struct Entry {
    Ship ship;
    Definitions::Definition vehicle;
    Definitions::Definition doctrine;
    float health = 1;
    std::optional<State> state;
    std::optional<Controls> applied;
    std::optional<Answer> answer;
    std::vector<Aim> aims;
    uint64_t spawn_tick = 0;
    uint64_t hand_over_tick = 0;
    uint64_t first_tick = 0;  // Replies to earlier ticks were not meant for the ship as it is now.
    bool explained = false;
    bool is_omitted = false;  // The server did not take it, so no other is told of it.
    std::unique_ptr<Explanation> explanation;
    Ledger::Line spawn_line;
    Ledger::Line health_line;
    Ledger::Line target_line;  // Once the host has said.
  };

  Roster(Outbox& outbox, Ledger& ledger, Definitions& definitions, Memories& memories, News& news,
         float stale_after_s)
      : outbox_(outbox),
        ledger_(ledger),
        definitions_(definitions),
        memories_(memories),
        news_(news),
        stale_after_s_(stale_after_s) {}

  // Valid until the next Spawn or Remove.
  const Entry* Find(ShipId id) const;
  // Null, with a problem that names the call, for an unknown id.
  Entry* Require(ShipId id, const char* call);

  void Spawn(const Ship& ship);
  void Remove(Entry& entry, bool destroyed);
  void SetHealth(Entry& entry, float health);
  void SetDoctrine(Entry& entry, const std::string& doctrine);
  // Returns whether anything changed.
  bool HandOver(Entry& entry, FlownBy flown_by);
  void SetTarget(Entry& entry, std::optional<ShipId> target);
  void Teleport(Entry& entry);
  void ShiftOrigin(const Vec3& origin);
  void Omit(const v1::Omission& omission);

  // Older commands give way to the fallback.
  float stale_after_s() const { return stale_after_s_; }
  void SetStaleAfter(float age_s) { stale_after_s_ = age_s; }
  Commands CommandsFor(const Entry& entry, double now_s) const;
  // Replaces the states in the outbox's tick. The host last asked for commands at `asked_at_s`.
  void WriteStates(double asked_at_s);
  void Take(const v1::Reply& reply, double tick_time_s);
  void TakeLaunch(const v1::Event& event);
  void TakeBailOut(const v1::Event& event);
  // Whether it is a launch whose pilot or target has gone since.
  bool IsVoid(const Event& event) const;

 private:
  Entry* Current(ShipId id, uint64_t tick);
  void Report(Problem::Code code, ShipId id, const std::string& field, const std::string& what);
  bool CanFly(ShipId id, FlownBy flown_by, const Definitions::Definition& vehicle);
  Definitions::Definition DoctrineFor(ShipId id, const std::string& name);
  void KeepSpawn(Entry& entry);
  void KeepTarget(Entry& entry, std::optional<ShipId> target);
  void ForgetTarget(Entry& entry);
  // Whether the id names the same ship now as on that tick.
  bool WasThere(ShipId id, uint64_t tick) const;
  // Whether the pilot that had the ship on that tick still has it.
  bool StillFlies(ShipId id, uint64_t tick) const;
  void TakeAims(const v1::Aims& aims, uint64_t tick);

  Outbox& outbox_;
  Ledger& ledger_;
  Definitions& definitions_;
  Memories& memories_;
  News& news_;
  float stale_after_s_;
  std::vector<Entry> entries_;
  absl::flat_hash_map<ShipId, size_t> places_;
  std::set<std::pair<ShipId, ShipId>> chases_;  // Each target, and a ship that goes for it.
  absl::flat_hash_map<ShipId, std::set<std::string>> told_unknown_;  // The calls, by id.
};

}  // namespace sortie::sdk
