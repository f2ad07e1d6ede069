#include "server/session/change_reader.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "proto/doctrine.h"
#include "proto/sheet_text.h"
#include "server/session/airfield_reader.h"
#include "server/session/conditions_reader.h"
#include "server/session/memory_exchange.h"
#include "server/session/order_reader.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

using v1::Change;

std::optional<uint64_t> ShipIn(const Change& change) {
  switch (change.kind_case()) {
    case Change::kSpawn:
      return change.spawn().ship_id();
    case Change::kRemove:
      return change.remove().ship_id();
    case Change::kGiveOrders:
      return change.give_orders().has_squad_id() ? std::nullopt
                                                 : std::optional(change.give_orders().ship_id());
    case Change::kSetGlow:
      return change.set_glow().ship_id();
    case Change::kSetVisibility:
      return change.set_visibility().ship_id();
    case Change::kSetAmmunition:
      return change.set_ammunition().ship_id();
    case Change::kSetFuel:
      return change.set_fuel().ship_id();
    case Change::kSetHealth:
      return change.set_health().ship_id();
    case Change::kHandOver:
      return change.hand_over().ship_id();
    case Change::kTeleport:
      return change.teleport().ship_id();
    case Change::kSetTarget:
      return change.set_target().ship_id();
    case Change::kAttach:
      return change.attach().ship_id();
    case Change::kSetDoctrine:
      return change.set_doctrine().ship_id();
    case Change::kLoadMemory:
      return change.load_memory().ship_id();
    default:
      return std::nullopt;
  }
}

std::string SubjectOf(const Change& change) {
  if (const auto id = ShipIn(change)) return absl::StrCat("ship ", *id);
  if (change.has_define_vehicle()) return "vehicle " + Quoted(change.define_vehicle().name());
  if (change.has_define_doctrine()) return "doctrine " + Quoted(change.define_doctrine().name());
  if (change.has_set_squad()) return absl::StrCat("squad ", change.set_squad().squad_id());
  if (change.has_place_zone()) return "zone " + Quoted(change.place_zone().name());
  if (change.has_remove_zone()) return "zone " + Quoted(change.remove_zone().name());
  if (change.has_place_airfield()) return "airfield " + Quoted(change.place_airfield().name());
  if (change.has_remove_airfield()) return "airfield " + Quoted(change.remove_airfield().name());
  if (change.has_place_piece()) return "piece " + Quoted(change.place_piece().name());
  if (change.has_move_piece()) return "piece " + Quoted(change.move_piece().name());
  if (change.has_remove_piece()) return "piece " + Quoted(change.remove_piece().name());
  return "";
}

// What a change makes or moves, of those things that can pass a limit.
std::optional<Problems::Thing> ThingOf(const Change& change) {
  using Omission = v1::Omission;
  switch (change.kind_case()) {
    case Change::kSpawn:
      return {{Omission::KIND_SHIP, "", change.spawn().ship_id()}};
    case Change::kPlacePiece:
      return {{Omission::KIND_PIECE, change.place_piece().name(), 0}};
    case Change::kMovePiece:
      return {{Omission::KIND_PIECE, change.move_piece().name(), 0}};
    case Change::kDefineVehicle:
      return {{Omission::KIND_VEHICLE, change.define_vehicle().name(), 0}};
    case Change::kDefineDoctrine:
      return {{Omission::KIND_DOCTRINE, change.define_doctrine().name(), 0}};
    case Change::kPlaceZone:
      return {{Omission::KIND_ZONE, change.place_zone().name(), 0}};
    case Change::kPlaceAirfield:
      return {{Omission::KIND_AIRFIELD, change.place_airfield().name(), 0}};
    case Change::kSetRelation: {
      const auto [low, high] =
          std::minmax({change.set_relation().team(), change.set_relation().other_team()});
      return {{Omission::KIND_RELATION, "", uint64_t{low} << 32U | high}};
    }
    default:
      return std::nullopt;
  }
}

void CheckSheet(const std::optional<SheetFault>& fault) {
  if (fault) throw Refusal(v1::Problem::CODE_BAD_VALUE, fault->field, fault->message);
}

// A fault may quote the text, whose escapes can spell bytes that are not UTF-8. One of those in a
// problem would cost the host its whole reply.
Refusal BadText(const std::string& field, const std::string& fault) {
  constexpr size_t kMaxBytes = 1000;
  std::string message = fault.substr(0, kMaxBytes);
  std::ranges::replace_if(
      message, [](unsigned char c) { return !absl::ascii_isascii(c); }, '?');
  return {v1::Problem::CODE_BAD_VALUE, field, message};
}

// A definition's sheet with its defaults filled in. `given` is its field named `field`, or null.
template <class Sheet>
Sheet ReadSheet(const char* field, const Sheet* given, const std::string& text,
                std::optional<SheetFault> (*complete)(Sheet&)) {
  constexpr size_t kMaxTextBytes = 100'000;
  Sheet sheet = given != nullptr ? *given : Sheet();
  if (text.empty()) {
    CheckSheet(complete(sheet));
    return sheet;
  }
  if (given != nullptr) throw BadValue("text", "is set, and so is ", field, "; send only one");
  if (text.size() > kMaxTextBytes)
    throw BadValue("text", "is longer than ", kMaxTextBytes, " bytes; shorten it");
  if (const absl::Status parsed = ParseSheet(text, sheet); !parsed.ok())
    throw BadText("text", std::string(parsed.message()));
  if (const auto fault = complete(sheet))
    throw BadText(fault->field, LineOf(text, sheet, fault->field) + fault->message);
  return sheet;
}

bool IsPiloted(v1::FlownBy flown_by, const pilot::Vehicle& vehicle, const pilot::World& world) {
  constexpr float kLeastLift = 1.1F;
  if (flown_by == v1::FLOWN_BY_HOST) return false;
  if (!vehicle.flyable) {
    throw BadValue(
        "flown_by",
        "asks for a pilot, but the vehicle type is not one that pilots fly; "
        "give it `thrusters`, `planar`, `fixed_wing` or `rotorcraft`, or use FLOWN_BY_HOST");
  }
  const v1::Thrusters& thrusters = vehicle.sheet.thrusters();
  const Vec3& gravity = world.gravity();
  if (thrusters.feels_gravity() && world.zones().count(v1::Zone::KIND_GRAVITY) == 0 &&
      thrusters.strafe_up().accel_mps2() < kLeastLift * gravity.norm()) {
    throw BadValue("thrusters.strafe_up.accel_mps2", "is ", thrusters.strafe_up().accel_mps2(),
                   ", too weak to hover level against gravity; it needs ",
                   kLeastLift * gravity.norm(), " or more");
  }
  return true;
}

}  // namespace

ChangeReader::ChangeReader(Context& context, LevelReader& level, TerrainExchange& terrain)
    : context_(context), level_(level), terrain_(terrain) {
  for (const std::string& preset : PresetNames()) {
    v1::Doctrine doctrine;
    doctrine.set_preset(preset);
    CheckSheet(CompleteDoctrine(doctrine));
    doctrines_[preset] = std::make_shared<const v1::Doctrine>(std::move(doctrine));
  }
}

void ChangeReader::Apply(const Change& change) {
  try {
    ApplyOrThrow(change);
    if (!context_.problems.has_omissions() || change.has_move_piece()) return;
    if (const auto thing = ThingOf(change)) context_.problems.Admit(*thing);
  } catch (const Refusal& refusal) {
    context_.problems.Report(refusal, SubjectOf(change), ShipIn(change));
    // One that is bad in itself would be refused by any server, and needs no note. A ship or a
    // piece is also lost with the type or the shape that it names.
    if (refusal.code != v1::Problem::CODE_OVER_LIMIT &&
        refusal.code != v1::Problem::CODE_UNKNOWN_ID)
      return;
    if (const auto thing = ThingOf(change)) context_.problems.Omit(*thing);
  }
}

void ChangeReader::ApplyOrThrow(const Change& change) {
  // Orders are checked one by one, so that each gets its own outcome.
  if (const auto unknown = change.has_give_orders() ? std::nullopt : FindUnknownWithin(change)) {
    throw Refusal(*unknown);
  }
  pilot::World& world = context_.world;
  switch (change.kind_case()) {
    case Change::kDefineVehicle:
      return DefineVehicle(change.define_vehicle());
    case Change::kDefineDoctrine:
      return DefineDoctrine(change.define_doctrine());
    case Change::kSpawn:
      return Spawn(change.spawn());
    case Change::kRemove:
      return world.Remove(context_.ShipFor(change.remove().ship_id(), "remove.ship_id").handle,
                          change.remove().destroyed());
    case Change::kGiveOrders:
      // An order may name a piece that was placed just before it.
      level_.PlaceWaiting();
      return GiveOrders(change.give_orders(), context_);
    case Change::kAttach:
      return server::Apply(change.attach(), context_);
    case Change::kSetHealth:
      return SetHealth(change.set_health());
    case Change::kSetDoctrine:
      return world.SetDoctrine(
          context_.ShipFor(change.set_doctrine().ship_id(), "set_doctrine.ship_id").handle,
          DoctrineFor(change.set_doctrine().doctrine()));
    case Change::kHandOver:
      return HandOver(change.hand_over());
    case Change::kTeleport: {
      const auto ship = context_.ShipFor(change.teleport().ship_id(), "teleport.ship_id").handle;
      world.NoteNews(ship);  // Or its last memory would be taken for one from another origin.
      return world.Teleport(ship);
    }
    case Change::kSetTarget:
      return SetTarget(change.set_target());
    case Change::kSetSquad:
      return server::Apply(change.set_squad(), context_);
    case Change::kSetRelation:
      return server::Apply(change.set_relation(), context_);
    case Change::kPlaceZone:
      return server::Apply(change.place_zone(), context_);
    case Change::kRemoveZone:
      return server::Apply(change.remove_zone(), context_);
    case Change::kSetDaylight:
      return server::Apply(change.set_daylight(), context_);
    case Change::kSetAir:
      return server::Apply(change.set_air(), context_);
    case Change::kSetAmmunition:
      return server::Apply(change.set_ammunition(), context_);
    case Change::kSetFuel:
      return server::Apply(change.set_fuel(), context_);
    case Change::kPlaceAirfield:
      return server::Apply(change.place_airfield(), context_);
    case Change::kRemoveAirfield:
      return server::Apply(change.remove_airfield(), context_);
    case Change::kSetGlow:
      return world.SetGlow(context_.ShipFor(change.set_glow().ship_id(), "set_glow.ship_id").handle,
                           change.set_glow().lights(), change.set_glow().burning());
    case Change::kSetVisibility:
      return world.SetVisibility(
          context_.ShipFor(change.set_visibility().ship_id(), "set_visibility.ship_id").handle,
          change.set_visibility().team(), change.set_visibility().visibility());
    case Change::kShiftOrigin:
      context_.frame.ShiftOrigin(change.shift_origin().origin());
      return terrain_.NoteShiftOfOrigin();
    case Change::kTile:
      return terrain_.Take(change.tile());
    case Change::kPlacePiece:
      return level_.Place(change.place_piece());
    case Change::kMovePiece:
      return level_.Move(change.move_piece());
    case Change::kRemovePiece:
      return level_.Remove(change.remove_piece().name());
    case Change::kRemoveShape:
      return level_.shapes().Remove(change.remove_shape().name());
    case Change::kLoadMemory:
      level_.PlaceWaiting();
      return LoadMemory(change.load_memory(), context_);
    case Change::KIND_NOT_SET:
      throw BadValue("changes", "has an empty entry; set one kind in each");
  }
}

void ChangeReader::DefineVehicle(const v1::DefineVehicle& definition) {
  CheckName(definition.name(), "name");
  if (!vehicles_.contains(definition.name())) {
    CheckLimit(vehicles_.size() + 1, context_.limits.max_definitions, "vehicle types",
               "define_vehicle");
  }
  v1::VehicleType type = ReadSheet("type", definition.has_type() ? &definition.type() : nullptr,
                                   definition.text(), CompleteVehicle);
  vehicles_[definition.name()] = pilot::MakeVehicle(std::move(type));
}

void ChangeReader::DefineDoctrine(const v1::DefineDoctrine& definition) {
  CheckName(definition.name(), "name");
  if (!doctrines_.contains(definition.name())) {
    CheckLimit(doctrines_.size() - PresetNames().size() + 1, context_.limits.max_definitions,
               "doctrines", "define_doctrine");
  }
  v1::Doctrine doctrine =
      ReadSheet("doctrine", definition.has_doctrine() ? &definition.doctrine() : nullptr,
                definition.text(), CompleteDoctrine);
  doctrines_[definition.name()] = std::make_shared<const v1::Doctrine>(std::move(doctrine));
}

std::shared_ptr<const v1::Doctrine> ChangeReader::DoctrineFor(const std::string& name) const {
  const auto found = doctrines_.find(name.empty() ? kDefaultPreset : name);
  if (found != doctrines_.end()) return found->second;
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "doctrine",
                absl::StrCat("there is no doctrine ", Quoted(name),
                             "; define it first, or use easy, medium, hard or ace"));
}

void ChangeReader::Spawn(const v1::Spawn& spawn) {
  pilot::World& world = context_.world;
  if (world.Find(spawn.ship_id()) != nullptr) {
    throw Refusal(v1::Problem::CODE_REPEATED_ID, "spawn.ship_id",
                  "a ship with this id is already spawned; remove it first, or use another id");
  }
  const auto vehicle = vehicles_.find(spawn.vehicle());
  if (vehicle == vehicles_.end()) {
    throw Refusal(
        v1::Problem::CODE_UNKNOWN_ID, "spawn.vehicle",
        absl::StrCat("there is no vehicle type ", Quoted(spawn.vehicle()), "; define it first"));
  }
  CheckName(spawn.name(), "spawn.name");
  std::shared_ptr<const pilot::Vehicle> type = vehicle->second;
  if (spawn.has_hull_scale()) {
    v1::Hull hull = type->sheet.hull();
    CheckSheet(ScaleHull(spawn.hull_scale(), hull));
    type = pilot::WithHull(*type, hull);
  }
  const bool piloted = type->is_ship() && IsPiloted(spawn.flown_by(), *type, world);
  auto doctrine = DoctrineFor(spawn.doctrine());
  CheckLimit(world.ship_count() + 1, context_.limits.max_ships, "ships", "spawn");

  const pilot::ShipHandle ship =
      world.Spawn(spawn.ship_id(), std::move(type), spawn.team(), std::move(doctrine));
  world.SetPiloted(ship, piloted);
  labels_.resize(world.ships().size());
  labels_[ship.slot] = {spawn.name(), spawn.vehicle()};
}

void ChangeReader::SetHealth(const v1::SetHealth& change) {
  const pilot::Ship& ship = context_.ShipFor(change.ship_id(), "set_health.ship_id");
  if (!(change.health() >= 0 && change.health() <= 1)) {
    throw BadValue("set_health.health", "is ", change.health(), "; use a share from 0 to 1");
  }
  context_.world.SetHealth(ship.handle, change.health());
}

void ChangeReader::SetTarget(const v1::SetTarget& change) {
  const pilot::Ship& ship = context_.ShipFor(change.ship_id(), "set_target.ship_id");
  if (context_.world.IsPiloted(ship.handle)) {
    throw BadValue(
        "set_target.ship_id",
        "names a ship whose pilot picks its own target; give it an attack order instead");
  }
  context_.world.SetTarget(ship.handle,
                           change.has_target_id()
                               ? context_.ShipFor(change.target_id(), "set_target.target_id").handle
                               : pilot::ShipHandle{});
}

void ChangeReader::HandOver(const v1::HandOver& change) {
  const pilot::Ship& ship = context_.ShipFor(change.ship_id(), "hand_over.ship_id");
  context_.world.SetPiloted(ship.handle,
                            IsPiloted(change.flown_by(), *ship.vehicle, context_.world));
}

}  // namespace sortie::server
