#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct SkidTuning {
  // In the enemy's reaches: it starts between the first two, and ends within the third. Nearer, and
  // it is flying straight when the enemy can hit.
  float furthest_reaches = 1.8F;
  float nearest_reaches = 1.2F;
  float end_reaches = 1.1F;
  // The enemy is within the first of its tail, and aims within the second. Wider, and it skids for
  // one that it would not mislead.
  float start_off_tail = Radians(30);
  float start_off_aim = Radians(8);
  // More misleads more, and drags more.
  float sideslip = Radians(8);
  // In g, to hold its heading. More, and it bleeds speed.
  float max_load = 2.0F;
  // Longer, and the drag lets the enemy close.
  float longest_s = 3;
};
constexpr SkidTuning kSkid;

// Flies straight with rudder on, so that the nose points where the aircraft is not going.
class Skid final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 10}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    return threat && threat->off_tail < kSkid.start_off_tail &&
                   threat->off_aim < kSkid.start_off_aim &&
                   threat->range_m > kSkid.nearest_reaches * threat->reach_m &&
                   threat->range_m < kSkid.furthest_reaches * threat->reach_m
               ? "an enemy behind it is aiming from a long way off"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return !fight.threat || fight.threat->range_m < kSkid.end_reaches * fight.threat->reach_m ||
           fight.age_s() > kSkid.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    return {.way = Intent::Course{.heading = fight.memory.heading},
            .max_load = std::min(fight.load, kSkid.max_load),
            .sideslip = fight.memory.style.side * kSkid.sideslip};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Skid)

}  // namespace sortie::pilot::wing
