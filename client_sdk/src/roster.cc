#include "client_sdk/src/roster.h"

#include "absl/strings/str_cat.h"
#include "client_sdk/src/convert.h"
#include "proto/sheet_check.h"

namespace sortie::sdk {
namespace {

void ForgetCommands(Roster::Entry& entry, uint64_t next_tick) {
  entry.first_tick = next_tick;
  entry.answer.reset();
  entry.explanation.reset();
}

}  // namespace

void Roster::Report(Problem::Code code, ShipId id, const std::string& field,
                    const std::string& what) {
  news_.Add({code, id, field, absl::StrCat("ship ", id, ": ", what)});
}

const Roster::Entry* Roster::Find(ShipId id) const {
  const auto found = places_.find(id);
  return found != places_.end() ? &entries_[found->second] : nullptr;
}

Roster::Entry* Roster::Require(ShipId id, const char* call) {
  if (const auto found = places_.find(id); found != places_.end()) return &entries_[found->second];
  // The same mistake on every tick is worth one problem.
  constexpr size_t kMaxRemembered = 10'000;
  if (told_unknown_.size() > kMaxRemembered) told_unknown_.clear();
  if (told_unknown_[id].insert(call).second) {
    Report(Problem::Code::kUnknownId, id, "id",
           absl::StrCat(call, " names an id that no ship has; spawn it first"));
  }
  return nullptr;
}

bool Roster::CanFly(ShipId id, FlownBy flown_by, const Definitions::Definition& vehicle) {
  if (flown_by == FlownBy::kHost || IsFlyable(vehicle->define_vehicle().type())) return true;
  Report(Problem::Code::kBadValue, id, "flown_by",
         "its vehicle type is not one that pilots fly; give it `thrusters`, `planar`, "
         "`fixed_wing` or `rotorcraft`, or use FlownBy::kHost");
  return false;
}

Definitions::Definition Roster::DoctrineFor(ShipId id, const std::string& name) {
  Definitions::Definition doctrine = definitions_.Doctrine(name);
  if (!doctrine) {
    Report(Problem::Code::kUnknownId, id, "doctrine",
           absl::StrCat("there is no doctrine \"", name,
                        "\"; define it first, or use easy, medium, hard or ace"));
  }
  return doctrine;
}

void Roster::KeepSpawn(Entry& entry) {
  if (entry.is_omitted) return;
  auto change = std::make_shared<v1::Change>();
  Write(entry.ship, change->mutable_spawn());
  ledger_.Write(entry.spawn_line, {.section = Ledger::Section::kShips,
                                   .change = std::move(change),
                                   .definitions = {entry.vehicle, entry.doctrine}});
}

void Roster::ForgetTarget(Entry& entry) {
  if (entry.target_line.empty()) return;
  chases_.erase({entry.target_line.change().set_target().target_id(), entry.ship.id});
  entry.target_line = {};
}

void Roster::KeepTarget(Entry& entry, std::optional<ShipId> target) {
  ForgetTarget(entry);
  v1::Change change;
  change.mutable_set_target()->set_ship_id(entry.ship.id);
  if (target) {
    change.mutable_set_target()->set_target_id(*target);
    chases_.insert({*target, entry.ship.id});
  }
  ledger_.Write(entry.target_line, Ledger::Section::kSettings, std::move(change));
}

void Roster::Spawn(const Ship& ship) {
  if (places_.contains(ship.id)) {
    return Report(Problem::Code::kRepeatedId, ship.id, "id",
                  "a ship with this id is already spawned; remove it first, or use another id");
  }
  if (!IsUsableName(ship.name)) {
    return Report(Problem::Code::kBadValue, ship.id, "name",
                  "its name needs to be UTF-8 of up to 256 bytes");
  }
  Entry entry{.ship = ship,
              .vehicle = definitions_.Vehicle(ship.vehicle),
              .spawn_tick = outbox_.next_number(),
              .first_tick = outbox_.next_number()};
  if (!entry.vehicle) {
    return Report(Problem::Code::kUnknownId, ship.id, "vehicle",
                  absl::StrCat("there is no vehicle type \"", ship.vehicle, "\"; define it first"));
  }
  const v1::VehicleType& type = entry.vehicle->define_vehicle().type();
  v1::Hull hull = type.hull();
  if (const auto fault = ScaleHull(ship.hull_scale, hull)) {
    return Report(Problem::Code::kBadValue, ship.id, fault->field, fault->message);
  }
  if (type.has_obstacle() || type.has_missile()) entry.ship.flown_by = FlownBy::kHost;
  entry.doctrine = DoctrineFor(ship.id, ship.doctrine);
  if (!entry.doctrine || !CanFly(ship.id, entry.ship.flown_by, entry.vehicle)) return;
  KeepSpawn(entry);
  outbox_.AddChange() = entry.spawn_line.change();
  if (entry.ship.flown_by != FlownBy::kHost) memories_.Begin(ship.id);
  places_[ship.id] = entries_.size();
  entries_.push_back(std::move(entry));
  told_unknown_.erase(ship.id);
}

void Roster::Remove(Entry& entry, bool destroyed) {
  const ShipId id = entry.ship.id;
  memories_.End(id);
  ForgetTarget(entry);
  for (auto at = chases_.lower_bound({id, 0}); at != chases_.end() && at->first == id;)
    KeepTarget(entries_[places_.at((at++)->second)], std::nullopt);
  v1::Remove& remove = *outbox_.AddChange().mutable_remove();
  remove.set_ship_id(id);
  remove.set_destroyed(destroyed);
  places_[entries_.back().ship.id] = places_[id];
  std::swap(entry, entries_.back());
  entries_.pop_back();
  places_.erase(id);
}

void Roster::SetHealth(Entry& entry, float health) {
  if (!(health >= 0 && health <= 1)) {
    return Report(Problem::Code::kBadValue, entry.ship.id, "health",
                  absl::StrCat("health is ", health, "; use a share from 0 to 1"));
  }
  if (std::exchange(entry.health, health) == health) return;
  v1::Change& change = outbox_.AddChange();
  change.mutable_set_health()->set_ship_id(entry.ship.id);
  change.mutable_set_health()->set_health(health);
  ledger_.Write(entry.health_line, Ledger::Section::kSettings, change);
}

void Roster::SetDoctrine(Entry& entry, const std::string& doctrine) {
  const Definitions::Definition definition = DoctrineFor(entry.ship.id, doctrine);
  if (!definition) return;
  entry.ship.doctrine = doctrine;
  entry.doctrine = definition;
  KeepSpawn(entry);
  v1::SetDoctrine& change = *outbox_.AddChange().mutable_set_doctrine();
  change.set_ship_id(entry.ship.id);
  change.set_doctrine(doctrine);
}

bool Roster::HandOver(Entry& entry, FlownBy flown_by) {
  if (entry.ship.flown_by == flown_by || !CanFly(entry.ship.id, flown_by, entry.vehicle))
    return false;
  entry.ship.flown_by = flown_by;
  KeepSpawn(entry);
  ForgetTarget(entry);
  flown_by == FlownBy::kHost ? memories_.End(entry.ship.id) : memories_.Begin(entry.ship.id);
  entry.hand_over_tick = outbox_.next_number();
  ForgetCommands(entry, outbox_.next_number());
  v1::HandOver& change = *outbox_.AddChange().mutable_hand_over();
  change.set_ship_id(entry.ship.id);
  change.set_flown_by(ToProto(flown_by));
  return true;
}

void Roster::SetTarget(Entry& entry, std::optional<ShipId> target) {
  if (entry.ship.flown_by != FlownBy::kHost) {
    return Report(Problem::Code::kBadValue, entry.ship.id, "target_id",
                  "a pilot flies it, and picks its own target; give it an Attack order instead");
  }
  KeepTarget(entry, target);
  outbox_.AddChange() = entry.target_line.change();
}

void Roster::Teleport(Entry& entry) {
  ForgetCommands(entry, outbox_.next_number());
  memories_.NoteTeleport(entry.ship.id);
  outbox_.AddChange().mutable_teleport()->set_ship_id(entry.ship.id);
}

void Roster::ShiftOrigin(const Vec3& origin) {
  for (Entry& entry : entries_) {
    if (entry.state) Shift(origin, entry.state->position);
  }
}

void Roster::Omit(const v1::Omission& omission) {
  if (!WasThere(omission.id(), omission.tick())) return;
  Entry& entry = entries_[places_.at(omission.id())];
  entry.is_omitted = true;
  entry.spawn_line = {};
}

Commands Roster::CommandsFor(const Entry& entry, double now_s) const {
  if (!entry.answer) return {};
  const Answer& answer = *entry.answer;
  const double age_s = now_s - answer.at_s;
  if (age_s <= stale_after_s_) return {answer.commands, Commands::Source::kPilot, age_s};
  return {age_s - stale_after_s_ < answer.recover_s ? answer.recover : answer.rest,
          Commands::Source::kFallback, age_s};
}

void Roster::WriteStates(double asked_at_s) {
  v1::Tick& tick = outbox_.tick();
  tick.mutable_states()->Clear();
  tick.mutable_applied()->Clear();
  tick.clear_explain_ids();
  for (Entry& entry : entries_) {
    const ShipId id = entry.ship.id;
    if (entry.state) AddRow(id, *entry.state, tick.mutable_states());
    if (entry.explained) tick.add_explain_ids(id);
    const Commands commands = CommandsFor(entry, asked_at_s);
    if (entry.applied || commands.source == Commands::Source::kFallback) {
      AddRow(id, entry.applied.value_or(commands.controls), tick.mutable_applied());
    }
    entry.applied.reset();
  }
}

Roster::Entry* Roster::Current(ShipId id, uint64_t tick) {
  const auto found = places_.find(id);
  if (found == places_.end() || tick < entries_[found->second].first_tick) return nullptr;
  return &entries_[found->second];
}

bool Roster::WasThere(ShipId id, uint64_t tick) const {
  const Entry* entry = Find(id);
  return entry != nullptr && entry->spawn_tick <= tick;
}

bool Roster::StillFlies(ShipId id, uint64_t tick) const {
  return WasThere(id, tick) && tick >= Find(id)->hand_over_tick;
}

bool Roster::IsVoid(const Event& event) const {
  return event.kind == Event::Kind::kLaunch &&
         (!StillFlies(event.ship_id, event.tick) ||
          (event.target_id && !WasThere(*event.target_id, event.tick)));
}

void Roster::TakeLaunch(const v1::Event& event) {
  const v1::Launch& launch = event.launch();
  news_.Tell(
      {.kind = Event::Kind::kLaunch,
       .ship_id = event.ship_id(),
       .weapon = launch.weapon(),
       .target_id = launch.has_target_id() ? std::optional(launch.target_id()) : std::nullopt});
}

void Roster::TakeBailOut(const v1::Event& event) {
  if (StillFlies(event.ship_id(), event.tick()))
    news_.Tell({.kind = Event::Kind::kBailOut, .ship_id = event.ship_id()});
}

void Roster::TakeAims(const v1::Aims& aims, uint64_t tick) {
  for (int row = 0; row < aims.ship_ids_size(); ++row) {
    Entry* entry = Current(aims.ship_ids(row), tick);
    if (entry == nullptr) continue;
    Aim& aim = entry->aims.emplace_back(ReadAim(aims, row));
    if (aim.target_id && !WasThere(*aim.target_id, tick)) aim.target_id.reset();
  }
}

void Roster::Take(const v1::Reply& reply, double tick_time_s) {
  const v1::Fallback& fallback = reply.fallback();
  for (int row = 0; row < reply.commands().ship_ids_size(); ++row) {
    Entry* entry = Current(reply.commands().ship_ids(row), reply.tick());
    if (entry == nullptr) continue;
    entry->answer = {tick_time_s, ReadControls(reply.commands(), row),
                     ReadControls(fallback.recover(), row),
                     row < fallback.recover_s_size() ? fallback.recover_s(row) : 0,
                     ReadControls(fallback.rest(), row)};
    entry->aims.clear();
  }
  TakeAims(reply.aims(), reply.tick());
  for (const v1::Explanation& why : reply.explanations()) {
    Entry* entry = Current(why.ship_id(), reply.tick());
    if (entry != nullptr && entry->explained)
      entry->explanation = std::make_unique<Explanation>(Read(why));
  }
}

}  // namespace sortie::sdk
