#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "hosts/jsbsim/descriptor.h"

namespace sortie::jsbsim {

// How to run JSBSim.
struct Program {
  std::string path;
  std::chrono::milliseconds patience{20'000};  // Silence for this long means that it hangs.
};

// The file that `wanted` names. If that is empty: $SORTIE_JSBSIM, or else the JSBSim beside this
// program or on PATH. Throws std::runtime_error when there is none.
std::string FindProgram(std::string wanted);

// A JSBSim process. It ends with this object, and with the thread that made it even if that is
// killed. It has no network.
class Child {
 public:
  // It works in the log's folder.
  Child(const Program& program, const std::vector<std::string>& flags, std::filesystem::path log);
  ~Child();

  pid_t pid() const { return pid_; }
  // Connects to the socket of its <input>. The descriptor is not open if the process has ended.
  Descriptor Connect() const;

  bool EndsWithin(std::chrono::milliseconds time);
  bool EndedBy(int signal) const;
  // What it has printed.
  std::string Log() const;
  // How it ended or that it hangs, with its last words.
  std::string Fate();

 private:
  void Spawn(std::vector<std::string> words, int listener);

  std::filesystem::path log_;
  std::filesystem::path socket_;
  pid_t pid_ = -1;
  std::optional<int> status_;
};

}  // namespace sortie::jsbsim
