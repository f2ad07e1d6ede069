#pragma once

#include <variant>

#include "hosts/arena/games.h"
#include "hosts/arena/level_file.h"

namespace sortie::arena {

struct CommandLine {
  bool race = false;
  Game game;  // Without its level and server.
  int runs = 1;
  std::string server;
  std::string record;
  std::string level;
  std::optional<double> ceiling_m;
  UpAxis up = UpAxis::kByFormat;
  double scale = 1;
  bool json = false;
};

// Either what to fly, or the status to exit with, after printing the help or the mistake.
std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv);

}  // namespace sortie::arena
