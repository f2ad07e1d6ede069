#pragma once

#include <filesystem>
#include <string>

#include "absl/strings/str_replace.h"
#include "hosts/jsbsim/child.h"
#include "hosts/jsbsim/shrike.h"
#include "tests/support/servers.h"

namespace sortie::jsbsim {

inline Program Jsbsim() {
  return {FindProgram(std::getenv("SORTIE_JSBSIM") != nullptr ? "" : SORTIE_BIN_DIR "/JSBSim")};
}

// A user's JSBSim root that holds the built-in fighter, with some of its text replaced.
class AlteredRoot : public testing::TempDir {
 public:
  AlteredRoot(std::initializer_list<std::pair<absl::string_view, absl::string_view>> changes = {}) {
    for (const shrike::File& file : shrike::kFiles) {
      std::filesystem::create_directories(std::filesystem::path(*this / file.path).parent_path());
      Write(file.path, absl::StrReplaceAll(file.text, changes));
    }
  }

  std::string Flags() const {
    return " --root " + path() + " --aircraft shrike --speed-kts 250 --stall-kts 86 --max-g 7";
  }
};

}  // namespace sortie::jsbsim
