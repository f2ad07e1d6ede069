#pragma once

#include <string>
#include <vector>

#include "hosts/jsbsim/hangar.h"
#include "sortie/types.h"

namespace sortie::jsbsim {

// The brakes, the gear, the flaps and the like, as JSBSim's properties.
class Levers {
 public:
  explicit Levers(const Hangar& hangar);

  // The fields for them in the `systems` of the aircraft's data sheet.
  static std::string Sheet(const Hangar& hangar);

  // The lines that set those that have changed.
  std::string Move(const Systems& systems);

 private:
  struct Lever {
    std::string property;
    float (*position)(const Systems&);
    float sent = -1;
  };

  std::vector<Lever> levers_;
};

}  // namespace sortie::jsbsim
