// What every family's pilot saves.
#include "pilot/core/memory_frame.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

void Pilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  if (memory_.station) frame.StorePlace(*memory_.station, *out.mutable_station());
  if (const Ship* host = memory_.berth ? frame.Other(memory_.berth->host) : nullptr) {
    saved::Berth& berth = *out.mutable_berth();
    const Eigen::AngleAxisf turn(memory_.berth->attitude);
    berth.set_ship_id(host->id);
    Store(memory_.berth->place, *berth.mutable_place());
    Store(memory_.berth->entry, *berth.mutable_entry());
    Store(turn.axis() * turn.angle(), *berth.mutable_turn());
    berth.set_is_docked(memory_.is_docked);
  }
  out.set_flees(memory_.flees);
  for (uint32_t weapon = 0; weapon < frame.self.vehicle->mounts.size(); ++weapon) {
    if (gunner_.launched_at_s(weapon) == kNever) continue;
    saved::Launch& launch = *out.add_launches();
    launch.set_weapon(weapon);
    launch.set_ago_s(frame.Ago(gunner_.launched_at_s(weapon)));
  }
}

void Pilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  const saved::Berth& berth = memory.berth();
  const Ship* host = memory.has_berth() ? frame.find(berth.ship_id()) : nullptr;
  if (host != nullptr && host != &frame.self && frame.self.vehicle->strafes) {
    memory_.berth = {host->handle, Restored(berth.place(), kMaxSizeM),
                     Restored(berth.entry(), kMaxSizeM), Rotation(Restored(berth.turn(), kPi))};
    memory_.is_docked = berth.is_docked();
  }
  memory_.flees = memory.flees();
  for (const saved::Launch& launch : memory.launches()) {
    if (launch.weapon() < frame.self.vehicle->mounts.size())
      gunner_.set_launched_at_s(launch.weapon(), frame.Happened(launch.ago_s()));
  }
}

void Pilot::HoldAt(const Position& station) {
  memory_.station = station;
  states_.KeepStation();
}

void Pilot::AddMilestones(Digest& digest) const {
  digest.Add(memory_.station.has_value(), memory_.berth.has_value(), memory_.is_docked,
             memory_.flees);
}

}  // namespace sortie::pilot
