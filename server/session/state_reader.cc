#include "server/session/state_reader.h"

#include <atomic>

#include "server/session/columns.h"
#include "server/session/control_columns.h"
#include "server/session/unknown_fields.h"

namespace sortie::server {
namespace {

constexpr double kMaxRoundSpeedMps = 1e10;

Refusal BadTriple(const char* field, const Position& value, double limit, const char* unit) {
  return BadValue(field, "has (", value.x(), ", ", value.y(), ", ", value.z(),
                  "); send finite numbers within ", limit, " ", unit);
}

}  // namespace

void StateReader::Read(const v1::Tick& tick) {
  ++count_;
  seen_on_.resize(context_.world.ships().size());
  for (const auto& unknown :
       {FindUnknownIn(tick), FindUnknownIn(tick.states()), FindUnknownIn(tick.applied())}) {
    if (unknown) context_.problems.ReportLasting(*unknown);
  }
  if (ReadStates(tick.states())) ReportMissingRows();
  ReadApplied(tick.applied());
  ReadHappenings(tick);
}

const pilot::Ship* StateReader::Known(uint64_t id, const char* field) {
  const pilot::Ship* ship = context_.world.Find(id);
  if (ship == nullptr) context_.problems.ReportLasting(Context::UnknownShip(id, field), id);
  return ship;
}

bool StateReader::ReadStates(const v1::ShipStates& states) {
  const int rows = states.ship_ids_size();
  if (!HasLength("positions", states.positions_size(), rows, 3, context_.problems) ||
      !HasLength("orientations", states.orientations_size(), rows, 4, context_.problems) ||
      !HasLength("velocities", states.velocities_size(), rows, 3, context_.problems) ||
      !HasLength("angular_velocities", states.angular_velocities_size(), rows, 3,
                 context_.problems) ||
      (!states.weapons_ready().empty() &&
       !HasLength("weapons_ready", states.weapons_ready_size(), rows, 1, context_.problems)) ||
      (!states.on_ground().empty() &&
       !HasLength("on_ground", states.on_ground_size(), rows, 1, context_.problems)) ||
      (!states.local_winds().empty() &&
       !HasLength("local_winds", states.local_winds_size(), rows, 3, context_.problems))) {
    return false;
  }
  MatchRows(states);
  std::atomic<bool> any_bad = false;
  context_.workers.ForEachLight(rows_.size(), [&](size_t row) {
    if (row + 8 < rows_.size() && rows_[row + 8] != nullptr)
      pilot::Prefetch(rows_[row + 8], &rows_[row + 8]->target);
    if (rows_[row] == nullptr) return;
    if (ReadRow(states, static_cast<int>(row), *rows_[row]))
      any_bad.store(true, std::memory_order_relaxed);
  });
  // Problems are reported by one thread, in the order of the rows.
  for (int row = 0; any_bad && row < rows; ++row) {
    if (rows_[row] == nullptr) continue;
    if (const auto refusal = ReadRow(states, row, *rows_[row]))
      context_.problems.ReportLasting(*refusal, rows_[row]->id);
  }
  return true;
}

void StateReader::MatchRows(const v1::ShipStates& states) {
  constexpr int kAhead = 12;
  const pilot::Ships& ships = context_.world.ships();
  const int rows = states.ship_ids_size();
  slots_.resize(rows);
  rows_.assign(rows, nullptr);
  ships_seen_ = 0;
  for (int row = 0; row < rows; ++row) {
    if (row + kAhead < rows && slots_[row + kAhead] < ships.size())
      pilot::PrefetchLine(&ships[slots_[row + kAhead]].id);
    const pilot::Ship* ship = slots_[row] < ships.size() ? &ships[slots_[row]] : nullptr;
    if (ship == nullptr || !ship->handle || ship->id != states.ship_ids(row))
      ship = Known(states.ship_ids(row), "states.ship_ids");
    if (ship == nullptr) continue;
    slots_[row] = ship->handle.slot;
    if (std::exchange(seen_on_[ship->handle.slot], count_) == count_) {
      context_.problems.ReportLasting(
          {v1::Problem::CODE_REPEATED_ID, "states.ship_ids",
           "its id is repeated in states.ship_ids; the first row is used; send one"},
          ship->id);
    } else {
      ++ships_seen_;
      rows_[row] = ship;
    }
  }
}

std::optional<Refusal> StateReader::ReadRow(const v1::ShipStates& states, int row,
                                            const pilot::Ship& ship) {
  const Position position = Triple(states.positions(), row);
  const Position point = context_.frame.Point(position);
  if (!IsWithin(point, kMaxPositionM)) return context_.frame.BadPoint(position, "positions");
  if (!context_.frame.is_round()) return ReadMotion(states, row, ship, point, context_.frame);
  return ReadMotion(states, row, ship, point, context_.frame.At(point));
}

std::optional<Refusal> StateReader::ReadMotion(const v1::ShipStates& states, int row,
                                               const pilot::Ship& ship, const Position& point,
                                               const Frame& frame) {
  const Position velocity = Triple(states.velocities(), row);
  const Position spin = Triple(states.angular_velocities(), row);
  const Position wind =
      states.local_winds().empty() ? Position::Zero() : Triple(states.local_winds(), row);
  const Eigen::Map<const Eigen::Vector4f> q(&states.orientations()[4 * row]);
  const std::optional<Quat> orientation = frame.Orientation(q.x(), q.y(), q.z(), q.w());
  const Position velocity_mps = frame.Vector(velocity);
  Position wind_mps = states.local_winds().empty() ? wind : frame.Vector(wind);

  if (!orientation) {
    return BadValue("orientations", "has length ", q.norm(),
                    "; send a unit quaternion as x, y, z, w");
  }
  if (!IsWithin(velocity_mps, kMaxSpeedMps))
    return BadTriple("velocities", velocity, kMaxSpeedMps, "m/s");
  if (!IsWithin(spin, kMaxSpinRadPerS))
    return BadTriple("angular_velocities", spin, kMaxSpinRadPerS, "rad/s");
  if (!IsWithin(wind_mps, kMaxSpeedMps)) return BadTriple("local_winds", wind, kMaxSpeedMps, "m/s");
  pilot::World& world = context_.world;
  if (frame.is_round()) {
    // The world's wind keeps its compass bearing, and so differs from place to place on the chart.
    const Position steady = world.air().wind.cast<double>();
    wind_mps += frame.Vector(context_.frame.HostDirection(steady)) - steady;
    world.SetNorth(ship.handle, frame.north());
  }
  world.SetOnGround(ship.handle, !states.on_ground().empty() && states.on_ground(row));
  world.SetLocalWind(ship.handle, wind_mps.cast<float>());
  world.SetMotion(ship.handle, {point, *orientation, velocity_mps.cast<float>(),
                                orientation->conjugate() * frame.Spin(spin)});
  world.SetWeaponsReady(ship.handle,
                        states.weapons_ready().empty() ? ~0U : states.weapons_ready(row));
  return std::nullopt;
}

void StateReader::ReportMissingRows() {
  if (ships_seen_ == context_.world.ship_count()) return;
  for (const pilot::Ship& ship : context_.world.ships()) {
    if (!ship.handle || seen_on_[ship.handle.slot] == count_ ||
        !context_.world.IsPiloted(ship.handle))
      continue;
    context_.problems.ReportLasting(
        BadValue("states", "has no row for it, so it is not flown; send its state with every tick"),
        ship.id);
  }
}

void StateReader::ReadApplied(const v1::Controls& applied) {
  const int rows = applied.ship_ids_size();
  const auto fits = [&](const char* field, int length) {
    return length == 0 || HasLength(field, length, rows, 1, context_.problems);
  };
  for (int axis = 0; axis < pilot::kAxisCount; ++axis) {
    if (!fits(pilot::kControlNames[axis], ControlColumn(applied, axis).size())) return;
  }
  if (!fits("boost", applied.boost_size())) return;

  for (int row = 0; row < rows; ++row) {
    const pilot::Ship* ship = Known(applied.ship_ids(row), "applied.ship_ids");
    if (ship == nullptr) continue;
    pilot::Controls controls{.boost = !applied.boost().empty() && applied.boost(row)};
    for (int axis = 0; axis < pilot::kAxisCount; ++axis) {
      const auto& column = ControlColumn(applied, axis);
      if (!column.empty()) controls.stick[axis] = column[row] * pilot::kControlSigns[axis];
    }
    if ((controls.stick.abs() <= 1.001F).all()) {
      context_.world.SetApplied(ship->handle, controls);
    } else {
      context_.problems.ReportLasting(BadValue("applied", "has a control outside -1 to 1"),
                                      ship->id);
    }
  }
}

// What happened may name a ship that the same tick removed, so unknown ids are no fault here.
void StateReader::ReadHappenings(const v1::Tick& tick) {
  pilot::World& world = context_.world;
  for (const v1::Shot& shot : tick.shots()) {
    const Position position = context_.frame.Point(FromProto(shot.position()));
    const Position velocity = context_.frame.At(position).Vector(FromProto(shot.velocity()));
    if (!IsWithin(position, kMaxPositionM) || !IsWithin(velocity, kMaxRoundSpeedMps)) {
      context_.problems.ReportLasting(
          BadValue("shots", "has a position or velocity that is out of range"), shot.shooter_id());
    } else if (const pilot::Ship* shooter = world.Find(shot.shooter_id())) {
      world.NoteShot(shooter->handle, position, velocity.cast<float>());
    }
  }
  for (const v1::Hit& hit : tick.hits()) {
    const pilot::Ship* ship = world.Find(hit.ship_id());
    const pilot::Ship* shooter = hit.has_shooter_id() ? world.Find(hit.shooter_id()) : nullptr;
    if (ship != nullptr)
      world.NoteHit(ship->handle, shooter != nullptr ? shooter->handle : pilot::ShipHandle{});
  }
  for (const v1::Contact& contact : tick.contacts()) {
    const pilot::Ship* other = contact.has_other_id() ? world.Find(contact.other_id()) : nullptr;
    for (const pilot::Ship* ship : {world.Find(contact.ship_id()), other}) {
      if (ship != nullptr) world.NoteContact(ship->handle);
    }
  }
  for (const uint64_t id : tick.explain_ids()) {
    if (const pilot::Ship* ship = Known(id, "explain_ids")) world.AskWhy(ship->handle);
  }
}

}  // namespace sortie::server
