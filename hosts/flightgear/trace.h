#pragma once

#include <fstream>
#include <string>

#include "hosts/arena/globe.h"

namespace sortie::flightgear {

// A CSV file with a row for each aircraft in each frame.
class Trace {
 public:
  // With no path it writes nothing. It and Close throw std::runtime_error.
  explicit Trace(std::string path);

  bool is_on() const { return !path_.empty(); }
  void Add(double time_s, const std::string& name, const arena::GeoState& state, double ground_m,
           const Controls& controls, float health, const std::string& doing);
  void Close();

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace sortie::flightgear
