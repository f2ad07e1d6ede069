#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kWave = Radians(10);
constexpr float kWaveS = 2.5F;

// Keeps a distant attacker abeam, where it is hardest to lead, and rises and sinks meanwhile.
class BeamDefense final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 4}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    if (!threat || threat->range_m < 1.8F * threat->reach_m || threat->off_aim > Radians(15) ||
        threat->off_tail > Radians(110))
      return nullptr;
    const Vec3 drift = threat->ship->motion.velocity - fight.situation.motion().velocity;
    return drift.dot(threat->direction) < 0 ? "an enemy is running in on it from a long way off"
                                            : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return !fight.threat || fight.threat->range_m < 1.2F * fight.threat->reach_m ||
           fight.age_s() > 15;
  }

  Intent Fly(Dogfight& fight) const override {
    const Vec3 across = RightOf(UnitOr(Flat(fight.threat->direction), fight.path.heading()));
    const float wave = Sign(std::cos(kPi * fight.age_s() / kWaveS));
    return {.way = Intent::Course{.heading = across * Sign(across.dot(fight.path.ahead)),
                                  .climb = wave * kWave},
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(BeamDefense)

}  // namespace sortie::pilot::wing
