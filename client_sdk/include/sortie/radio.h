// What is said on the radio. proto/sortie/v1/radio.proto describes each call.
#pragma once

#include <optional>
#include <string>

#include "sortie/types.h"

namespace sortie {

// Event::ship_id is the speaker, or with `from_airfield` the ship that is spoken to.
struct Radio {
  enum class Call {
    kOther,  // From a newer server.
    kRequestTaxi,
    kClearedToTaxi,
    kReadyForTakeOff,
    kHoldShort,
    kClearedForTakeOff,
    kAirborne,
    kRequestLanding,
    kWaitToLand,
    kJoinCircuit,
    kClearedToLand,
    kGoingAround,
    kRunwayVacated,
    kParked,
    kAttackTarget,
    kTakeTopCover,
    kFormUp,
    kAcknowledged,
    kEngaging,
    kDefending,
    kCoveringLeader,
    kTargetDestroyed,
    kTakingTheLead,
    kBombsAway,
    kRocketsAway,
    kLowFuel,
    kOutOfAmmunition,
    kDamaged,
    kBailingOut,
    kCheckingIn,
    kStandBy,
    kDirectToTarget,
    kAreaClear,
  };

  Call call = Call::kOther;
  std::string name;  // Of the call, such as "cleared_to_land", to look up a voice line by.
  bool from_airfield = false;
  std::optional<ShipId> to_ship_id;
  std::string airfield;
  std::string runway;
  std::optional<ShipId> target_id;
  Vec3 target_position;
};

}  // namespace sortie
