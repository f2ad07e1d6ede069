#include "server/session/reply_writer.h"

#include "absl/strings/str_format.h"

#include <atomic>

#include "pilot/core/explain.h"
#include "server/session/control_columns.h"

namespace sortie::server {
namespace {

using Command = pilot::World::Command;

// Returns the new rows.
template <class Value>
Value* Extend(google::protobuf::RepeatedField<Value>& column, size_t rows) {
  column.Reserve(column.size() + static_cast<int>(rows));
  return column.AddNAlreadyReserved(static_cast<int>(rows));
}

template <class ControlsOf>
void WriteBankAndLoad(std::span<const Command> commands, ControlsOf controls_of,
                      v1::Controls* out) {
  const auto finite = [](float value) { return std::isfinite(value) ? value : 0; };
  for (const Command& command : commands) {
    const pilot::BankAndLoad asked =
        controls_of(command).bank_and_load.value_or(pilot::BankAndLoad{});
    out->add_bank_deg(finite(asked.bank / pilot::Radians(1)));
    out->add_load_g(finite(asked.load));
    out->add_airspeed_mps(finite(asked.speed_mps));
  }
}

// Each column is written only if some aircraft has that system out of its rest.
template <class ControlsOf>
void WriteSystems(std::span<const Command> commands, ControlsOf controls_of, v1::Controls* out) {
  using pilot::Systems;
  const auto write = [&](auto Systems::*system, auto* column) {
    if (std::ranges::none_of(commands,
                             [&](const Command& c) { return controls_of(c).systems.*system > 0; }))
      return;
    for (const Command& command : commands) {
      const auto value = controls_of(command).systems.*system;
      column->Add(value > 0 ? value : decltype(value){});
    }
  };
  write(&Systems::brake_left, out->mutable_brake_left());
  write(&Systems::brake_right, out->mutable_brake_right());
  write(&Systems::flaps, out->mutable_flaps());
  write(&Systems::air_brakes, out->mutable_air_brakes());
  write(&Systems::propeller, out->mutable_propeller());
  write(&Systems::gear_up, out->mutable_gear_up());
  write(&Systems::tail_wheel_locked, out->mutable_tail_wheel_locked());
  write(&Systems::supercharger_high, out->mutable_supercharger_high());
  write(&Systems::navigation_lights, out->mutable_navigation_lights());
  write(&Systems::landing_lights, out->mutable_landing_lights());
  write(&Systems::cockpit_lights, out->mutable_cockpit_lights());
  write(&Systems::canopy_open, out->mutable_canopy_open());
}

// The six columns of one set of controls. Different rows may be written at once.
class StickColumns {
 public:
  StickColumns(v1::Controls* out, size_t rows) : out_(out) {
    out->Clear();
    for (int axis = 0; axis < pilot::kAxisCount; ++axis)
      columns_[axis] = Extend(ControlColumn(out, axis), rows);
  }

  void Write(size_t row, const pilot::Controls& controls) {
    for (int axis = 0; axis < pilot::kAxisCount; ++axis) {
      const float value = controls.stick[axis];
      // Whatever else goes wrong, nothing that is not a number reaches the host's physics.
      columns_[axis][row] = std::isfinite(value) ? value * pilot::kControlSigns[axis] + 0.0F : 0;
    }
  }

  void DropColumnsOfZeros() {
    for (int axis = 0; axis < pilot::kAxisCount; ++axis) {
      auto& column = ControlColumn(out_, axis);
      if (std::ranges::all_of(column, [](float value) { return value == 0; })) column.Clear();
    }
  }

 private:
  v1::Controls* out_;
  std::array<float*, pilot::kAxisCount> columns_{};
};

// What every ship gets. Returns whether any has more.
bool WriteColumns(std::span<const Command> commands, pilot::Workers& workers, v1::Reply& reply) {
  const size_t rows = commands.size();
  v1::Controls* controls = reply.mutable_commands();
  v1::Fallback* fallback = reply.mutable_fallback();
  StickColumns present(controls, rows);
  StickColumns recover(fallback->mutable_recover(), rows);
  StickColumns rest(fallback->mutable_rest(), rows);
  fallback->clear_recover_s();
  auto* ids = Extend(*controls->mutable_ship_ids(), rows);
  auto* boosts = Extend(*controls->mutable_boost(), rows);
  auto* triggers = Extend(*controls->mutable_fire(), rows);
  auto* recover_s = Extend(*fallback->mutable_recover_s(), rows);
  std::atomic<bool> any_more = false;
  workers.ForEachLight(rows, [&](size_t row) {
    if (row + 4 < rows) pilot::Prefetch(commands[row + 4]);
    const Command& command = commands[row];
    present.Write(row, command.controls);
    recover.Write(row, command.fallback.recover);
    rest.Write(row, command.fallback.rest);
    ids[row] = command.ship_id;
    boosts[row] = command.controls.boost;
    triggers[row] = command.controls.fire;
    recover_s[row] = command.fallback.recover_s;
    const bool has_more = command.controls.bank_and_load || command.has_systems ||
                          !command.whiskers.empty() || !command.weapons.empty() ||
                          command.reversed_axes != 0 || command.explanation != nullptr;
    if (has_more && !any_more.load(std::memory_order_relaxed)) any_more = true;
  });
  recover.DropColumnsOfZeros();
  rest.DropColumnsOfZeros();
  return any_more;
}

void WriteExplanation(const v1::Explanation& why, const Frame& frame, v1::Explanation& out) {
  out = why;
  frame.VectorToHost(*out.mutable_wanted_velocity());
  frame.VectorToHost(*out.mutable_chosen_velocity());
  frame.DirectionToHost(*out.mutable_wanted_facing());
  for (v1::Danger& danger : *out.mutable_dangers()) frame.PointToHost(*danger.mutable_position());
  for (v1::Arc& arc : *out.mutable_arcs()) frame.DirectionToHost(*arc.mutable_direction());
  for (v1::WeighedOption& option : *out.mutable_avoidance_options()) {
    if (option.has_velocity()) frame.VectorToHost(*option.mutable_velocity());
  }
  if (out.has_target_position()) frame.PointToHost(*out.mutable_target_position());
  if (out.has_plane_normal()) frame.DirectionToHost(*out.mutable_plane_normal());
  for (v1::Vec3& point : *out.mutable_route()) frame.PointToHost(point);
}

void AddWhiskers(const Command& command, const Frame& frame, v1::Whiskers& out) {
  for (const pilot::Whisker& whisker : command.whiskers) {
    out.add_ship_ids(command.ship_id);
    const Position offset = frame.HostDirection(whisker.offset.cast<double>()) / frame.unit_m();
    const Position direction = frame.HostDirection(whisker.direction.cast<double>());
    for (int axis = 0; axis < 3; ++axis) {
      out.add_offsets(static_cast<float>(offset[axis]));
      out.add_directions(static_cast<float>(direction[axis]));
    }
    out.add_lengths(static_cast<float>(whisker.length_m / frame.unit_m()));
  }
}

void AddWeapons(const Command& command, Context& context, v1::Reply& reply) {
  for (const pilot::WeaponCommand& weapon : command.weapons) {
    if (weapon.launch) {
      v1::Event& event = context.events.emplace_back();
      event.set_tick(context.tick);
      event.set_ship_id(command.ship_id);
      event.mutable_launch()->set_weapon(weapon.weapon);
      if (weapon.target_id) event.mutable_launch()->set_target_id(*weapon.target_id);
    }
    if (!weapon.aim) continue;
    v1::Aims& aims = *reply.mutable_aims();
    aims.add_ship_ids(command.ship_id);
    aims.add_weapons(weapon.weapon);
    aims.add_yaw_deg(-weapon.aim->yaw / pilot::Radians(1));
    aims.add_pitch_deg(weapon.aim->pitch / pilot::Radians(1));
    aims.add_tracking(weapon.target_id.has_value());
    aims.add_target_ids(weapon.target_id.value_or(0));
  }
}

void AddRadioCalls(Context& context) {
  for (const pilot::Radio::Call& call : context.world.radio().calls()) {
    v1::Event& event = context.events.emplace_back();
    event.set_tick(context.tick);
    event.set_ship_id(call.ship_id);
    v1::Radio& radio = *event.mutable_radio();
    radio.set_call(call.call);
    radio.set_from_airfield(call.from_airfield);
    if (call.to_id) radio.set_to_ship_id(*call.to_id);
    radio.set_airfield(call.airfield);
    radio.set_runway(call.runway);
    if (!call.target_id) continue;
    radio.set_target_id(*call.target_id);
    pilot::Write(call.target_position, radio.mutable_target_position());
    context.frame.PointToHost(*radio.mutable_target_position());
  }
  context.world.radio().Clear();
}

void ReportReversedAxes(const Command& command, Problems& problems) {
  for (int axis = 0; axis < pilot::kAxisCount; ++axis) {
    if ((command.reversed_axes & (1U << static_cast<unsigned>(axis))) == 0) continue;
    const char* name = pilot::kControlNames[axis];
    problems.ReportForShip(
        {v1::Problem::CODE_REVERSED_CONTROL, name,
         absl::StrCat(name,
                      " is wired backwards: the ship moves against it. The pilot now "
                      "reverses it; check its sign against Controls, and the axes in Open")},
        command.ship_id);
  }
}

void ReportLongSearch(uint64_t ship_id, Problems& problems) {
  problems.ReportForShip(
      {v1::Problem::CODE_LONG_SEARCH, "",
       "the search for its route has used up its allowance, with neither a way nor proof that "
       "there is none. The ship gets as near as it can while the search goes on; give it a nearer "
       "goal on the way, or another order"},
      ship_id);
}

void ReportDiscrepancy(const pilot::Discrepancy& found, Problems& problems) {
  if (found.fault != nullptr) {
    return problems.ReportForShip({v1::Problem::CODE_WRONG_SHEET, found.field, found.fault},
                                  found.ship_id);
  }
  std::string what = absl::StrFormat("%s is %.3g in the sheet", found.field, found.declared);
  if (found.measured != found.declared)
    absl::StrAppendFormat(&what, ", but measures %.3g", found.measured);
  problems.ReportForShip(
      {v1::Problem::CODE_WRONG_SHEET, found.field,
       found.needed > 0
           ? absl::StrFormat(
                 "%s, which is too weak to hold the ship up safely; it needs %.3g or more", what,
                 found.needed)
           : what + ". The pilot flies by what it has measured; correct the sheet, or the game"},
      found.ship_id);
}

}  // namespace

void WriteReply(std::span<const Command> commands, Context& context, v1::Reply& reply) {
  reply.set_tick(context.tick);
  v1::Controls* controls = reply.mutable_commands();
  v1::Fallback* fallback = reply.mutable_fallback();
  const auto present = [](const Command& c) -> const auto& { return c.controls; };
  const auto recover = [](const Command& c) -> const auto& { return c.fallback.recover; };
  const auto rest = [](const Command& c) -> const auto& { return c.fallback.rest; };
  const bool any_more = WriteColumns(commands, context.workers, reply);
  reply.clear_explanations();
  if (reply.has_aims()) reply.mutable_aims()->Clear();
  if (reply.has_whiskers()) reply.mutable_whiskers()->Clear();
  bool any_bank_and_load = false;
  bool any_systems = false;
  for (const Command& command : commands.first(any_more ? commands.size() : 0)) {
    any_bank_and_load |= command.controls.bank_and_load.has_value();
    any_systems |= command.has_systems;
    if (!command.whiskers.empty()) AddWhiskers(command, context.frame, *reply.mutable_whiskers());
    AddWeapons(command, context, reply);
    if (command.reversed_axes != 0) ReportReversedAxes(command, context.problems);
    if (command.explanation != nullptr) {
      const Position& point = context.world.ships()[command.ship.slot].motion.position;
      WriteExplanation(*command.explanation, context.frame.At(point), *reply.add_explanations());
    }
  }
  const auto write_for_aircraft = [&](auto controls_of, v1::Controls* out) {
    if (any_bank_and_load) WriteBankAndLoad(commands, controls_of, out);
    if (any_systems) WriteSystems(commands, controls_of, out);
  };
  write_for_aircraft(present, controls);
  write_for_aircraft(recover, fallback->mutable_recover());
  write_for_aircraft(rest, fallback->mutable_rest());
  for (const pilot::Discrepancy& found : context.world.discrepancies())
    ReportDiscrepancy(found, context.problems);
  for (const uint64_t id : context.world.long_searches()) ReportLongSearch(id, context.problems);
  AddRadioCalls(context);
  reply.clear_events();
  for (v1::Event& event : context.events) *reply.add_events() = std::move(event);
  context.events.clear();
  context.problems.MoveTo(reply);
}

}  // namespace sortie::server
