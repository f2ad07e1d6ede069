// All that the game says to Sortie, apart from orders and gunfire.
#pragma once

#include <sortie/sortie.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>

#include "physics.h"

constexpr const char* kFighter = R"(
  hull { length_m: 6 width_m: 5 height_m: 2 }
  thrusters {
    cruise_speed_mps: 30
    throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } strafe_up { accel_mps2: 20 }
    pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 }
  }
  weapons { gun { muzzle_speed_mps: 200 range_m: 200 } })";

// The ground, and three towers.
constexpr Box kLevel[] = {{{0, 0, -1}, {400, 400, 2}},
                          {{0, 0, 35}, {30, 30, 70}},
                          {{-30, 60, 25}, {24, 24, 50}},
                          {{30, -60, 25}, {24, 24, 50}}};

// Returns false for SORTIE_NONE, and ends the program on an error.
inline bool Check(SortieStatus status) {
  if (status == SORTIE_OK || status == SORTIE_NONE) return status == SORTIE_OK;
  std::fprintf(stderr, "%s\n", sortie_last_error());
  std::exit(EXIT_FAILURE);
}

struct Ship {
  uint32_t team = 0;
  SortieState state{sizeof(SortieState)};
  SortieCommands stick{sizeof(SortieCommands)};
  float health = 1;
  double loaded_at_s = 0;
};

struct Game {
  SortieWorld* world = nullptr;
  std::map<uint64_t, Ship> ships;
  double time_s = 0;

  explicit Game(const char* record_dir) {
    SortieOptions options{sizeof options};
    options.address = "local://";
    options.record_dir = record_dir;
    Check(sortie_open(&options, &world));
    Check(sortie_define_vehicle(world, "fighter", kFighter));
    for (const Box& box : kLevel) {
      const std::string name = "box " + std::to_string(&box - kLevel);
      const SortiePose pose{box.center};
      Check(sortie_add_box(world, name.c_str(), &pose, &box.size));
    }
  }
  Game(const Game&) = delete;
  ~Game() { sortie_close(world); }

  void Spawn(uint64_t id, const char* name, uint32_t team, const char* skill, Vec position) {
    SortieShip ship{sizeof ship};
    ship.id = id;
    ship.name = name;
    ship.team = team;
    ship.vehicle = "fighter";
    ship.doctrine = skill;
    Check(sortie_spawn(world, &ship));
    ships[id].team = team;
    ships[id].state.position = position;
    ships[id].state.orientation = position.x < 0 ? SortieQuat{0, 0, 0, 1} : SortieQuat{0, 0, 1, 0};
  }

  void Tick() {
    for (auto& [id, ship] : ships) Check(sortie_set_state(world, id, &ship.state));
    Check(sortie_step(world, time_s, 0));
    for (auto& [id, ship] : ships) {
      Check(sortie_commands_for(world, id, &ship.stick));
      Move(ship.state, ship.stick);
    }
    time_s += kStepS;
    SortieProblem problem{sizeof problem};
    while (Check(sortie_next_problem(world, &problem)))
      std::fprintf(stderr, "%s\n", problem.message);
  }
};
