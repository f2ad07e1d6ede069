#pragma once

#include <variant>

#include "hosts/flightgear/link.h"
#include "hosts/flightgear/setup.h"

namespace sortie::flightgear {

struct CommandLine {
  Setup setup;  // Without its address and its orders.
  Link::Settings link;
  bool prints_flags_only = false;
  std::string data;
  Models models = {"AI/Aircraft/Spitfire/Models/spitfire_model.xml",
                   "AI/Aircraft/bf109/Models/bf109g-model.xml",
                   "Models/Military/humvee-pickup-odrab-low-poly.xml"};
  std::vector<std::string> scenery;
  std::vector<std::string> terrain;
  std::string orders;
  std::string mission;
  std::string server;
  std::string record;
  std::string trace;
  bool json = false;
};

// An exit status instead, after printing help or an error.
std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv);

}  // namespace sortie::flightgear
