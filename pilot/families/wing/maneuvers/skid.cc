#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSkidRanges = 1.8F;
constexpr float kSideslip = Radians(8);
constexpr float kLongestSkidS = 3;

// Flies straight with rudder on, so that the nose points where the aircraft is not going.
class Skid final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 10}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    return threat && threat->off_tail < Radians(30) && threat->off_aim < Radians(8) &&
                   threat->range_m > 1.2F * threat->reach_m &&
                   threat->range_m < kSkidRanges * threat->reach_m
               ? "an enemy behind it is aiming from a long way off"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return !fight.threat || fight.threat->range_m < 1.1F * fight.threat->reach_m ||
           fight.age_s() > kLongestSkidS;
  }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Course{.heading = fight.memory.heading},
            .max_load = std::min(fight.load, 2.0F),
            .sideslip = fight.memory.style.side * kSideslip};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Skid)

}  // namespace sortie::pilot::wing
