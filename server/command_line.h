#pragma once

#include <string>
#include <variant>

#include "server/operations/log.h"
#include "server/options.h"

namespace sortie::server {

struct CommandLine {
  ServerOptions options;
  LogLevel log_level = LogLevel::kInfo;
  LogFormat log_format = LogFormat::kText;
  double drain_s = 20;
  bool is_local = false;
  std::optional<std::string> check_health;  // Another server's address, to ask instead of serving.
};

// Either what to do, or the status to exit with, after printing the help or the mistake.
std::variant<CommandLine, int> ParseCommandLine(int argc, char** argv);

}  // namespace sortie::server
