#include "client_sdk/src/retained_settings.h"

#include <algorithm>
#include <cmath>

#include "client_sdk/src/convert.h"
#include "proto/airfield_check.h"
#include "proto/ranges.h"

namespace sortie::sdk {

namespace {

bool IsShare(float value) { return value >= 0 && value <= 1; }

bool IsSound(const Pose& pose) {
  const auto& [position, q] = pose;
  return std::isfinite(position.x + position.y + position.z) &&
         std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.1F;
}

bool IsSound(const Zone& zone) {
  const auto is_size = [](double value) { return value > 0 && std::isfinite(value); };
  const auto* box = std::get_if<Zone::Box>(&zone.shape);
  const auto* sphere = std::get_if<Zone::Sphere>(&zone.shape);
  const auto* cone = std::get_if<Zone::Cone>(&zone.shape);
  return IsSound(zone.pose) && is_size(zone.visibility_m) &&
         (zone.kind != Zone::Kind::kTerritory || zone.team != 0) &&
         (box == nullptr ||
          (is_size(box->size.x) && is_size(box->size.y) && is_size(box->size.z))) &&
         (sphere == nullptr || is_size(sphere->radius)) &&
         (zone.kind != Zone::Kind::kGravity || (sphere != nullptr && is_size(zone.gravity_mps2))) &&
         (cone == nullptr || (zone.kind == Zone::Kind::kSearchlight && is_size(cone->length) &&
                              cone->half_angle_deg > 0 && cone->half_angle_deg <= 90));
}

}  // namespace

void RetainedSettings::Set(std::optional<ShipId> ship, uint64_t number, const std::string& name,
                           const v1::Change& change, bool sound) {
  outbox_.AddChange() = change;
  Ledger::Line& line = changes_[{ship, change.kind_case(), number, name}];
  // Ammunition follows the orders, or a strike whose last bomb is on its way would be refused.
  const Ledger::Section section = change.has_set_ammunition() ? Ledger::Section::kMemories
                                  : change.has_place_zone()   ? Ledger::Section::kZones
                                                              : Ledger::Section::kSettings;
  if (sound || line.empty()) ledger_.Write(line, section, change);
}

void RetainedSettings::SetRelation(uint32_t team, uint32_t other_team, Relation relation) {
  v1::Change change;
  v1::SetRelation& set = *change.mutable_set_relation();
  set.set_team(std::min(team, other_team));
  set.set_other_team(std::max(team, other_team));
  set.set_relation(static_cast<v1::SetRelation::Relation>(relation));
  Set({}, uint64_t{set.team()} << 32U | set.other_team(), "", change);
}

void RetainedSettings::PlaceZone(const std::string& name, const Zone& zone) {
  v1::Change change;
  v1::Zone& set = *change.mutable_place_zone();
  set.set_name(name);
  set.set_kind(static_cast<v1::Zone::Kind>(zone.kind));
  Write(zone.pose.position, set.mutable_position());
  Write(zone.pose.orientation, set.mutable_orientation());
  set.set_team(zone.team);
  set.set_visibility_m(zone.visibility_m);
  set.set_gravity_mps2(zone.gravity_mps2);
  if (const auto* box = std::get_if<Zone::Box>(&zone.shape))
    Write(box->size, set.mutable_box_size());
  if (const auto* sphere = std::get_if<Zone::Sphere>(&zone.shape))
    set.set_sphere_radius(sphere->radius);
  if (const auto* cone = std::get_if<Zone::Cone>(&zone.shape)) {
    set.mutable_cone()->set_length(cone->length);
    set.mutable_cone()->set_half_angle_deg(cone->half_angle_deg);
  }
  Set({}, 0, name, change, IsSound(zone));
}

void RetainedSettings::RemoveZone(const std::string& name) {
  changes_.erase({std::nullopt, v1::Change::kPlaceZone, 0, name});
  outbox_.AddChange().mutable_remove_zone()->set_name(name);
}

Status RetainedSettings::PlaceAirfield(const std::string& name, const Airfield& airfield,
                                       const Axes& axes) {
  if (!IsUsableName(name) || !HasUsableNames(airfield))
    return {Status::Code::kInvalidArgument,
            "the names of an airfield and its parts need to be UTF-8 of up to 256 bytes"};
  v1::Change change;
  change.mutable_place_airfield()->set_name(name);
  Write(airfield, change.mutable_place_airfield());
  if (const auto fault =
          CompleteAirfield(*change.mutable_place_airfield(), axes.unit_m, axes.earth.has_value()))
    return {Status::Code::kInvalidArgument, "airfield \"" + name + "\": " + fault->message};
  Set({}, 0, name, change);
  return {};
}

Status RetainedSettings::RemoveAirfield(const std::string& name) {
  if (changes_.erase({std::nullopt, v1::Change::kPlaceAirfield, 0, name}) == 0)
    return {Status::Code::kInvalidArgument,
            "there is no airfield \"" + name + "\"; place it first"};
  outbox_.AddChange().mutable_remove_airfield()->set_name(name);
  return {};
}

void RetainedSettings::SetDaylight(float daylight) {
  v1::Change change;
  change.mutable_set_daylight()->set_daylight(daylight);
  Set({}, 0, "", change, IsShare(daylight));
}

void RetainedSettings::SetAir(const Air& air) {
  v1::Change change;
  Write(air, change.mutable_set_air());
  Set({}, 0, "", change,
      std::isfinite(air.wind.x + air.wind.y + air.wind.z) &&
          std::abs(air.origin_altitude_m) <= kMaxAltitudeM);
}

void RetainedSettings::SetGlow(ShipId id, const Glow& glow) {
  v1::Change change;
  change.mutable_set_glow()->set_ship_id(id);
  Write(glow, change.mutable_set_glow());
  Set(id, 0, "", change);
}

void RetainedSettings::SetVisibility(ShipId id, uint32_t team, Visibility visibility) {
  v1::Change change;
  change.mutable_set_visibility()->set_ship_id(id);
  change.mutable_set_visibility()->set_team(team);
  change.mutable_set_visibility()->set_visibility(
      static_cast<v1::SetVisibility::Visibility>(visibility));
  Set(id, team, "", change);
}

void RetainedSettings::SetAmmunition(ShipId id, uint32_t weapon, float share) {
  v1::Change change;
  change.mutable_set_ammunition()->set_ship_id(id);
  change.mutable_set_ammunition()->set_weapon(weapon);
  change.mutable_set_ammunition()->set_share(share);
  Set(id, weapon, "", change, IsShare(share));
}

void RetainedSettings::SetFuel(ShipId id, float share) {
  // A host may call this on every tick, and a pilot needs no finer steps.
  constexpr float kStep = 0.001F;
  const auto last = changes_.find({id, v1::Change::kSetFuel, 0, ""});
  if (last != changes_.end()) {
    const float told = last->second.change().set_fuel().share();
    if (share == told || (share > 0 && std::abs(share - told) < kStep)) return;
  }
  v1::Change change;
  change.mutable_set_fuel()->set_ship_id(id);
  change.mutable_set_fuel()->set_share(share);
  Set(id, 0, "", change, IsShare(share));
}

void RetainedSettings::Detach(ShipId id) {
  if (const auto was = changes_.extract({id, v1::Change::kAttach, 0, ""}); !was.empty())
    parts_.erase({was.mapped().change().attach().parent_id(), id});
}

const char* RetainedSettings::Attach(ShipId id, std::optional<ShipId> parent, const Pose& pose) {
  v1::Change change;
  v1::Attach& attach = *change.mutable_attach();
  attach.set_ship_id(id);
  Write(pose.position, attach.mutable_position());
  Write(pose.orientation, attach.mutable_orientation());
  if (!parent) {
    Detach(id);
    outbox_.AddChange() = change;
    return nullptr;
  }
  attach.set_parent_id(*parent);
  const auto first_part = parts_.lower_bound({id, 0});
  if (*parent == id) return "names the ship itself as its parent; name another";
  if (!IsSound(pose)) return "needs a finite position and a unit quaternion";
  if ((first_part != parts_.end() && first_part->first == id) ||
      changes_.contains({parent, v1::Change::kAttach, 0, ""}))
    return "would give a part parts of its own; attach all to one ship";
  Detach(id);
  parts_.emplace(*parent, id);
  Set(id, 0, "", change);
  return nullptr;
}

void RetainedSettings::Omit(const v1::Omission& omission) {
  const v1::Change::KindCase kind =
      omission.kind() == v1::Omission::KIND_ZONE       ? v1::Change::kPlaceZone
      : omission.kind() == v1::Omission::KIND_AIRFIELD ? v1::Change::kPlaceAirfield
      : omission.kind() == v1::Omission::KIND_RELATION ? v1::Change::kSetRelation
                                                       : v1::Change::KIND_NOT_SET;
  const auto found = changes_.find({std::nullopt, kind, omission.id(), omission.name()});
  if (found != changes_.end() && found->second.StoodAt(omission.tick())) changes_.erase(found);
}

void RetainedSettings::Leave(ShipId id, std::vector<SquadId>& emptied) {
  const auto was = squad_of_.extract(id);
  if (was.empty()) return;
  Ledger::Line& line = squads_.at(was.mapped());
  v1::Change change = line.change();
  auto& members = *change.mutable_set_squad()->mutable_member_ids();
  members.erase(std::find(members.begin(), members.end(), id));
  if (!members.empty()) return ledger_.Write(line, Ledger::Section::kSquads, std::move(change));
  squads_.erase(was.mapped());
  emptied.push_back(was.mapped());
}

std::vector<SquadId> RetainedSettings::SetSquad(const Squad& squad) {
  v1::Change change;
  Write(squad, change.mutable_set_squad());
  outbox_.AddChange() = change;

  std::vector<SquadId> emptied;
  if (const auto old = squads_.extract(squad.id); !old.empty()) {
    for (const ShipId id : old.mapped().change().set_squad().member_ids()) squad_of_.erase(id);
    if (squad.member_ids.empty()) emptied.push_back(squad.id);
  }
  for (const ShipId id : squad.member_ids) {
    Leave(id, emptied);
    squad_of_[id] = squad.id;
  }
  if (!squad.member_ids.empty())
    ledger_.Write(squads_[squad.id], Ledger::Section::kSquads, std::move(change));
  return emptied;
}

std::vector<SquadId> RetainedSettings::NoteRemoved(ShipId id) {
  Detach(id);
  for (auto at = parts_.lower_bound({id, 0}); at != parts_.end() && at->first == id;)
    Detach((at++)->second);
  for (auto at = changes_.lower_bound({id, {}, 0, ""});
       at != changes_.end() && std::get<0>(at->first) == id;)
    at = changes_.erase(at);
  std::vector<SquadId> emptied;
  Leave(id, emptied);
  return emptied;
}

}  // namespace sortie::sdk
