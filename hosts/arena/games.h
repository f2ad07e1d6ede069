// The arena's games. Each call flies one run, and throws std::runtime_error if it cannot.
#pragma once

#include "hosts/arena/airspace.h"
#include "hosts/arena/match.h"
#include "hosts/arena/rival.h"
#include "hosts/arena/streets.h"
#include "hosts/common/side_by_side.h"
#include "hosts/common/skill.h"

namespace sortie::arena {

// Starts of opposing ships, and each goal and the last, are at least this far apart.
inline constexpr double kApartM = 150;

struct Game {
  std::shared_ptr<const Stage> stage;
  std::shared_ptr<const Streets> streets;
  std::shared_ptr<const Airspace> airspace;  // In place of the streets, for aircraft.
  MatchOptions match;                        // Its seed is that of the whole set of runs.
  ShipSpec ship;
  std::string model = "ideal";  // Each run draws one of this kind.
  bool rocks = false;           // The asteroid field, instead of a level.
  int ships = 1;                // A side, in a fight.
  double seconds = 150;
  double hz = 60;
  double thrust_scale = 1;
  std::array<hosts::Skill, 2> skills;
  std::optional<Rival::Style> rival;  // Flies the second side of a duel.
  bool starts_on_tail = false;
  bool traces = false;
  // In a fight or a mission, it is called before each tick, and ends that by returning false.
  std::function<bool(Match&)> before_tick;
  bool is_timed = false;  // Each gate has a time to be passed at.
  std::array<int, 2> squad_sizes = {4, 4};
};

struct Result {
  Figures figures;
  std::vector<std::string> recordings;  // Their names on the server.
  std::string trace;                    // Its rows, if they were asked for.
};

// The ship that this run flies.
ShipSpec ShipFor(const Game& game, int run);

Result Fight(const Game& game, int run, hosts::RunControl& control);
Result Race(const Game& game, int run, hosts::RunControl& control);
// Each ship attacks a weaving target of its own, which cannot be destroyed.
Result Gunnery(const Game& game, int run, hosts::RunControl& control);
// One missile against a pilot, and the same again against a ship that only flees.
Result MissileTrial(const Game& game, int run, hosts::RunControl& control);
// A pilot takes over an aircraft that is diving at the ground behind its target.
Result Dives(const Game& game, int run, hosts::RunControl& control);
// Two carriers under way launch their ships at each other.
Result FleetAction(const Game& game, int run, hosts::RunControl& control);
// A ship docks on a carrier under way or, in every other run, on a station that rolls.
Result Docking(const Game& game, int run, hosts::RunControl& control);
// The same game for a rotorcraft, which lands on a deck under way.
Result DeckLanding(const Game& game, int run, hosts::RunControl& control);
// A ship flies a course of gates, against the time of a point mass or against a timetable.
Result Gates(const Game& game, int run, hosts::RunControl& control);

}  // namespace sortie::arena
