#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ScissorsTuning {
  // It starts within so many of the enemy's reaches. Further, and it only slows down for the
  // enemy's guns.
  float start_reaches = 0.8F;
  // It lasts while the target is this far off its path. Less, and it weaves on when it could
  // attack.
  float least_off_nose = Radians(80);
  // It reverses this far to each side. Less, and it spends its time rolling.
  float swing = Radians(25);
  // Of the stall speed. Higher, and the enemy stays behind; lower, and it cannot turn.
  float stall_margin = 1.5F;
  // Longer, and it stays slow against an enemy that will not overshoot.
  float longest_s = 20;
};
constexpr ScissorsTuning kScissors;

// Throttles back and reverses from side to side, so that the enemy slides out in front.
class Scissors final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    if (!fight.IsTailed() || fight.room_m > fight.SplitDepth() ||
        fight.off_nose < kScissors.least_off_nose || fight.range_m > fight.near_m)
      return nullptr;
    const v1::VehicleType& theirs = fight.threat->ship->vehicle->sheet;
    const bool as_steady = !theirs.has_fixed_wing() ||
                           fight.situation.vehicle().sheet.fixed_wing().stall_speed_mps() <=
                               theirs.fixed_wing().stall_speed_mps();
    return as_steady && fight.threat->range_m < kScissors.start_reaches * fight.threat->reach_m
               ? "an enemy is close on its tail, it is too low to dive, and it can fly as slowly"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.off_nose < kScissors.least_off_nose || fight.range_m > fight.near_m ||
           fight.age_s() > kScissors.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    DogfightMemory& memory = fight.memory;
    if (memory.turned * memory.style.side > kScissors.swing) memory.style.side = -memory.style.side;
    return {.way = Intent::Course{.turn = memory.style.side},
            .max_load = fight.load,
            .speed_mps = kScissors.stall_margin * fight.envelope.stall_mps()};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Scissors)

}  // namespace sortie::pilot::wing
