#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"

namespace sortie::sdk {

// A program whose standard input and output are pipes that no other child inherits. It shares this
// process's standard error. Paths and words are UTF-8.
class ChildProcess {
 public:
  // `input` is short enough to wait in a pipe. The error is kNotFound if there is no such program.
  static absl::StatusOr<std::shared_ptr<ChildProcess>> Start(const std::vector<std::string>& words,
                                                             const std::string& input);
  // The folder of the library or program that holds this code, and the name of a program there.
  static std::string BesideThisCode(const std::string& program);

  // Blocks until a line has come, or its output has closed.
  std::string ReadLine();
  // Closes its input, and ends it if it has not gone within that time.
  void Stop(std::chrono::milliseconds patience);

  struct Handles;
  explicit ChildProcess(std::unique_ptr<Handles> handles);
  ~ChildProcess();

 private:
  std::unique_ptr<Handles> handles_;
};

}  // namespace sortie::sdk
