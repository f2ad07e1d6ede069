#pragma once

#include <optional>
#include <string>

#include "sortie/world.h"

namespace sortie::hosts {

// What a host needs to be let into a server that is not its own. All go into the SDK's Options.
struct Access {
  std::string token;
  std::optional<Tls> tls;
  bool link_is_encrypted = false;
};

}  // namespace sortie::hosts
