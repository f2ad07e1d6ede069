// Ships: what they are, their states, and their commands.
#include "client_sdk/c/boundary.h"
#include "client_sdk/c/convert.h"

using namespace sortie;
using namespace sortie::c;

static_assert(static_cast<int>(Commands::Source::kFallback) == SORTIE_SOURCE_FALLBACK);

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
    w.Spawn(ShipOf(given));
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
  return Enter(world, [&](World& w) {
    w.HandOver(id, OneOf(flown_by, FlownBy::kSortie, FlownBy::kHost, "flown_by"));
  });
}

SortieStatus sortie_set_target(SortieWorld* world, uint64_t id, uint64_t target_id) {
  return Enter(world, [&](World& w) { w.SetTarget(id, UnlessNoId(target_id)); });
}

SortieStatus sortie_attach_ship(SortieWorld* world, uint64_t id, uint64_t parent_id,
                                const SortiePose* pose) {
  return Enter(world, [&](World& w) { w.AttachShip(id, UnlessNoId(parent_id), ToSdk(pose)); });
}

SortieStatus sortie_teleport(SortieWorld* world, uint64_t id) {
  return Enter(world, [&](World& w) { w.Teleport(id); });
}

SortieStatus sortie_save_memory(SortieWorld* world, uint64_t id, const uint8_t** memory,
                                size_t* memory_count) {
  return Enter(world, [&](World& w) {
    world->text = w.SaveMemory(id);
    Required(memory_count, "memory_count") = world->text.size();
    Required(memory, "memory") = reinterpret_cast<const uint8_t*>(world->text.data());
  });
}

SortieStatus sortie_refresh_memories(SortieWorld* world) {
  return Enter(world, [](World& w) { w.RefreshMemories(); });
}

SortieStatus sortie_load_memory(SortieWorld* world, uint64_t id, const uint8_t* memory,
                                size_t memory_count) {
  return Enter(world, [&](World& w) {
    const auto bytes = Array(reinterpret_cast<const char*>(memory), memory_count, "memory");
    w.LoadMemory(id, {bytes.data(), bytes.size()});
  });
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
