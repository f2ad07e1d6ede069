#pragma once

#include <array>
#include <memory>

#include "hosts/arena/elevation.h"
#include "hosts/arena/rival.h"
#include "hosts/common/access.h"
#include "hosts/common/side_by_side.h"
#include "hosts/common/skill.h"
#include "hosts/jsbsim/figures.h"
#include "hosts/jsbsim/survey.h"
#include "hosts/jsbsim/trace.h"
#include "sortie/squads.h"

namespace sortie::jsbsim {

// What all the runs of one command share.
struct Game {
  bool is_rotorcraft() const { return hangar->model().is_rotorcraft; }

  std::shared_ptr<const Hangar> hangar;
  Survey survey;
  double speed_mps = 0;              // True, at the start.
  double stall_mps = 0;              // Indicated.
  std::optional<double> cruise_mps;  // These two are indicated.
  std::optional<double> top_mps;
  double max_g = 0;
  double stall_alpha_deg = 22;
  double altitude_m = 0;
  btVector3 wind{0, 0, 0};

  std::string address;
  hosts::Access access;
  uint64_t seed = 1;
  std::array<hosts::Skill, 2> skills;
  double delay_s = 0;
  std::shared_ptr<Trace> trace;  // May be null.

  double seconds = 300;                      // Of a duel.
  std::optional<arena::Rival::Style> rival;  // Flies its second side.
  bool starts_on_tail = false;
  Formation formation = Formation::kWedge;
  std::optional<double> spacing_m;

  bool lands = false;  // The aircraft start on their wheels, and may touch the ground with them.
  std::optional<double> crosswind_mps;  // The most, of a wind that is drawn for each circuit.
  std::optional<double> runway_m;

  // Of a ferry flight: 1,000 km, across the date line.
  Vec3 from{69.6, 167};
  Vec3 to{69.6, -167};
  std::function<std::unique_ptr<arena::Elevation>(int run)> elevation;
};

// The data sheet of the game's aircraft.
std::string SheetOf(const Game& game);

Figures FlyCourse(const Game& game, int run, hosts::RunControl& control);
Figures FlyCircuit(const Game& game, int run, hosts::RunControl& control);
Figures FlyDuel(const Game& game, int run, hosts::RunControl& control);
Figures FlyFerry(const Game& game, int run, hosts::RunControl& control);
Figures FlyHover(const Game& game, int run, hosts::RunControl& control);
// A circuit for a rotorcraft.
Figures FlyFromPad(const Game& game, int run, hosts::RunControl& control);
Figures FlyFormation(const Game& game, int run, hosts::RunControl& control);

}  // namespace sortie::jsbsim
