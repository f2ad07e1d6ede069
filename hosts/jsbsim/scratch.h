#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

#include "hosts/jsbsim/descriptor.h"

namespace sortie::jsbsim {

// A temporary folder that goes with this object, or with this process even if that is killed.
class Scratch {
 public:
  Scratch();
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  // Makes the folders that lead to the file.
  void Write(const std::filesystem::path& name, std::string_view text) const;

 private:
  std::filesystem::path path_;
  Descriptor lifeline_;  // When it closes, the sweeper removes the folder.
  pid_t sweeper_ = -1;
};

}  // namespace sortie::jsbsim
