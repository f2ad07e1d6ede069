#pragma once

#include "hosts/arena/games.h"
#include "hosts/arena/mission_judge.h"

namespace sortie::arena {

struct MissionResult {
  Result result;
  double seconds = 0;
  std::vector<SortieFigures> flights;
  std::map<std::string, int> radio_calls;
  std::string timeline;
  std::vector<std::string> problems;  // What the server said of them. They are in the timeline too.
};

struct MissionOptions {
  bool overrides_skills = false;  // With Game::skills: the first for team 1, the second for others.
  bool traces = false;
  // Hears each line of the timeline as it happens.
  std::function<void(const std::string&)> narrate;
};

// Flies one run, on the game's stage and at its rates. Throws std::runtime_error if it cannot.
MissionResult FlyMission(const Mission& mission, const Game& game, const MissionOptions& options,
                         int run, hosts::RunControl& control);

// A mission's level, with open ground all round.
Scenery MissionScenery(Scenery level);

}  // namespace sortie::arena
