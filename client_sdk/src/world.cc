#include "sortie/world.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "client_sdk/src/connection.h"
#include "client_sdk/src/convert.h"
#include "client_sdk/src/level_copy.h"
#include "client_sdk/src/memories.h"
#include "client_sdk/src/order_book.h"
#include "client_sdk/src/retained_settings.h"
#include "client_sdk/src/roster.h"
#include "client_sdk/src/tile_desk.h"
#include "client_sdk/src/whiskers.h"
#include "proto/ranges.h"

namespace sortie {
namespace {

constexpr int kMaxWaitingReports = 50'000;
constexpr size_t kMaxRememberedTicks = 100'000;
// After a hitch, an engine runs the ticks that it has missed back to back: Unity up to 0.33 s of
// them. Their commands are not late until the server has had time to answer.
constexpr std::chrono::milliseconds kTimeToAnswer{100};
constexpr float kLongestCatchUpS = 0.35F;

struct PastTick {
  uint64_t number = 0;
  double at_s = 0;
  Vec3 origin;
  sdk::Clock::time_point begun_at;
};

}  // namespace

struct World::Parts final : sdk::Connection::Owner {
  explicit Parts(const Options& options)
      : fallback_after_s(options.fallback_after_s),
        axes(options.axes.earth ? Axes::Earth(options.axes.earth->x, options.axes.earth->y)
                                : options.axes),
        cast_ray(options.cast_ray),
        level(outbox, ledger, axes.unit_m),
        tiles(options.terrain, outbox),
        roster(outbox, ledger, definitions, memories, news, options.fallback_after_s),
        connection(options, outbox, ledger, *this) {}

  void BeginStream() override {
    thinking_share = 1;
    whiskers.Clear();
    tiles.BeginStream();
    memories.BeginStream();
    orders.BeginStream();
    squad_orders.BeginStream();
  }

  void NoteBreak(const std::string& what) override {
    news.Add({Problem::Code::kConnectionBroke, {}, "", what});
  }

  void AddLastChanges() override {
    level.SendMoves();
    orders.SendWaiting(sdk::OrderBook::Form::kChange);
    squad_orders.SendWaiting(sdk::OrderBook::Form::kChange);
  }

  void FinishTick() override {
    orders.SendWaiting(sdk::OrderBook::Form::kRow);
    memories.Ask();
  }

  void Take(const v1::Reply& reply) override {
    for (; !unanswered.empty() && unanswered.front().number <= reply.tick(); unanswered.pop_front())
      answered = unanswered.front();
    roster.Take(reply, answered.at_s);
    memories.Take(reply, answered.origin);
    pilot_ticks += reply.commands().ship_ids_size();
    thinking_share = reply.has_thinking_share() ? reply.thinking_share() : 1;
    whiskers = reply.whiskers();
    whiskers_tick = reply.tick();
    tiles.Take(reply);
    for (const v1::Event& event : reply.events()) {
      news.tick = event.tick();
      if (event.has_launch()) roster.TakeLaunch(event);
      if (event.has_bail_out()) roster.TakeBailOut(event);
      if (event.has_radio()) news.Add(event.ship_id(), sdk::ReadCall(event.radio()));
      if (auto report = sdk::ReadReport(event)) news.Tell(std::move(*report));
      if (event.has_order_outcome() || event.has_order_progress())
        (event.has_squad_id() ? squad_orders : orders).Take(event);
    }
    for (const v1::Problem& problem : reply.problems()) {
      news.tick = problem.tick();
      news.Add(sdk::Read(problem));
    }
    news.tick = tick;
    for (const v1::Omission& omission : reply.omissions()) Omit(omission);
    level.NoteAnswered(reply.tick());
  }

  // So that the next server is told the world that this one has.
  void Omit(const v1::Omission& omission) {
    switch (omission.kind()) {
      case v1::Omission::KIND_SHIP:
        return roster.Omit(omission);
      case v1::Omission::KIND_PIECE:
      case v1::Omission::KIND_SHAPE:
        return level.Omit(omission);
      case v1::Omission::KIND_VEHICLE:
      case v1::Omission::KIND_DOCTRINE:
        return definitions.Omit(omission);
      default:
        return settings.Omit(omission);
    }
  }

  // Advances the SDK's clock, which follows the host's but never goes back.
  void BeginTick(double time_s) {
    asked_at_s = now_s;
    // Stale commands were not applied, so their age says nothing about the delay.
    if (tick > 0 && now_s - answered.at_s <= roster.stale_after_s())
      command_age_s = now_s - answered.at_s;
    if (tick > 0 && time_s > host_time_s && std::isfinite(time_s - host_time_s))
      now_s += time_s - host_time_s;
    host_time_s = time_s;
    if (unanswered.size() == kMaxRememberedTicks) unanswered.pop_front();
    unanswered.push_back({++tick, now_s, ledger.origin(), sdk::Clock::now()});
    news.tick = tick;
  }

  void Exchange(uint64_t awaited_tick, sdk::Clock::time_point deadline) {
    outbox.tick().set_number(tick);
    outbox.tick().set_time_s(host_time_s);
    outbox.tick().set_command_age_s(static_cast<float>(command_age_s + host_delay_s));
    roster.WriteStates(asked_at_s);
    if (cast_ray && outbox.is_open()) {
      sdk::CastWhiskers(whiskers, whiskers_tick, roster, cast_ray,
                        outbox.tick().mutable_whiskers());
      whiskers.Clear();
    }
    tiles.SendFilled();
    connection.SetTickReady(true);
    connection.Pump(awaited_tick, deadline);
    connection.SetTickReady(false);
  }

  // Calls that follow belong to the next tick. If this one is still here, that one replaces it.
  void EndTick() {
    outbox.SetNextNumber(tick + 1);
    ledger.SetNextTick(tick + 1);
    const bool is_catching_up = connection.status().ok() && !unanswered.empty() &&
                                sdk::Clock::now() - unanswered.front().begun_at < kTimeToAnswer;
    roster.SetStaleAfter(fallback_after_s + (is_catching_up ? kLongestCatchUpS : 0));
  }

  // While the stream is busy, reports beyond a number are dropped. They are only hints.
  bool HasRoomForAReport(int waiting) const {
    return outbox.is_open() && waiting < kMaxWaitingReports;
  }

  bool HasUsableNames(const Order& order) {
    if (sdk::HasUsableNames(order)) return true;
    news.Add({Problem::Code::kBadValue,
              {},
              "airfield",
              "the names in an order need to be UTF-8 of up to 256 bytes"});
    return false;
  }

  OrderId Give(ShipId id, const Order& order, bool append) {
    const bool known = roster.Require(id, append ? "AppendOrder" : "GiveOrder") != nullptr;
    return known && HasUsableNames(order) ? orders.Give(id, order, append) : orders.Refuse(id);
  }

  bool RequireSquad(SquadId id) {
    if (settings.HasSquad(id)) return true;
    news.Add({Problem::Code::kUnknownId,
              {},
              "squad_id",
              absl::StrCat("there is no squad ", id, "; form it with SetSquad first")});
    return false;
  }

  OrderId GiveSquad(SquadId id, const Order& order, bool append) {
    return RequireSquad(id) && HasUsableNames(order) ? squad_orders.Give(id, order, append)
                                                     : squad_orders.Refuse(id);
  }

  // What the server would refuse is refused here, so that the two agree on who is in a squad.
  bool IsSound(const Squad& squad) {
    const auto refuse = [&](const char* field, const char* what) {
      news.Add({Problem::Code::kBadValue,
                {},
                field,
                absl::StrCat("squad ", squad.id, ": ", field, " ", what)});
      return false;
    };
    if (squad.member_ids.size() > kMaxSquadSize)
      return refuse("member_ids", "has more than 32 ships; split the squad");
    if (squad.spacing_m && !(*squad.spacing_m > 0 && *squad.spacing_m <= kMaxSizeM))
      return refuse("spacing_m", "is out of range; use a distance above 0");
    if (!v1::Formation_IsValid(static_cast<int>(squad.formation)))
      return refuse("formation", "is none of those in squads.h");
    for (const ShipId id : squad.member_ids) {
      const auto* entry = roster.Require(id, "SetSquad");
      if (entry == nullptr) return false;
      const v1::VehicleType& type = entry->vehicle->define_vehicle().type();
      if (std::ranges::count(squad.member_ids, id) > 1 || type.has_obstacle() ||
          type.has_missile() || entry->ship.team != roster.Find(squad.member_ids[0])->ship.team) {
        return refuse("member_ids", "must be different ships of one team");
      }
    }
    return true;
  }

  bool IsZoneName(const std::string& name) {
    if (sdk::IsUsableName(name)) return true;
    news.Add({Problem::Code::kBadValue,
              {},
              "name",
              "a zone's name needs to be UTF-8 of up to 256 bytes"});
    return false;
  }

  Status Verdict() const { return connection.failed() ? connection.status() : Status{}; }

  float fallback_after_s;
  Axes axes;
  CastRay cast_ray;
  v1::Whiskers whiskers;  // The newest that were asked for, until they are cast.
  uint64_t whiskers_tick = 0;
  sdk::Outbox outbox;
  sdk::Ledger ledger;
  sdk::News news;
  sdk::Definitions definitions{outbox, ledger};
  sdk::Memories memories{outbox, ledger, news};
  sdk::LevelCopy level;
  sdk::TileDesk tiles;
  OrderId last_order_id = 0;
  sdk::OrderBook orders{outbox, ledger, news, last_order_id, /*of_squads=*/false};
  sdk::OrderBook squad_orders{outbox, ledger, news, last_order_id, /*of_squads=*/true};
  sdk::RetainedSettings settings{outbox, ledger};
  sdk::Roster roster;
  sdk::Connection connection;

  uint64_t tick = 0;
  uint64_t pilot_ticks = 0;
  std::deque<PastTick> unanswered;
  PastTick answered;
  double host_time_s = 0;
  double now_s = 0;
  double asked_at_s = 0;
  double command_age_s = 0;
  double host_delay_s = 0;
  float thinking_share = 1;
};

World::World(const Options& options) : parts_(std::make_unique<Parts>(options)) {}
World::~World() = default;
World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;

Status World::DefineVehicle(const std::string& name, std::string_view sheet) {
  return parts_->definitions.DefineVehicle(name, sheet);
}

Status World::DefineDoctrine(const std::string& name, std::string_view sheet) {
  return parts_->definitions.DefineDoctrine(name, sheet);
}

Status World::AddBox(const std::string& name, const Pose& pose, const Vec3& size) {
  v1::Piece piece;
  sdk::Write(size, piece.mutable_box()->mutable_size());
  return parts_->level.Place(name, pose, piece);
}

Status World::AddSphere(const std::string& name, const Vec3& position, double radius) {
  v1::Piece piece;
  piece.mutable_sphere()->set_radius(radius);
  return parts_->level.Place(name, {position, {}}, piece);
}

Status World::AddCapsule(const std::string& name, const Pose& pose, double radius, double height) {
  v1::Piece piece;
  piece.mutable_capsule()->set_radius(radius);
  piece.mutable_capsule()->set_height(height);
  return parts_->level.Place(name, pose, piece);
}

Status World::AddMesh(const std::string& name, std::span<const float> vertices,
                      std::span<const uint32_t> indices, const Pose& pose) {
  return parts_->level.PlaceOwnShape(name, pose, sdk::MeshChunks(name, vertices, indices));
}

Status World::AddHeightField(const std::string& name, const HeightField& field, const Pose& pose) {
  return parts_->level.PlaceOwnShape(name, pose, sdk::HeightFieldChunks(name, field));
}

Status World::AddConvexHull(const std::string& name, std::span<const float> points,
                            const Pose& pose) {
  return parts_->level.PlaceOwnShape(name, pose, sdk::ConvexHullChunks(name, points));
}

Status World::DefineMesh(const std::string& shape, std::span<const float> vertices,
                         std::span<const uint32_t> indices) {
  return parts_->level.Define(shape, sdk::MeshChunks(shape, vertices, indices));
}

Status World::DefineConvexHull(const std::string& shape, std::span<const float> points) {
  return parts_->level.Define(shape, sdk::ConvexHullChunks(shape, points));
}

Status World::AddInstance(const std::string& name, const std::string& shape, const Pose& pose,
                          const Vec3& scale) {
  return parts_->level.PlaceInstance(name, shape, pose, scale);
}

Status World::RemoveShape(const std::string& shape) { return parts_->level.RemoveShape(shape); }

Status World::MovePiece(const std::string& name, const Pose& pose) {
  return parts_->level.Move(name, pose);
}

Status World::MovePiece(const std::string& name, const Pose& pose, const Vec3& velocity,
                        const Vec3& angular_velocity) {
  return parts_->level.Move(name, pose, {{velocity, angular_velocity}});
}

Status World::SetDoor(const std::string& name, bool is_door) {
  return parts_->level.SetDoor(name, is_door);
}

Status World::AttachPiece(const std::string& name, ShipId parent, const Pose& pose, bool is_hull) {
  if (parts_->roster.Find(parent) == nullptr)
    return sdk::Invalid("piece", name, "there is no ship ", parent, " to attach it to; spawn it");
  return parts_->level.Attach(name, parent, pose, is_hull);
}

Status World::RemovePiece(const std::string& name) { return parts_->level.Remove(name); }

Status World::PlaceAirfield(const std::string& name, const Airfield& airfield) {
  return parts_->settings.PlaceAirfield(name, airfield, parts_->axes);
}

Status World::RemoveAirfield(const std::string& name) {
  return parts_->settings.RemoveAirfield(name);
}

void World::Spawn(const Ship& ship) { parts_->roster.Spawn(ship); }

void World::Remove(ShipId id, bool destroyed) {
  if (auto* entry = parts_->roster.Require(id, "Remove")) {
    parts_->roster.Remove(*entry, destroyed);
    parts_->level.NoteRemoved(id);
    parts_->orders.NoteRemoved(id, destroyed);
    for (const SquadId squad : parts_->settings.NoteRemoved(id)) parts_->squad_orders.Forget(squad);
    parts_->squad_orders.NoteRemoved(id, destroyed);
  }
}

void World::SetHealth(ShipId id, float health) {
  if (auto* entry = parts_->roster.Require(id, "SetHealth"))
    parts_->roster.SetHealth(*entry, health);
}

void World::SetDoctrine(ShipId id, const std::string& doctrine) {
  if (auto* entry = parts_->roster.Require(id, "SetDoctrine"))
    parts_->roster.SetDoctrine(*entry, doctrine);
}

void World::HandOver(ShipId id, FlownBy flown_by) {
  auto* entry = parts_->roster.Require(id, "HandOver");
  if (entry != nullptr && parts_->roster.HandOver(*entry, flown_by) && flown_by == FlownBy::kHost) {
    parts_->orders.NoteCancelled(id);
  }
}

void World::SetTarget(ShipId id, std::optional<ShipId> target) {
  auto* entry = parts_->roster.Require(id, "SetTarget");
  if (entry != nullptr && (!target || parts_->roster.Require(*target, "SetTarget") != nullptr))
    parts_->roster.SetTarget(*entry, target);
}

void World::AttachShip(ShipId id, std::optional<ShipId> parent, const Pose& pose) {
  if (parts_->roster.Require(id, "AttachShip") == nullptr ||
      (parent && parts_->roster.Require(*parent, "AttachShip") == nullptr))
    return;
  if (const char* fault = parts_->settings.Attach(id, parent, pose)) {
    parts_->news.Add({Problem::Code::kBadValue, id, "parent",
                      absl::StrCat("ship ", id, ": AttachShip ", fault)});
  }
}

void World::Teleport(ShipId id) {
  if (auto* entry = parts_->roster.Require(id, "Teleport")) parts_->roster.Teleport(*entry);
}

void World::ShiftOrigin(const Vec3& origin) {
  if (parts_->axes.earth) {
    return parts_->news.Add({Problem::Code::kBadValue,
                             {},
                             "origin",
                             "ShiftOrigin is for a flat world; the Earth has no origin"});
  }
  const Vec3& before = parts_->ledger.origin();
  const auto is_near = [&](double at) {
    return std::abs(at) * parts_->axes.unit_m <= kMaxPositionM;
  };
  if (!is_near(before.x + origin.x) || !is_near(before.y + origin.y) ||
      !is_near(before.z + origin.z)) {
    return parts_->news.Add({Problem::Code::kBadValue,
                             {},
                             "origin",
                             "ShiftOrigin needs a finite origin, within 1e12 m of the first"});
  }
  parts_->level.SendMoves();
  sdk::Write(origin, parts_->outbox.AddChange().mutable_shift_origin()->mutable_origin());
  parts_->ledger.ShiftOrigin(origin);
  parts_->roster.ShiftOrigin(origin);
  parts_->orders.ShiftOrigin(origin);
  parts_->squad_orders.ShiftOrigin(origin);
  for (v1::Shot& shot : *parts_->outbox.tick().mutable_shots())
    sdk::Shift(origin, shot.mutable_position());
}

OrderId World::GiveOrder(ShipId id, const Order& order) { return parts_->Give(id, order, false); }

OrderId World::AppendOrder(ShipId id, const Order& order) { return parts_->Give(id, order, true); }

void World::CancelOrders(ShipId id) {
  if (parts_->roster.Require(id, "CancelOrders") != nullptr) parts_->orders.Cancel(id);
}

void World::SetSquad(const Squad& squad) {
  if (!parts_->IsSound(squad)) return;
  for (const SquadId emptied : parts_->settings.SetSquad(squad))
    parts_->squad_orders.NoteCancelled(emptied);
  if (!squad.doctrine) return;
  for (const ShipId id : squad.member_ids) SetDoctrine(id, *squad.doctrine);
}

OrderId World::GiveSquadOrder(SquadId id, const Order& order) {
  return parts_->GiveSquad(id, order, false);
}

OrderId World::AppendSquadOrder(SquadId id, const Order& order) {
  return parts_->GiveSquad(id, order, true);
}

void World::CancelSquadOrders(SquadId id) {
  if (parts_->RequireSquad(id)) parts_->squad_orders.Cancel(id);
}

void World::SetRelation(uint32_t team, uint32_t other_team, Relation relation) {
  parts_->settings.SetRelation(team, other_team, relation);
}

void World::PlaceZone(const std::string& name, const Zone& zone) {
  if (parts_->IsZoneName(name)) parts_->settings.PlaceZone(name, zone);
}

void World::RemoveZone(const std::string& name) {
  if (parts_->IsZoneName(name)) parts_->settings.RemoveZone(name);
}

void World::SetDaylight(float daylight) { parts_->settings.SetDaylight(daylight); }

void World::SetAir(const Air& air) { parts_->settings.SetAir(air); }

void World::SetGlow(ShipId id, const Glow& glow) {
  if (parts_->roster.Require(id, "SetGlow") != nullptr) parts_->settings.SetGlow(id, glow);
}

void World::SetVisibility(ShipId id, uint32_t team, Visibility visibility) {
  if (parts_->roster.Require(id, "SetVisibility") != nullptr)
    parts_->settings.SetVisibility(id, team, visibility);
}

void World::SetAmmunition(ShipId id, uint32_t weapon, float share) {
  if (parts_->roster.Require(id, "SetAmmunition") != nullptr)
    parts_->settings.SetAmmunition(id, weapon, share);
}

void World::SetFuel(ShipId id, float share) {
  if (parts_->roster.Require(id, "SetFuel") != nullptr) parts_->settings.SetFuel(id, share);
}

void World::SetState(ShipId id, const State& state) {
  if (auto* entry = parts_->roster.Require(id, "SetState")) entry->state = state;
}

void World::SetApplied(ShipId id, const Controls& applied) {
  if (auto* entry = parts_->roster.Require(id, "SetApplied")) entry->applied = applied;
}

void World::Explain(ShipId id, bool on) {
  if (auto* entry = parts_->roster.Require(id, "Explain")) {
    entry->explained = on;
    if (!on) entry->explanation.reset();
  }
}

void World::ReportShot(ShipId shooter, const Vec3& position, const Vec3& velocity) {
  if (!parts_->HasRoomForAReport(parts_->outbox.tick().shots_size())) return;
  v1::Shot& shot = *parts_->outbox.tick().add_shots();
  shot.set_shooter_id(shooter);
  sdk::Write(position, shot.mutable_position());
  sdk::Write(velocity, shot.mutable_velocity());
}

void World::ReportHit(ShipId id, std::optional<ShipId> shooter) {
  if (!parts_->HasRoomForAReport(parts_->outbox.tick().hits_size())) return;
  v1::Hit& hit = *parts_->outbox.tick().add_hits();
  hit.set_ship_id(id);
  if (shooter) hit.set_shooter_id(*shooter);
}

void World::ReportContact(ShipId id, std::optional<ShipId> other) {
  if (!parts_->HasRoomForAReport(parts_->outbox.tick().contacts_size())) return;
  v1::Contact& contact = *parts_->outbox.tick().add_contacts();
  contact.set_ship_id(id);
  if (other) contact.set_other_id(*other);
}

void World::SetCommandDelay(double delay_s) {
  if (!(delay_s >= 0 && std::isfinite(delay_s))) {
    return parts_->news.Add(
        {Problem::Code::kBadValue,
         {},
         "delay_s",
         absl::StrCat("SetCommandDelay was given ", delay_s, "; use 0 or more")});
  }
  parts_->host_delay_s = delay_s;
}

Status World::Step(double time_s, std::chrono::milliseconds deadline) {
  const auto until =
      sdk::Clock::now() + std::min<std::chrono::milliseconds>(deadline, std::chrono::hours(24));
  sdk::Connection& connection = parts_->connection;
  parts_->BeginTick(time_s);
  const auto is_answered = [&] { return connection.answered_tick() >= parts_->tick; };
  do {
    connection.AwaitStream(until);
    parts_->Exchange(parts_->tick, until);
  } while (!is_answered() && !connection.failed() && sdk::Clock::now() < until);
  parts_->EndTick();
  if (is_answered() || !connection.status().ok()) return connection.status();
  return {Status::Code::kTimedOut,
          absl::StrCat("the server did not answer within ", deadline.count(), " ms")};
}

Status World::Post(double time_s) {
  parts_->BeginTick(time_s);
  parts_->Exchange(0, {});
  parts_->EndTick();
  return parts_->Verdict();
}

Status World::Poll(std::chrono::microseconds wait) {
  sdk::Connection& connection = parts_->connection;
  if (wait.count() > 0) {
    connection.Pump(
        std::min(connection.answered_tick() + 1, parts_->tick),
        sdk::Clock::now() + std::min<std::chrono::microseconds>(wait, std::chrono::hours(24)));
  } else {
    connection.Pump(0, {});
  }
  return parts_->Verdict();
}

Commands World::CommandsFor(ShipId id) const {
  const auto* entry = parts_->roster.Find(id);
  return entry != nullptr ? parts_->roster.CommandsFor(*entry, parts_->now_s) : Commands{};
}

std::span<const Aim> World::AimsFor(ShipId id) const {
  const auto* entry = parts_->roster.Find(id);
  return entry != nullptr && entry->answer ? entry->aims : std::span<const Aim>();
}

std::vector<Event> World::TakeEvents() {
  std::vector<Event> events;
  for (Event& event : parts_->news.events) {
    if (!parts_->roster.IsVoid(event)) events.push_back(std::move(event));
  }
  parts_->news.events.clear();
  parts_->news.has_dropped_events = false;
  return events;
}

std::vector<Problem> World::TakeProblems() { return std::exchange(parts_->news.problems, {}); }

const Explanation* World::ExplanationFor(ShipId id) const {
  const auto* entry = parts_->roster.Find(id);
  return entry != nullptr ? entry->explanation.get() : nullptr;
}

std::string World::SaveMemory(ShipId id) const { return parts_->memories.Save(id); }

void World::RefreshMemories() { parts_->memories.Refresh(); }

void World::LoadMemory(ShipId id, std::string_view memory) {
  if (parts_->roster.Require(id, "LoadMemory") != nullptr) parts_->memories.Load(id, memory);
}

const std::string& World::recording() const { return parts_->connection.greeting().recording(); }

Progress World::progress() const {
  return {parts_->tick, parts_->connection.answered_tick(), parts_->pilot_ticks,
          parts_->connection.breaks()};
}

Status World::connection() const { return parts_->connection.status(); }

const std::string& World::server() const { return parts_->connection.server(); }

void World::SetToken(const std::string& token) { parts_->connection.SetToken(token); }

float World::thinking_share() const { return parts_->thinking_share; }

}  // namespace sortie
