// What is said on the radio.
#pragma once

#include <optional>
#include <string>

#include "sortie/types.h"

namespace sortie {

// BEGIN GENERATED: structs Radio
// Something said on the radio, for a game to voice. Event.ship_id is the speaker, or with
// `from_airfield` the ship that is spoken to. Ships with Senses.no_radio say and hear nothing.
struct Radio {
  enum class Call {
    kOther,
    // Between a pilot and an airfield. `airfield` is set, and `runway` where one is meant.
    kRequestTaxi,
    kClearedToTaxi,
    kReadyForTakeOff,
    kHoldShort,
    kClearedForTakeOff,
    kAirborne,
    kRequestLanding,
    // Others land first, so it is to circle.
    kWaitToLand,
    kJoinCircuit,
    kClearedToLand,
    kGoingAround,
    kRunwayVacated,
    kParked,
    // From a leader to a wingman. The first has a target.
    kAttackTarget,
    kTakeTopCover,
    kFormUp,
    // The answer to any of those, to a player's order to the squad, and to kDirectToTarget.
    kAcknowledged,
    // From any member, to its squad. The first four have a target.
    kEngaging,
    kDefending,
    kCoveringLeader,
    // Also to the controller that gave the target.
    kTargetDestroyed,
    kTakingTheLead,
    kBombsAway,
    kRocketsAway,
    // Why it turns back.
    kLowFuel,
    kOutOfAmmunition,
    kDamaged,
    kBailingOut,
    // From a flight to a forward air controller.
    kCheckingIn,
    // From the controller: there is nothing for it yet; here is a target; no enemy is left.
    kStandBy,
    kDirectToTarget,
    kAreaClear,
    // From a pilot that cannot land where it meant to. `airfield` is where it goes instead.
    kDiverting,
    // From a pilot that has lost its power, and glides. `airfield` is set if it can reach one.
    kForcedLanding,
  };

  Call call = Call::kOther;
  // Of the call, such as "cleared_to_land", to find a voice by.
  std::string name;
  bool from_airfield = false;
  // The one ship that it is meant for. Not set for an airfield, or for the whole squad.
  std::optional<ShipId> to_ship_id;
  std::string airfield;
  std::string runway;
  // The enemy that it is about, and where the speaker takes that to be.
  std::optional<ShipId> target_id;
  Vec3 target_position;
};
// END GENERATED

}  // namespace sortie
