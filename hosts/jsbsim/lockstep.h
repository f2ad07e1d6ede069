#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "hosts/jsbsim/child.h"
#include "hosts/jsbsim/scratch.h"

namespace sortie::jsbsim {

// Debian's JSBSim traps a number that is not finite, and dies of it.
struct NumericFault : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One JSBSim process, which takes a step for each write to its socket, and writes a row to a FIFO
// at every second step. Every call throws std::runtime_error if the process has died or hangs.
class Lockstep {
 public:
  struct Script {
    std::string aircraft;
    std::string initial_conditions;  // The elements of an <initialize> file.
    std::span<const char* const> columns;
    std::string first_commands;  // Lines that are obeyed before it moves.
  };

  Lockstep(const Program& program, const Scratch& root, const Script& script);
  ~Lockstep();

  // A tick is these three in turn, so that several processes can work at once. `commands` is one
  // line or more, and Continue returns the answers.
  void Begin(std::string_view commands);
  const std::string& Continue();
  void Finish();

  // All three.
  const std::string& Tick(std::string_view commands);

  // The script's columns after the last tick.
  std::span<const double> row() const { return std::span(row_).subspan(1); }
  pid_t pid() const { return child_->pid(); }

 private:
  void WriteFiles(const Scratch& root, const Script& script);
  void Connect();
  void FindPhase();
  void Send(std::string_view text);
  void AwaitAnswers();
  bool ReadRows();
  bool TakeRow();
  [[noreturn]] void Fail();

  std::string aircraft_;
  std::chrono::milliseconds patience_;
  std::string stem_;  // Of this process's files.
  Descriptor fifo_;
  std::optional<Child> child_;
  Descriptor socket_;
  int answers_due_ = 0;
  std::string answers_;
  std::string unread_;
  std::vector<double> row_;  // The time comes first.
};

// The number in the answer to a `get`, if there is one.
std::optional<double> ValueIn(std::string_view answer);

}  // namespace sortie::jsbsim
