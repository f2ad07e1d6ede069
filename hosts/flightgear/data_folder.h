// What FlightGear needs in order to be joined: a folder of files, and flags that name it.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

namespace sortie::flightgear {

extern const char* const kCockpitXml;
extern const char* const kEffectsXml;

struct Ports {
  // These follow `frames`, on which the bridge listens. FlightGear listens on them.
  enum Offset { kControls = 1, kMessages, kMultiplayer };

  std::string bridge = "127.0.0.1";
  std::string flightgear = "127.0.0.1";
  int frames = 5500;
};

// Paths under FlightGear's data, in the order of Look.
using Models = std::array<std::string, 3>;

// Throws std::runtime_error if it cannot.
void WriteDataFolder(const std::filesystem::path& folder, const Models& models);

std::vector<std::string> FlightGearFlags(const std::filesystem::path& folder, const Ports& ports);

}  // namespace sortie::flightgear
