// A world's doors to its pilots' memories.
#include "pilot/engine/world_shared.h"
#include "pilot_memory.pb.h"

namespace sortie::pilot {

bool World::LoadMemory(ShipHandle ship, std::unique_ptr<saved::Pilot> memory) {
  if (memory->family() !=
      static_cast<uint32_t>(scene_.ships[ship.slot].vehicle->sheet.family_case()))
    return false;
  for (const saved::Berth* berth : {&memory->berth(), &memory->home(), &memory->mooring()}) {
    if (berth->has_piece()) MakeStandIn(berth->piece());
  }
  shared_->memories.Load(ship, std::move(memory));
  return true;
}

void World::RestoreMemories() {
  // It is asked only of those whose pilots are about to be replaced.
  const auto has_moved = [this](ShipHandle ship) {
    details_[ship.slot].Restart();
    return HasMoved(ship);
  };
  shared_->memories.Restore(
      {host_time_s_.value_or(0), settings_.seed, has_moved, [this](ShipId id) { return Find(id); },
       [this](const std::string& piece) { return FindStandIn(piece); }, conference_});
}

void World::AskForMemory(ShipHandle ship) { shared_->memories.Ask(ship); }

void World::NoteNews(ShipHandle ship) { shared_->memories.NoteNews(ship); }

std::span<const ShipHandle> World::TakeDueMemories(bool keeps_fresh) {
  return shared_->memories.TakeDue(
      keeps_fresh, [this](size_t slot) { return details_[slot].is_reviewed(); }, workers_);
}

void World::SaveMemory(ShipHandle ship, saved::Pilot& out) const {
  shared_->memories.Save(ship, host_time_s_.value_or(0), out);
}

}  // namespace sortie::pilot
