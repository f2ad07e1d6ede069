#include "server/viewer/ship_lines.h"

#include "absl/strings/str_cat.h"
#include "server/session/control_columns.h"

namespace sortie::server {
namespace {

constexpr double kContactsApartS = 0.5;
constexpr std::array kShapes = {"box", "disc", "sphere"};
constexpr size_t kModeColumn = 10;
enum Mode : uint8_t { kPiloted = 1, kBoosts = 2, kFires = 4 };

std::string KindOf(const pilot::Mount& mount) {
  if (mount.kind == v1::Weapon::kLauncher) return "missiles";
  if (mount.kind == v1::Weapon::kCountermeasure) return "countermeasures";
  const google::protobuf::FieldDescriptor* kind =
      v1::Weapon::descriptor()->FindFieldByNumber(mount.kind);
  return absl::StrCat(mount.is_turret ? "turret " : "", kind->name());
}

Json Describe(const Cast::Actor& actor, const pilot::Vehicle& vehicle) {
  const google::protobuf::FieldDescriptor* family =
      v1::VehicleType::descriptor()->FindFieldByNumber(vehicle.sheet.family_case());
  Json turrets = Json::array();
  for (size_t i = 0; i < vehicle.mounts.size(); ++i) {
    const pilot::Mount& mount = vehicle.mounts[i];
    if (mount.is_turret) turrets.push_back({i, Scaled3(mount.muzzle, 100)});
  }
  return {{"ship", actor.number},
          {"id", std::to_string(actor.id)},
          {"name", actor.Label()},
          {"vehicle", actor.vehicle},
          {"team", actor.team},
          {"kind", actor.kind},
          {"family", family != nullptr ? std::string(family->name()) : ""},
          {"shape", kShapes[static_cast<size_t>(vehicle.hull.shape)]},
          {"size", Scaled3(vehicle.hull.half_size_m, 200)},
          {"weapons", WeaponNames(vehicle)},
          {"turrets", turrets}};
}

void WriteAims(const v1::Aims& aims, const Cast& cast, Lines& lines) {
  std::string rows;
  const int count = std::min(
      {aims.ship_ids_size(), aims.weapons_size(), aims.yaw_deg_size(), aims.pitch_deg_size()});
  for (int i = 0; i < count; ++i) {
    Lines::AddRow(
        std::array{static_cast<int64_t>(cast.NumberOf(aims.ship_ids(i))), int64_t{aims.weapons(i)},
                   Scaled(aims.yaw_deg(i), 1), Scaled(aims.pitch_deg(i), 1)},
        rows);
  }
  if (count > 0) lines.AddRows("aims", rows);
}

}  // namespace

std::vector<std::string> WeaponNames(const pilot::Vehicle& vehicle) {
  std::vector<std::string> kinds;
  std::ranges::transform(vehicle.mounts, std::back_inserter(kinds), KindOf);
  std::vector<std::string> names;
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    names.push_back(std::ranges::count(kinds, *kind) == 1
                        ? *kind
                        : absl::StrCat(*kind, " ", std::count(kinds.begin(), kind + 1, *kind)));
  }
  return names;
}

void ShipLines::WriteArrivals(const Moment& moment, const Cast& cast, Lines& lines) {
  for (const Cast::Actor& actor : cast.arrived)
    lines.Add("ship", Describe(actor, *moment.world().ships()[actor.handle.slot].vehicle));
}

void ShipLines::FindCommands(const Moment& moment) {
  const pilot::Ships& ships = moment.world().ships();
  last_.resize(ships.size());
  command_rows_.assign(ships.size(), -1);
  rows_.clear();
  if (moment.reply == nullptr) return;
  const auto& ids = moment.reply->commands().ship_ids();
  size_t slot = 0;
  for (int row = 0; row < ids.size(); ++row) {
    // Commands come in the order of the slots.
    while (slot < ships.size() && !(ships[slot].present && ships[slot].id == ids[row])) ++slot;
    if (slot < ships.size()) command_rows_[slot] = row;
  }
}

void ShipLines::AddPose(const pilot::Ship& ship, const Moment& moment, const Cast& cast,
                        Lines& lines) {
  const Quat& q = ship.motion.world_from_body;
  const auto [x, y, z] = lines.Point(ship.motion.position);
  Row row = {static_cast<int64_t>(cast.Of(ship).number),
             x,
             y,
             z,
             Scaled(q.x(), turn_scale_),
             Scaled(q.y(), turn_scale_),
             Scaled(q.z(), turn_scale_),
             Scaled(q.w(), turn_scale_),
             Scaled(ship.motion.velocity.norm(), 10),
             Scaled(ship.health, 100)};
  if (const int at = command_rows_[ship.handle.slot]; at >= 0) {
    const v1::Controls& commands = moment.reply->commands();
    const auto cell = [&](const auto& column) {
      return at < column.size() ? static_cast<double>(column[at]) : 0;
    };
    row[kModeColumn] = kPiloted + (cell(commands.boost()) != 0 ? kBoosts : 0) +
                       (cell(commands.fire()) != 0 ? kFires : 0);
    for (int axis = 0; axis < pilot::kAxisCount; ++axis)
      row[kModeColumn + 1 + axis] = Scaled(cell(ControlColumn(commands, axis)), 100);
  } else if (ship.vehicle->sheet.has_obstacle()) {
    for (int axis = 0; axis < 3; ++axis)
      row[kModeColumn + 1 + axis] = Scaled(ship.motion.velocity[axis], 1e4);
  }
  const Row last = std::exchange(last_[ship.handle.slot], row);
  if (last == row) return;
  for (size_t i = 1; last[0] == row[0] && i < row.size(); ++i) row[i] -= last[i];
  Lines::AddRow(row, rows_);
}

void ShipLines::WritePoses(const Moment& moment, const Cast& cast, bool is_fine, Lines& lines) {
  turn_scale_ = is_fine ? 1e5 : 1e3;
  FindCommands(moment);
  for (const pilot::Ship& ship : moment.world().ships()) {
    if (ship.present && drift_.HasNews(ship, moment.time_s())) AddPose(ship, moment, cast, lines);
  }
  lines.AddRows("sample", rows_);
  WriteAims(moment.reply->aims(), cast, lines);
}

void ShipLines::WritePosesOf(std::span<const uint64_t> ids, const Moment& moment, const Cast& cast,
                             Lines& lines) {
  if (ids.empty()) return;
  FindCommands(moment);
  for (const uint64_t id : ids) {
    const pilot::Ship* ship = moment.world().Find(id);
    if (ship != nullptr && ship->present) AddPose(*ship, moment, cast, lines);
  }
  lines.AddRows("poses", rows_);
}

void ShipLines::WriteRounds(const Cast& cast, Lines& lines) {
  std::string rows;
  for (const Cast::Round& round : cast.fired) {
    const auto [x, y, z] = lines.Point(round.origin);
    Lines::AddRow(
        std::array{static_cast<int64_t>(round.number), int64_t{round.team}, x, y, z,
                   Scaled(round.velocity.x(), 10), Scaled(round.velocity.y(), 10),
                   Scaled(round.velocity.z(), 10), Scaled(round.fired_at_s, 1000),
                   std::max<int64_t>(Scaled(round.ends_at_s - round.fired_at_s, 1000), 1)},
        rows);
  }
  if (!rows.empty()) lines.AddRows("rounds", rows);
  rows.clear();
  for (const Cast::Round& round : cast.spent) {
    if (round.hit) Lines::AddRow(std::array{static_cast<int64_t>(round.number)}, rows);
  }
  if (!rows.empty()) lines.AddRows("hits", rows);
}

void ShipLines::WriteStores(const Cast& cast, Lines& lines) {
  for (const Cast::Store& store : cast.released) {
    Json path = Json::array();
    for (const Position& point : store.flight.path) path.push_back(lines.Point(point));
    lines.Add("store", {{"team", store.team},
                        {"bomb", store.flight.is_bomb},
                        {"blast", store.flight.blast_m},
                        {"released", store.released_at_s},
                        {"step", StoreFlight::kStepS},
                        {"flight", store.flight.flight_s},
                        {"lands", store.flight.lands},
                        {"path", path}});
  }
}

void ShipLines::WriteContacts(const Moment& moment, const Cast& cast, Lines& lines) {
  for (const v1::Contact& contact : moment.tick.contacts()) {
    const uint64_t other = contact.has_other_id() ? cast.NumberOf(contact.other_id()) : 0;
    for (const uint64_t ship : {cast.NumberOf(contact.ship_id()), other}) {
      if (ship == 0) continue;
      double& last_s = touched_at_s_.try_emplace(ship, pilot::kNever).first->second;
      if (moment.time_s() - std::exchange(last_s, moment.time_s()) >= kContactsApartS)
        lines.Add("contact", {{"ship", ship}});
    }
  }
}

void ShipLines::WriteDepartures(const Moment& moment, const Cast& cast, Lines& lines) {
  for (const Cast::Actor& actor : cast.left) {
    const Cast::Blow* blow = actor.destroyed ? actor.Killer(moment.time_s()) : nullptr;
    lines.Add("gone", {{"ship", actor.number},
                       {"destroyed", actor.destroyed},
                       {"by", blow != nullptr ? blow->by : 0}});
    touched_at_s_.erase(actor.number);
  }
}

}  // namespace sortie::server
