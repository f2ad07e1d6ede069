// What every family's pilot saves.
#include "pilot/core/memory_frame.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

void Pilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  if (memory_.station) frame.StorePlace(*memory_.station, *out.mutable_station());
  for (uint32_t weapon = 0; weapon < frame.self.vehicle->mounts.size(); ++weapon) {
    if (gunner_.launched_at_s(weapon) == kNever) continue;
    saved::Launch& launch = *out.add_launches();
    launch.set_weapon(weapon);
    launch.set_ago_s(frame.Ago(gunner_.launched_at_s(weapon)));
  }
}

void Pilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  for (const saved::Launch& launch : memory.launches()) {
    if (launch.weapon() < frame.self.vehicle->mounts.size())
      gunner_.set_launched_at_s(launch.weapon(), frame.Happened(launch.ago_s()));
  }
}

void Pilot::HoldAt(const Position& station) {
  memory_.station = station;
  states_.KeepStation();
}

void Pilot::AddMilestones(Digest& digest) const { digest.Add(memory_.station.has_value()); }

}  // namespace sortie::pilot
