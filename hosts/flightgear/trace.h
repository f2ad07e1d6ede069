#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "hosts/arena/globe.h"

namespace sortie::flightgear {

// A CSV file with a row for each aircraft in each frame.
class Trace {
 public:
  struct Row {
    double time_s;
    std::string name;
    arena::GeoState state;
    double ground_m;
    std::optional<double> flightgear_ground_m;  // It knows only that under the player.
    Controls controls;
    double health;
    std::string doing;
  };

  // With no path it writes nothing. It and Close throw std::runtime_error.
  explicit Trace(std::string path);

  bool is_on() const { return !path_.empty(); }
  void Add(const Row& row);
  void Close();

 private:
  std::string path_;
  std::ofstream file_;
};

}  // namespace sortie::flightgear
