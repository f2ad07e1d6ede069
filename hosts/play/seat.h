#pragma once

#include "hosts/arena/match.h"
#include "hosts/arena/rival_hands.h"

namespace sortie::arena {

// What a player asks of a ship. Each axis is from -1 to 1.
struct Stick {
  double pitch = 0;
  double yaw = 0;
  double roll = 0;
  double ahead = 0;  // Moves an aircraft's throttle.
  double right = 0;
  double up = 0;
  bool boost = false;
  bool fire = false;
};

// The player's place in a fight: the first ship of the first side, which leads its squad. As games
// do, it puts a flight computer between the stick and the controls.
class Seat {
 public:
  static constexpr ShipId kShip = 1;

  Seat(Match& match, bool has_wingmen);

  // Before each tick.
  void Fly(const Stick& stick, double dt_s);
  // One of "attack_my_target", "cover_me", "break", "rejoin" and "engage". It ignores any other.
  void Call(const std::string& call);

  // The enemy that is nearest to the nose.
  std::optional<ShipId> target() const { return target_; }
  double throttle() const { return throttle_; }

 private:
  void PickTarget(const Craft& own);

  Match& match_;
  bool has_wingmen_;
  std::optional<RivalHands> hands_;  // For an aircraft.
  std::optional<ShipId> target_;
  double throttle_ = 1;
};

}  // namespace sortie::arena
