#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace sortie::jsbsim {

// What an aircraft's files say, and those of the systems and engines that they name.
struct ModelFiles {
  // JSBSim's ways to light an afterburner by the throttle.
  enum class Afterburner { kNone, kAtTheStop, kBeyondOne };

  // A named file that cannot be read is left for JSBSim to complain of.
  ModelFiles(const std::filesystem::path& root, const std::filesystem::path& main_file);

  // Properties that are read, but neither declared nor written. JSBSim has some of them itself, and
  // FlightGear would supply the rest.
  std::set<std::string> inputs;
  Afterburner afterburner = Afterburner::kNone;
  double rotor_m = 0;  // The diameter of its largest, if it has any.
};

}  // namespace sortie::jsbsim
