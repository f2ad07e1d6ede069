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
  bool private_network = true;                 // Where the kernel allows one.
};

// The file that `wanted` names. If that is empty: $SORTIE_JSBSIM, or else the JSBSim beside this
// program or on PATH. Throws std::runtime_error when there is none.
std::string FindProgram(std::string wanted);

// A JSBSim process. It ends with this object, and with the thread that made it even if that is
// killed.
class Child {
 public:
  // It works in the log's folder.
  Child(const Program& program, const std::vector<std::string>& flags, std::filesystem::path log);
  ~Child();

  pid_t pid() const { return pid_; }
  // A TCP socket, not yet connected, in whichever network the process is in.
  int socket() const { return socket_.get(); }

  bool EndsWithin(std::chrono::milliseconds time);
  bool EndedBy(int signal) const;
  // What it has printed.
  std::string Log() const;
  // How it ended or that it hangs, with its last words.
  std::string Fate();

 private:
  void Spawn(std::vector<std::string> words, bool private_network);
  void Stop();

  std::filesystem::path log_;
  pid_t pid_ = -1;
  std::optional<int> status_;
  Descriptor socket_;
};

}  // namespace sortie::jsbsim
