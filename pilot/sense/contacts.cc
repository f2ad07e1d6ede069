#include "pilot/sense/contacts.h"

#include <set>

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
  // Enemies are sought this much of their flight further off, since an index has older places.
  // Less, and one that has just come into range is missed.
  float index_lag_s = 0.5F;
  // A search may pass over so many hidden ships. For more, a team gets an index without them.
  size_t few_hidden = 16;
};
constexpr ContactsTuning kContacts;

// The nearest of both, which have no ship in common.
ShipIndex::Found Merged(const ShipIndex::Found& a, const ShipIndex::Found& b, size_t count) {
  if (a.size == 0) return b;
  ShipIndex::Found both{};
  for (size_t i = 0, j = 0; both.size < std::min(count, a.size + b.size); ++both.size) {
    const bool takes_a = j == b.size || (i < a.size && a.distances_m[i] <= b.distances_m[j]);
    const size_t at = takes_a ? i++ : j++;
    both.ships[both.size] = (takes_a ? a : b).ships[at];
    both.distances_m[both.size] = (takes_a ? a : b).distances_m[at];
  }
  return both;
}

}  // namespace

uint64_t Contacts::PictureOf(const Ship& ship) const {
  return ship.vehicle->has_radio() ? Relations::GroupOf(nets_, ship.team)
                                   : uint64_t{1} << 32U | ship.handle.life;
}

v1::SetVisibility::Visibility Contacts::Override(uint32_t team, ShipHandle ship) const {
  const auto told = overrides_.find(team);
  if (told == overrides_.end()) return v1::SetVisibility::VISIBILITY_UNSPECIFIED;
  const auto found = told->second.by_life.find(ship.life);
  return found != told->second.by_life.end() ? found->second.second
                                             : v1::SetVisibility::VISIBILITY_UNSPECIFIED;
}

void Contacts::SetOverride(uint32_t team, ShipHandle ship,
                           v1::SetVisibility::Visibility visibility) {
  if (Override(team, ship) == visibility) return;
  Overrides& told = overrides_.try_emplace(team, scene_.relations).first->second;
  told.stale = true;
  if (visibility != v1::SetVisibility::VISIBILITY_UNSPECIFIED) {
    told.by_life[ship.life] = {ship, visibility};
    return;
  }
  told.by_life.erase(ship.life);
  if (told.by_life.empty()) overrides_.erase(team);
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
                         .count = count,
                         .realm = realm};
  const auto entry = overrides_.find(viewer.team);
  const Overrides* told = entry != overrides_.end() ? &entry->second : nullptr;
  const bool knows_all = viewer.vehicle->knows_all();
  const bool misses_none = knows_all && (told == nullptr || !told->hides);
  if (misses_none && realm == Realm::kAny) return scene_.index.Nearest(query);

  // An enemy is known either outright, or by the viewer's picture.
  const auto search = [&](const ShipIndex& index, bool outright) {
    const auto is_near = [&](ShipHandle handle) {
      const Ship* ship = Known(viewer, handle);
      if (ship == nullptr) return false;
      const bool is_outright =
          knows_all ? !ship->remembered
                    : Override(viewer.team, handle) == v1::SetVisibility::VISIBILITY_SEEN;
      return is_outright == outright &&
             (realm == Realm::kAny || ship->grounded() == (realm == Realm::kGround)) &&
             Distance(near, ship->motion.position) - ship->vehicle->radius_m < within_m;
    };
    ShipIndex::Query wider = query;
    wider.within_m += kContacts.index_lag_s * index.top_speed_mps();
    wider.accepts.emplace(is_near);
    return index.Nearest(wider);
  };
  ShipIndex::Found found{};
  if (knows_all) {
    found = search(told != nullptr && told->hides_many ? told->unhidden : scene_.index, true);
  } else if (told != nullptr) {
    found = search(told->seen, true);
  }
  const auto picture = misses_none ? pictures_.end() : pictures_.find(PictureOf(viewer));
  if (picture == pictures_.end()) return found;
  return Merged(found, search(picture->second->index, false), count);
}

void Contacts::File(uint64_t picture, const Contact& contact) {
  std::unique_ptr<Picture>& kept = pictures_[picture];
  if (!kept) kept = std::make_unique<Picture>(scene_.relations);
  const ShipHandle ship = contact.stand_in.handle;
  if (contacts_.insert_or_assign(Key(picture, ship.life), contact).second)
    kept->ships.push_back(ship);
  if (!std::exchange(kept->stale, true)) stale_pictures_.push_back(picture);
}

void Contacts::Note(const Ship& viewer, const Ship& seen, float memory_s, bool truly) {
  const double now_s = scene_.clock.now_s;
  const auto note = [&](uint64_t picture) {
    const auto old = contacts_.find({picture, seen.handle.life});
    if (old != contacts_.end() && old->second.seen_at_s == now_s && (old->second.truly || !truly))
      return;
    Contact contact{seen, seen.motion, now_s, now_s + memory_s, truly};
    contact.stand_in.remembered = true;
    contact.stand_in.acceleration = contact.stand_in.motion.spin_body = Vec3::Zero();
    File(picture, contact);
  };
  if (!viewer.vehicle->has_radio()) return note(PictureOf(viewer));
  scene_.relations.VisitNets(viewer.team, note);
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
  const auto old = contacts_.find({PictureOf(viewer), seen.handle.life});
  if (old != contacts_.end() && old->second.seen_at_s >= sighting.seen_at_s) return;
  const Motion last{sighting.position, seen.motion.world_from_body, sighting.velocity};
  Contact contact{seen, last, sighting.seen_at_s, sighting.forgotten_at_s, /*truly=*/false};
  contact.stand_in.motion = last;
  contact.stand_in.mean_velocity = last.velocity;
  contact.stand_in.acceleration = Vec3::Zero();
  contact.stand_in.present = contact.stand_in.remembered = true;
  File(PictureOf(viewer), contact);
}

void Contacts::Forget(const Ship& viewer, ShipHandle handle) {
  const auto found = contacts_.find({PictureOf(viewer), handle.life});
  if (found != contacts_.end()) found->second.forgotten_at_s = kNever;
}

// Dead reckoning: it is taken to slow down as the guess gets older, and stops short of any wall.
void Contacts::MoveOn(Contact& contact) const {
  const float speed_mps = contact.last.velocity.norm();
  if (speed_mps < 1e-3F) return;
  const float left =
      std::exp(-Square(scene_.clock.Since(contact.seen_at_s) / kContacts.flies_on_s));
  const float flown_m = speed_mps * kContacts.flies_on_s * std::sqrt(kPi) / 2 *
                        std::erf(scene_.clock.Since(contact.seen_at_s) / kContacts.flies_on_s);
  const float room_m = kContacts.wall_room_radii * contact.stand_in.vehicle->radius_m;
  const Vec3 heading = contact.last.velocity / speed_mps;
  const float open_m =
      scene_.level.Raycast(contact.last.position, heading, flown_m + room_m) - room_m;
  contact.stand_in.motion.position = Moved(contact.last.position, heading * std::max(open_m, 0.0F));
  contact.stand_in.mean_velocity = contact.stand_in.motion.velocity =
      contact.last.velocity * (open_m < 0.99F * flown_m ? 0 : left);
}

void Contacts::Age() {
  for (auto& [team, told] : overrides_) {
    absl::erase_if(told.by_life, [&](const auto& entry) {
      return Find(scene_.ships, entry.second.first) == nullptr;
    });
    told.stale = true;
  }
  std::erase_if(overrides_, [](const auto& entry) { return entry.second.by_life.empty(); });

  for (const auto& entry : pictures_) {
    std::erase_if(entry.second->ships, [&](ShipHandle ship) {
      const auto contact = contacts_.find({entry.first, ship.life});
      if (scene_.clock.now_s > contact->second.forgotten_at_s ||
          Find(scene_.ships, ship) == nullptr) {
        contacts_.erase(contact);
        return true;
      }
      MoveOn(contact->second);
      return false;
    });
    if (!std::exchange(entry.second->stale, true)) stale_pictures_.push_back(entry.first);
  }
  absl::erase_if(pictures_, [](const auto& entry) { return entry.second->ships.empty(); });
}

void Contacts::Regroup() {
  const Relations::Groups old = std::exchange(nets_, scene_.relations.nets());
  std::set<std::pair<uint64_t, uint64_t>> moves;  // From one picture to another.
  for (const Relations::Groups* nets : {&old, &scene_.relations.nets()}) {
    for (const auto& [member, lowest] : *nets) {
      for (const uint32_t team : {member, lowest})
        moves.emplace(Relations::GroupOf(old, team), Relations::GroupOf(nets_, team));
    }
  }
  std::vector<std::pair<uint64_t, Contact>> carried;
  for (const auto& [from, to] : moves) {
    const auto picture = pictures_.find(from);
    if (picture == pictures_.end()) continue;
    for (const ShipHandle ship : picture->second->ships)
      carried.emplace_back(to, contacts_.at(Key(from, ship.life)));
  }
  for (const auto& [from, to] : moves) {
    const auto picture = pictures_.find(from);
    if (picture == pictures_.end()) continue;
    for (const ShipHandle ship : picture->second->ships) contacts_.erase(Key(from, ship.life));
    pictures_.erase(picture);
  }
  for (const auto& [to, contact] : carried) {
    const auto rival = contacts_.find(Key(to, contact.stand_in.handle.life));
    if (rival == contacts_.end() || rival->second.seen_at_s < contact.seen_at_s) File(to, contact);
  }
}

void Contacts::Reindex(uint32_t team, Overrides& overrides) {
  scratch_.clear();
  for (const auto& [life, told] : overrides.by_life) {
    if (told.second == v1::SetVisibility::VISIBILITY_SEEN) scratch_.push_back(told.first);
  }
  std::ranges::sort(scratch_, {}, &ShipHandle::life);
  overrides.seen.Clear(scene_.ships);
  for (const ShipHandle handle : scratch_) {
    const Ship* ship = Find(scene_.ships, handle);
    if (ship != nullptr && ship->present) overrides.seen.Add(*ship);
  }
  overrides.seen.Build();

  // An index costs a pass over all ships, so the more teams there are, the more each must hide.
  const size_t hidden = overrides.by_life.size() - scratch_.size();
  overrides.hides = hidden > 0;
  overrides.hides_many = hidden > std::max(kContacts.few_hidden, overrides_.size());
  if (!overrides.hides_many) return;
  overrides.unhidden.Clear(scene_.ships);
  for (const Ship& ship : scene_.ships) {
    if (ship.present && ship.side() != 0 && ship.team != team &&
        Override(team, ship.handle) != v1::SetVisibility::VISIBILITY_HIDDEN)
      overrides.unhidden.Add(ship);
  }
  overrides.unhidden.Build();
}

void Contacts::Reindex() {
  for (auto& [team, told] : overrides_) {
    if (std::exchange(told.stale, false)) Reindex(team, told);
  }
  for (const uint64_t key : stale_pictures_) {
    const auto found = pictures_.find(key);
    if (found == pictures_.end() || !std::exchange(found->second->stale, false)) continue;
    Picture& picture = *found->second;
    picture.index.Clear(scene_.ships);
    for (const ShipHandle ship : picture.ships)
      picture.index.Add(contacts_.at(Key(key, ship.life)).stand_in);
    picture.index.Build();
  }
  stale_pictures_.clear();
}

}  // namespace sortie::pilot
