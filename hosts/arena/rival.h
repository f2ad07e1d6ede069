// The hosts' own fighter pilots, which share no code and no model with Sortie's.
#pragma once

#include <array>
#include <string_view>

#include "hosts/arena/dice.h"
#include "hosts/arena/rival_hands.h"

namespace sortie::arena {

class Rival {
 public:
  enum Style { kPursuer, kTurner, kEnergy, kJinker, kRunner };
  static constexpr std::array<std::string_view, 5> kNames = {"pursuer", "turner", "energy",
                                                             "jinker", "runner"};

  // Its habits are drawn from `dice`.
  Rival(Style style, const Airplane& airplane, Dice dice);

  Controls Fly(const Sighting& self, const Sighting& enemy, double dt_s);

 private:
  // The two aircraft on one tick.
  struct Duel {
    const Sighting& self;
    const Sighting& enemy;
    btVector3 line;  // Unit, to the enemy.
    double range_m;
    double closing_mps;
    double off_nose_rad;
    double enemy_off_nose_rad;
    Wish shot;  // For the guns' lead.
    double flight_s;
  };

  Duel Survey(const Sighting& self, const Sighting& enemy) const;
  Wish Pursue(const Duel& duel) const;
  Wish Turn(const Duel& duel) const;
  Wish BoomAndZoom(const Duel& duel);
  Wish Run(const Duel& duel) const;
  // These three change the wish where they must.
  void Jink(const Duel& duel, Wish& wish);
  void MissEnemy(const Duel& duel, Wish& wish) const;
  void KeepFlying(const Sighting& self, Wish& wish);
  double corner_mps() const { return airplane_.stall_mps * std::sqrt(airplane_.max_g); }

  Style style_;
  Airplane airplane_;
  Dice dice_;
  RivalHands hands_;
  double pull_g_;
  double speed_share_;  // Of the corner speed, that it likes to fight at.
  double standoff_m_;
  double trigger_m_;  // It fires when it would miss by less.
  double time_s_ = 0;
  std::optional<btVector3> enemy_velocity_;
  btVector3 enemy_accel_{0, 0, 0};
  bool zooms_ = false;
  double zoomed_at_s_ = 0;
  btVector3 jink_{0, 0, 1};
  double jinks_until_s_ = 0;
  double lift_ = 0.5;  // The most of the wing's that it has had.
  bool pulls_up_ = false;
};

// Where the second side of a duel starts on the first one's tail, against that: ahead, left and up.
// It is just beyond firing range.
inline btVector3 TailPlace(Dice& dice) {
  return {-dice.Between(750, 950), dice.Between(-150, 150), dice.Between(-50, 100)};
}

}  // namespace sortie::arena
