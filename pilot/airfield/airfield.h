#pragma once

#include <string>
#include <vector>

#include "pilot/airfield/runway.h"
#include "pilot/airfield/taxi_net.h"

namespace sortie::pilot {

// The protocol's airfield, checked and in the pilot's frame.
struct Airfield {
  struct Parking {
    std::string name;
    Position position;
    Position foot;  // Where the way to it leaves a taxiway.
  };

  // Null, and empty, for an unknown name.
  const Runway* RunwayNamed(const std::string& wanted) const {
    const auto found = std::ranges::find(runways, wanted, &Runway::name);
    return found != runways.end() ? &*found : nullptr;
  }
  std::optional<size_t> ParkingNamed(const std::string& wanted) const {
    const auto found = std::ranges::find(parking, wanted, &Parking::name);
    return found != parking.end() ? std::optional<size_t>(found - parking.begin()) : std::nullopt;
  }
  bool IsOnRunway(const Position& point, float margin_m) const {
    return std::ranges::any_of(runways,
                               [&](const Runway& runway) { return runway.Holds(point, margin_m); });
  }
  Position centre() const {
    return runways.empty() ? parking[0].position : runways[0].At({runways[0].length_m / 2, 0, 0});
  }

  std::string name;
  uint32_t team;
  std::vector<Runway> runways;  // One that is used both ways is here twice.
  std::vector<Parking> parking;
  TaxiNet net;
};

}  // namespace sortie::pilot
