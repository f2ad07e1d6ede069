#pragma once

#include <variant>

#include "hosts/jsbsim/game.h"

namespace sortie::jsbsim {

struct CommandLine {
  enum class Rules { kCourse, kDuel, kFormation, kCircuit, kFerry, kHover };

  Rules rules = Rules::kCourse;
  Game game;  // Without its hangar, survey, address and trace.
  Program program;
  Model model;
  int runs = 1;
  std::string server;
  std::string record;
  std::string trace;
  std::vector<std::string> terrain;  // Files and folders of heights.
  bool json = false;
};

// An exit status instead, after printing help or an error.
std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv);

}  // namespace sortie::jsbsim
