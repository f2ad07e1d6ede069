// Ships: what they are, their states, and their commands.
#include "client_sdk/c/boundary.h"

namespace sortie::c {
namespace {

static_assert(static_cast<int>(FlownBy::kHost) == SORTIE_FLOWN_BY_HOST);
static_assert(static_cast<int>(Visibility::kHidden) == SORTIE_VISIBILITY_HIDDEN);
static_assert(static_cast<int>(Commands::Source::kFallback) == SORTIE_SOURCE_FALLBACK);

FlownBy FlownByOf(int32_t value) {
  return OneOf(value, FlownBy::kSortie, FlownBy::kHost, "flown_by");
}

// Calls `pair` with each member of the C struct, and its namesake.
template <class Flat, class Nested, class Pair>
void PairControls(Flat& flat, Nested& controls, Pair pair) {
  pair(flat.pitch, controls.pitch);
  pair(flat.yaw, controls.yaw);
  pair(flat.roll, controls.roll);
  pair(flat.throttle, controls.throttle);
  pair(flat.strafe_right, controls.strafe_right);
  pair(flat.strafe_up, controls.strafe_up);
  pair(flat.boost, controls.boost);
  pair(flat.fire, controls.fire);
  pair(flat.bank_deg, controls.bank_deg);
  pair(flat.load_g, controls.load_g);
  pair(flat.airspeed_mps, controls.airspeed_mps);
  auto& systems = controls.systems;
  pair(flat.brake_left, systems.brake_left);
  pair(flat.brake_right, systems.brake_right);
  pair(flat.flaps, systems.flaps);
  pair(flat.air_brakes, systems.air_brakes);
  pair(flat.propeller, systems.propeller);
  pair(flat.gear_up, systems.gear_up);
  pair(flat.tail_wheel_locked, systems.tail_wheel_locked);
  pair(flat.supercharger_high, systems.supercharger_high);
  pair(flat.navigation_lights, systems.navigation_lights);
  pair(flat.landing_lights, systems.landing_lights);
  pair(flat.cockpit_lights, systems.cockpit_lights);
  pair(flat.canopy_open, systems.canopy_open);
}

}  // namespace

}  // namespace sortie::c

using namespace sortie;
using namespace sortie::c;

SortieStatus sortie_define_vehicle(SortieWorld* world, const char* name, const char* sheet) {
  return Enter(world, [&](World& w) { return w.DefineVehicle(Text(name), Text(sheet)); });
}

SortieStatus sortie_define_doctrine(SortieWorld* world, const char* name, const char* sheet) {
  return Enter(world, [&](World& w) { return w.DefineDoctrine(Text(name), Text(sheet)); });
}

SortieStatus sortie_spawn(SortieWorld* world, const SortieShip* ship) {
  return Enter(world, [&](World& w) {
    const SortieShip given = Read(ship, "ship");
    if (given.id == SORTIE_NO_ID) Refuse("id", "is SORTIE_NO_ID; use any other number");
    w.Spawn({given.id, Text(given.vehicle), given.team, FlownByOf(given.flown_by),
             Text(given.doctrine), Text(given.name), UnlessZero(given.hull_scale).value_or(1)});
  });
}

SortieStatus sortie_remove(SortieWorld* world, uint64_t id, bool destroyed) {
  return Enter(world, [&](World& w) { w.Remove(id, destroyed); });
}

SortieStatus sortie_set_health(SortieWorld* world, uint64_t id, float health) {
  return Enter(world, [&](World& w) { w.SetHealth(id, health); });
}

SortieStatus sortie_set_ammunition(SortieWorld* world, uint64_t id, uint32_t weapon, float share) {
  return Enter(world, [&](World& w) { w.SetAmmunition(id, weapon, share); });
}

SortieStatus sortie_set_fuel(SortieWorld* world, uint64_t id, float share) {
  return Enter(world, [&](World& w) { w.SetFuel(id, share); });
}

SortieStatus sortie_set_doctrine(SortieWorld* world, uint64_t id, const char* doctrine) {
  return Enter(world, [&](World& w) { w.SetDoctrine(id, Text(doctrine)); });
}

SortieStatus sortie_hand_over(SortieWorld* world, uint64_t id, int32_t flown_by) {
  return Enter(world, [&](World& w) { w.HandOver(id, FlownByOf(flown_by)); });
}

SortieStatus sortie_set_target(SortieWorld* world, uint64_t id, uint64_t target_id) {
  return Enter(world, [&](World& w) { w.SetTarget(id, UnlessNoId(target_id)); });
}

SortieStatus sortie_teleport(SortieWorld* world, uint64_t id) {
  return Enter(world, [&](World& w) { w.Teleport(id); });
}

SortieStatus sortie_set_glow(SortieWorld* world, uint64_t id, bool lights, bool burning) {
  return Enter(world, [&](World& w) { w.SetGlow(id, {lights, burning}); });
}

SortieStatus sortie_set_visibility(SortieWorld* world, uint64_t id, uint32_t team,
                                   int32_t visibility) {
  return Enter(world, [&](World& w) {
    w.SetVisibility(id, team,
                    OneOf(visibility, Visibility::kBySenses, Visibility::kHidden, "visibility"));
  });
}

SortieStatus sortie_set_state(SortieWorld* world, uint64_t id, const SortieState* state) {
  return Enter(world, [&](World& w) {
    const SortieState given = Read(state, "state");
    const bool says_which = given.has_weapons_ready || given.weapons_ready != 0;
    w.SetState(id, {ToSdk(given.position), ToSdk(given.orientation), ToSdk(given.velocity),
                    ToSdk(given.angular_velocity),
                    says_which ? given.weapons_ready : State{}.weapons_ready,
                    ToSdk(given.local_wind), given.on_ground});
  });
}

SortieStatus sortie_set_applied(SortieWorld* world, uint64_t id, const SortieCommands* applied) {
  return Enter(world, [&](World& w) {
    const SortieCommands given = Read(applied, "applied");
    Controls controls;
    PairControls(given, controls, [](const auto& from, auto& to) { to = from; });
    w.SetApplied(id, controls);
  });
}

SortieStatus sortie_report_shot(SortieWorld* world, uint64_t shooter_id, const SortieVec3* position,
                                const SortieVec3* velocity) {
  return Enter(world, [&](World& w) {
    w.ReportShot(shooter_id, ToSdk(Required(position, "position")),
                 ToSdk(Required(velocity, "velocity")));
  });
}

SortieStatus sortie_report_hit(SortieWorld* world, uint64_t id, uint64_t shooter_id) {
  return Enter(world, [&](World& w) { w.ReportHit(id, UnlessNoId(shooter_id)); });
}

SortieStatus sortie_report_contact(SortieWorld* world, uint64_t id, uint64_t other_id) {
  return Enter(world, [&](World& w) { w.ReportContact(id, UnlessNoId(other_id)); });
}

SortieStatus sortie_commands_for(SortieWorld* world, uint64_t id, SortieCommands* commands) {
  return Enter(world, [&](World& w) {
    const Commands newest = w.CommandsFor(id);
    SortieCommands flat{.source = static_cast<int32_t>(newest.source), .age_s = newest.age_s};
    PairControls(flat, newest.controls, [](auto& to, const auto& from) { to = from; });
    return Write(flat, commands, "commands");
  });
}

SortieStatus sortie_aim_for(SortieWorld* world, uint64_t id, uint32_t index, SortieAim* aim) {
  return Enter(world, [&](World& w) -> SortieStatus {
    SizeOf(aim, "aim");
    const std::span<const Aim> aims = w.AimsFor(id);
    if (index >= aims.size()) return SORTIE_NONE;
    const Aim& it = aims[index];
    return Write({0, it.weapon, it.yaw_deg, it.pitch_deg, it.target_id.value_or(SORTIE_NO_ID)}, aim,
                 "aim");
  });
}
