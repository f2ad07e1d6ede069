#pragma once

#include <variant>

#include "hosts/arena/games.h"
#include "hosts/arena/height_map.h"
#include "hosts/arena/level_file.h"

namespace sortie::arena {

struct CommandLine {
  enum class Rules {
    kFight,
    kRace,
    kMissileTrial,
    kGunnery,
    kDives,
    kFleetAction,
    kDocking,
    kGates,
    kMission,
    kPlay
  };

  Rules rules = Rules::kFight;
  Game game;         // Without its level and server.
  int missiles = 0;  // For each ship, and as many flares.
  int runs = 1;
  std::string server;
  std::string record;
  std::string level;
  std::optional<double> ceiling_m;
  UpAxis up = UpAxis::kByFormat;
  double scale = 1;
  MapScale map;
  std::optional<double> start_height_m;
  bool json = false;
  bool opens_browser = true;  // Only for play.

  // Only for a mission.
  std::string mission;
  std::string trace;
  bool has_seconds = false;  // Whether these two were given, and so override the file.
  bool has_skill = false;
};

// Either what to fly, or the status to exit with, after printing the help or the mistake.
std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv);

}  // namespace sortie::arena
