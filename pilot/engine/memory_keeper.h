#pragma once

#include <set>

#include "pilot/core/memory_types.h"
#include "pilot/engine/dispatcher.h"

namespace sortie::pilot {

// Holds the memories that the host has given back until their ships fly, and says whose the host
// is to be sent.
class MemoryKeeper {
 public:
  MemoryKeeper(Scene& scene, Agents& agents, ChainOfCommand& command, Dispatcher& dispatcher);
  ~MemoryKeeper();

  void Load(ShipHandle ship, std::unique_ptr<saved::Pilot> memory);
  // The ship has changed hands, so a memory that waits is no longer its pilot's.
  void Unload(ShipHandle ship);
  // The host has moved the ship since a memory that waits was saved, or back to where it was then.
  void NoteTeleport(ShipHandle ship);

  struct Moment {
    double host_time_s;
    uint64_t world_seed;
    absl::FunctionRef<bool(ShipHandle)> has_moved;
    absl::FunctionRef<const Ship*(ShipId)> find;
    absl::FunctionRef<const Ship*(const std::string&)> find_piece;
    Conference& conference;
  };
  // Gives each waiting memory to its pilot, if the ship has a state on this tick.
  void Restore(const Moment& moment);

  // These two hold until the next TakeDue. A memory that waits goes back only if it is asked for.
  void Ask(ShipHandle ship);
  void NoteNews(ShipHandle ship);
  using MayHaveChanged = absl::FunctionRef<bool(size_t slot)>;
  // By slot. Without `keeps_fresh`, only those that were asked for. Valid until the next call.
  std::span<const ShipHandle> TakeDue(bool keeps_fresh, MayHaveChanged may_have_changed,
                                      Workers& workers);
  // Safe for different ships at once.
  void Save(ShipHandle ship, double host_time_s, saved::Pilot& out) const;

 private:
  struct Entry;

  // Afresh for a ship that has taken over the slot.
  Entry& EntryOf(ShipHandle ship);
  void RestoreOne(ShipHandle handle, bool restores_squad, const Moment& moment);
  const char* Intern(const std::string& text);
  bool CanSave(size_t slot) const;
  void NoteChanges(MayHaveChanged may_have_changed, Workers& workers);
  void TakeTurns();

  Scene& scene_;
  Agents& agents_;
  ChainOfCommand& command_;
  Dispatcher& dispatcher_;
  std::vector<Entry> entries_;  // By slot.
  std::vector<ShipHandle> waiting_;
  std::vector<ShipHandle> due_;
  bool any_asked_ = false;
  std::set<std::string> texts_;
  // Of the routine round: whose turn is next, and how many turns have come and not been taken.
  size_t next_slot_ = 0;
  double turns_ = 0;
  double turned_at_s_ = 0;
};

}  // namespace sortie::pilot
