// What every family's pilot saves.
#include "pilot/core/memory_frame.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

namespace {

// Returns false if the ship that it belongs to has gone.
bool SaveBerth(const Berth& berth, const SaveFrame& frame, saved::Berth& out) {
  const Ship* host = frame.Other(berth.host);
  if (host == nullptr) return false;
  const Eigen::AngleAxisf turn(berth.attitude);
  host->piece != nullptr ? out.set_piece(*host->piece) : out.set_ship_id(host->id);
  Store(berth.place, *out.mutable_place());
  Store(berth.entry, *out.mutable_entry());
  Store(turn.axis() * turn.angle(), *out.mutable_turn());
  return true;
}

std::optional<Berth> RestoreBerth(const saved::Berth& berth, const RestoreFrame& frame) {
  const Ship* host =
      berth.has_piece() ? frame.find_piece(berth.piece()) : frame.find(berth.ship_id());
  if (host == nullptr || host == &frame.self) return std::nullopt;
  return Berth{host->handle, Restored(berth.place(), kMaxSizeM), Restored(berth.entry(), kMaxSizeM),
               Rotation(Restored(berth.turn(), kPi))};
}

}  // namespace

void Pilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  if (memory_.station) frame.StorePlace(*memory_.station, *out.mutable_station());
  if (memory_.berth && !SaveBerth(*memory_.berth, frame, *out.mutable_berth())) out.clear_berth();
  if (out.has_berth()) out.mutable_berth()->set_is_docked(memory_.is_docked);
  if (memory_.home && !SaveBerth(*memory_.home, frame, *out.mutable_home())) out.clear_home();
  if (memory_.is_moored() &&
      !SaveBerth({memory_.mooring.frame, memory_.mooring.place}, frame, *out.mutable_mooring()))
    out.clear_mooring();
  out.set_goes_home(memory_.goes_home);
  out.set_flees(memory_.flees);
  for (uint32_t weapon = 0; weapon < frame.self.vehicle->mounts.size(); ++weapon) {
    if (gunner_.launched_at_s(weapon) == kNever) continue;
    saved::Launch& launch = *out.add_launches();
    launch.set_weapon(weapon);
    launch.set_ago_s(frame.Ago(gunner_.launched_at_s(weapon)));
  }
}

void Pilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  if (frame.self.vehicle->strafes) {
    if (memory.has_berth()) memory_.berth = RestoreBerth(memory.berth(), frame);
    if (memory.has_home()) memory_.home = RestoreBerth(memory.home(), frame);
    memory_.is_docked = memory_.berth && memory.berth().is_docked();
    memory_.goes_home = memory.goes_home();
  }
  if (const auto mooring =
          memory.has_mooring() ? RestoreBerth(memory.mooring(), frame) : std::nullopt)
    memory_.mooring = {mooring->host, mooring->place, frame.Place(memory.station())};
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
             memory_.flees, memory_.goes_home);
}

}  // namespace sortie::pilot
