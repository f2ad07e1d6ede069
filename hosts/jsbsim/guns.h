#pragma once

#include <span>
#include <string>
#include <vector>

#include "hosts/jsbsim/reading.h"
#include "sortie/types.h"

namespace sortie::jsbsim {

// Every aircraft's fixed gun, which fires one round a tick, and the rounds in the air.
class Guns {
 public:
  static constexpr double kMuzzleSpeedMps = 850;
  static constexpr double kRangeM = 700;  // At the muzzle speed, so measured from the shooter.
  static constexpr double kTargetRadiusM = 4;
  static constexpr int kHitsToDestroy = 50;

  struct Round {
    ShipId shooter;
    btVector3 position;
    btVector3 velocity;
    double left_s;
  };
  // Where an aircraft went in one tick.
  struct Target {
    ShipId id;
    btVector3 from;
    btVector3 to;
  };
  struct Hit {
    ShipId target;
    ShipId shooter;
  };

  // The gun's part of a data sheet.
  static std::string Sheet();

  const Round& Fire(ShipId shooter, const Reading& reading);
  // Flies the rounds for one tick.
  std::vector<Hit> Advance(std::span<const Target> targets);

 private:
  std::vector<Round> rounds_;
};

// How near to the origin a straight path comes.
double NearestApproach(const btVector3& from, const btVector3& to);

}  // namespace sortie::jsbsim
