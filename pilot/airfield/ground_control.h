#pragma once

#include <span>

#include "pilot/airfield/flight_strip.h"
#include "pilot/space/scene.h"

namespace sortie::pilot {

// A ship that has business with an airfield.
struct Visitor {
  const Ship* ship;
  FlightStrip* strip;
};

// Gives the aircraft on one airfield their ways along the taxiways, and keeps them apart there. No
// two hold one taxiway in opposite directions, so none meet nose to nose.
class GroundControl {
 public:
  enum class Way { kFound, kBusy, kNone };

  GroundControl(const Scene& scene, const Airfield& airfield, std::span<const Visitor> visitors)
      : scene_(scene), airfield_(airfield), visitors_(visitors) {}

  // To its runway or to its parking place, by its phase.
  Way Plan(const Visitor& visitor) const;
  // For one that is about to land: keeps a way from the far end of the runway.
  Way KeepWayIn(const Visitor& visitor) const;
  // For one that stands on a runway with nowhere to go: a way on to the grass beside it.
  void PullOff(const Visitor& visitor, const Runway& runway) const;

  // Brings FlightStrip::hold_m and FlightStrip::limit_m up to date.
  void Marshal(const Visitor& visitor) const;

  // How far from a runway's edge it must be to leave that free.
  static float Margin(const Ship& ship) { return ship.vehicle->radius_m + 8; }

 private:
  Way Route(const Visitor& visitor, const Position& from, const Vec3& heading, size_t goal) const;
  size_t EntryTo(const Runway& runway) const;
  void GiveWay(const Visitor& visitor, const Ship& other) const;

  const Scene& scene_;
  const Airfield& airfield_;
  std::span<const Visitor> visitors_;
};

// Whether it stands at the start of that runway, or near enough, and points along it.
bool IsLinedUp(const Ship& ship, const Runway& runway);

}  // namespace sortie::pilot
