#pragma once

#include <fstream>
#include <mutex>
#include <string>

#include "hosts/jsbsim/reading.h"
#include "sortie/explanation.h"

namespace sortie::jsbsim {

// The CSV file of --trace, which runs share.
class Trace {
 public:
  struct Row {
    int run;
    double time_s;
    ShipId id;
    const Reading& reading;
    const Controls& controls;  // In force in the tick that follows.
    double health;
    const Explanation* explanation;  // May be null.
  };

  // This and Write throw std::runtime_error when the file cannot be written.
  explicit Trace(const std::string& file);

  static void Append(const Row& row, std::string& rows);
  void Write(const std::string& rows);

 private:
  std::string name_;
  std::mutex mutex_;
  std::ofstream file_;
};

}  // namespace sortie::jsbsim
