#include "pilot/squad/team_picture.h"

namespace sortie::pilot {
namespace {

uint64_t Claim(uint32_t team, ShipHandle target) { return uint64_t{team} << 32U | target.slot; }

}  // namespace

void TeamPicture::Update(const Ships& ships) {
  claims_.clear();
  claims_.reserve(ships.size());
  contacts_.resize(ships.size());
  for (const Ship& ship : ships) {
    if (!ship.present || !ship.vehicle->is_ship()) continue;
    if (Find(ships, ship.target) != nullptr) claims_.push_back(Claim(ship.team, ship.target));
    Contact& contact = contacts_[ship.handle.slot];
    if (contact.ship != ship.handle) contact = {ship.handle};
    contact.fastest_mps = std::max(contact.fastest_mps, ship.motion.velocity.norm());
  }
  std::ranges::sort(claims_);
}

int TeamPicture::Attackers(uint32_t team, const Ship& contact) const {
  const auto [first, last] =
      std::equal_range(claims_.begin(), claims_.end(), Claim(team, contact.handle));
  return static_cast<int>(last - first);
}

float TeamPicture::TopSpeed(const Ship& contact) const {
  if (contact.vehicle->flyable()) return contact.vehicle->top_speed_mps;
  const size_t slot = contact.handle.slot;
  return slot < contacts_.size() && contacts_[slot].ship == contact.handle
             ? contacts_[slot].fastest_mps
             : 0;
}

}  // namespace sortie::pilot
