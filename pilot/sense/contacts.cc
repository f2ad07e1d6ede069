#include "pilot/sense/contacts.h"

namespace sortie::pilot {
namespace {

struct ContactsTuning {
  // A ship counts as in sight for so long after a look found it. Looks come about ten times a
  // second; shorter than that, and it flickers out of sight between them.
  float still_seen_s = 0.3F;
  // A lost ship is taken to fly on for about this long. Longer, and the search for one that turned
  // begins far from it.
  float flies_on_s = 8;
  // It is taken to stop so many of its radii short of a wall. Less, and the search leads into the
  // wall.
  float wall_room_radii = 2;
};
constexpr ContactsTuning kContacts;

uint64_t PictureOf(const Ship& ship) {
  return ship.vehicle->has_radio() ? ship.team : uint64_t{1} << 32U | ship.handle.life;
}

}  // namespace

v1::SetVisibility::Visibility Contacts::Override(uint32_t team, ShipHandle ship) const {
  const auto found = overrides_.find({team, ship.life});
  return found != overrides_.end() ? found->second.second
                                   : v1::SetVisibility::VISIBILITY_UNSPECIFIED;
}

void Contacts::SetOverride(uint32_t team, ShipHandle ship,
                           v1::SetVisibility::Visibility visibility) {
  if (visibility == v1::SetVisibility::VISIBILITY_UNSPECIFIED) {
    overrides_.erase({team, ship.life});
  } else {
    overrides_[{team, ship.life}] = {ship, visibility};
  }
}

const Ship* Contacts::AsSensed(const Ship& viewer, const Ship& other) const {
  if (!scene_.AreEnemies(viewer, other)) return &other;
  const auto told = Override(viewer.team, other.handle);
  const bool hidden = told == v1::SetVisibility::VISIBILITY_HIDDEN;
  if (told == v1::SetVisibility::VISIBILITY_SEEN || (viewer.vehicle->knows_all() && !hidden))
    return &other;
  const auto found = contacts_.find({PictureOf(viewer), other.handle.life});
  if (found == contacts_.end()) return nullptr;
  const Contact& contact = found->second;
  return contact.truly && !hidden &&
                 scene_.clock.Since(contact.seen_at_s) <
                     kContacts.still_seen_s + scene_.clock.usual_dt_s
             ? &other
             : &contact.stand_in;
}

float Contacts::UnseenFor(const Ship& viewer, ShipHandle handle) const {
  const Ship* known = Known(viewer, handle);
  if (known == nullptr || !known->remembered) return 0;
  return scene_.clock.Since(contacts_.at({PictureOf(viewer), handle.life}).seen_at_s);
}

ShipIndex::Found Contacts::Enemies(const Ship& viewer, const Position& near, float within_m,
                                   size_t count, Realm realm) const {
  if (!scene_.any_grounded && realm == Realm::kGround) return {};
  if (!scene_.any_grounded) realm = Realm::kAny;
  ShipIndex::Query query{.asker = &viewer,
                         .from = near,
                         .within_m = within_m,
                         .side = ShipIndex::Side::kEnemies,
                         .count = count};
  const bool knows_all = viewer.vehicle->knows_all() && overrides_.empty();
  if (knows_all && realm == Realm::kAny) return scene_.index.Nearest(query);
  if (!knows_all && overrides_.empty() && !counts_.contains(PictureOf(viewer))) return {};
  // The index has the true places, and a stand-in may be nearer or further.
  if (!knows_all) query.within_m = kFar;
  const auto is_near = [&](ShipHandle handle) {
    const Ship* ship = Known(viewer, handle);
    return ship != nullptr &&
           (realm == Realm::kAny || ship->grounded() == (realm == Realm::kGround)) &&
           Distance(near, ship->motion.position) - ship->vehicle->radius_m < within_m;
  };
  query.accepts.emplace(is_near);
  return scene_.index.Nearest(query);
}

void Contacts::Note(const Ship& viewer, const Ship& seen, float memory_s, bool truly) {
  const auto note = [&](uint64_t picture) {
    const auto [at, is_new] = contacts_.try_emplace({picture, seen.handle.life});
    if (is_new) ++counts_[picture];
    Contact& contact = at->second;
    if (!is_new && contact.seen_at_s == scene_.clock.now_s && (contact.truly || !truly)) return;
    contact = {seen, seen.motion, scene_.clock.now_s, scene_.clock.now_s + memory_s, truly};
    contact.stand_in.remembered = true;
    contact.stand_in.acceleration = contact.stand_in.motion.spin_body = Vec3::Zero();
  };
  if (!viewer.vehicle->has_radio()) return note(PictureOf(viewer));
  scene_.relations.VisitAllies(viewer.team, note);
}

std::optional<Contacts::Sighting> Contacts::LastSighting(const Ship& viewer,
                                                         ShipHandle handle) const {
  const auto found = contacts_.find({PictureOf(viewer), handle.life});
  if (found == contacts_.end()) return std::nullopt;
  const Contact& contact = found->second;
  return Sighting{contact.last.position, contact.last.velocity, contact.seen_at_s,
                  contact.forgotten_at_s};
}

void Contacts::Recall(const Ship& viewer, const Ship& seen, const Sighting& sighting) {
  const auto [at, is_new] = contacts_.try_emplace({PictureOf(viewer), seen.handle.life});
  if (is_new) ++counts_[PictureOf(viewer)];
  Contact& contact = at->second;
  if (!is_new && contact.seen_at_s >= sighting.seen_at_s) return;
  const Motion last{sighting.position, seen.motion.world_from_body, sighting.velocity};
  contact = {seen, last, sighting.seen_at_s, sighting.forgotten_at_s, /*truly=*/false};
  contact.stand_in.motion = last;
  contact.stand_in.mean_velocity = last.velocity;
  contact.stand_in.acceleration = Vec3::Zero();
  contact.stand_in.present = contact.stand_in.remembered = true;
}

void Contacts::Forget(const Ship& viewer, ShipHandle handle) {
  const auto found = contacts_.find({PictureOf(viewer), handle.life});
  if (found != contacts_.end()) found->second.forgotten_at_s = kNever;
}

void Contacts::Age() {
  std::erase_if(overrides_, [&](const auto& entry) {
    return Find(scene_.ships, entry.second.first) == nullptr;
  });
  for (auto at = contacts_.begin(); at != contacts_.end();) {
    Contact& contact = at->second;
    if (scene_.clock.now_s > contact.forgotten_at_s ||
        Find(scene_.ships, contact.stand_in.handle) == nullptr) {
      if (--counts_[at->first.first] == 0) counts_.erase(at->first.first);
      contacts_.erase(at++);
      continue;
    }
    ++at;
    const float speed_mps = contact.last.velocity.norm();
    if (speed_mps < 1e-3F) continue;
    // Dead reckoning: it is taken to slow down as the guess gets older, and stops short of any
    // wall.
    const float left =
        std::exp(-Square(scene_.clock.Since(contact.seen_at_s) / kContacts.flies_on_s));
    const float flown_m = speed_mps * kContacts.flies_on_s * std::sqrt(kPi) / 2 *
                          std::erf(scene_.clock.Since(contact.seen_at_s) / kContacts.flies_on_s);
    const float room_m = kContacts.wall_room_radii * contact.stand_in.vehicle->radius_m;
    const Vec3 heading = contact.last.velocity / speed_mps;
    const float open_m =
        scene_.level.Raycast(contact.last.position, heading, flown_m + room_m) - room_m;
    contact.stand_in.motion.position =
        Moved(contact.last.position, heading * std::max(open_m, 0.0F));
    contact.stand_in.mean_velocity = contact.stand_in.motion.velocity =
        contact.last.velocity * (open_m < 0.99F * flown_m ? 0 : left);
  }
}

}  // namespace sortie::pilot
