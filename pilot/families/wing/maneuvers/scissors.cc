#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSwing = Radians(25);
constexpr float kSpeed = 1.5F;  // Of the stall speed.
constexpr float kLongestScissorsS = 20;

// Throttles back and reverses from side to side, so that the enemy slides out in front.
class Scissors final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 2}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    if (!fight.IsTailed() || fight.room_m > fight.SplitDepth() || fight.off_nose < Radians(80) ||
        fight.range_m > fight.near_m)
      return nullptr;
    const v1::VehicleType& theirs = fight.threat->ship->vehicle->sheet;
    const bool as_steady = !theirs.has_fixed_wing() ||
                           fight.situation.vehicle().sheet.fixed_wing().stall_speed_mps() <=
                               theirs.fixed_wing().stall_speed_mps();
    return as_steady && fight.threat->range_m < 0.8F * fight.threat->reach_m
               ? "an enemy is close on its tail, it is too low to dive, and it can fly as slowly"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.off_nose < Radians(80) || fight.range_m > fight.near_m ||
           fight.age_s() > kLongestScissorsS;
  }

  Intent Fly(Dogfight& fight) const override {
    DogfightMemory& memory = fight.memory;
    if (memory.turned * memory.style.side > kSwing) memory.style.side = -memory.style.side;
    return {.way = Intent::Course{.turn = memory.style.side},
            .max_load = fight.load,
            .speed_mps = kSpeed * fight.envelope.stall_mps()};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Scissors)

}  // namespace sortie::pilot::wing
