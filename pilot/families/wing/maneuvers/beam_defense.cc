#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct BeamDefenseTuning {
  // It starts beyond this many of the enemy's reaches, and ends within the second. Nearer, and it
  // is still flying across the enemy's nose when that opens fire.
  float start_reaches = 1.8F;
  float end_reaches = 1.2F;
  // The enemy's nose is within the first of it, and the enemy within the second of its tail. Wider,
  // and it turns away from ships that are passing, or that it could meet head on.
  float start_off_aim = Radians(15);
  float start_off_tail = Radians(110);
  // Longer, and an enemy that never closes keeps it from attacking.
  float longest_s = 15;
  // It climbs and dives by turns at this angle, for so long each. Less, and it is easy to lead.
  float wave_climb = Radians(10);
  float wave_s = 2.5F;
};
constexpr BeamDefenseTuning kBeamDefense;

// Keeps a distant attacker abeam, where it is hardest to lead, and rises and sinks meanwhile.
class BeamDefense final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kDefense, .rest_s = 4}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const auto& threat = fight.threat;
    if (!threat || threat->range_m < kBeamDefense.start_reaches * threat->reach_m ||
        threat->off_aim > kBeamDefense.start_off_aim ||
        threat->off_tail > kBeamDefense.start_off_tail)
      return nullptr;
    const Vec3 drift = threat->ship->motion.velocity - fight.situation.motion().velocity;
    return drift.dot(threat->direction) < 0 ? "an enemy is running in on it from a long way off"
                                            : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return !fight.threat ||
           fight.threat->range_m < kBeamDefense.end_reaches * fight.threat->reach_m ||
           fight.age_s() > kBeamDefense.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    const Vec3& to_enemy = fight.threat ? fight.threat->direction : fight.to_target;
    const Vec3 across = RightOf(UnitOr(Flat(to_enemy), fight.path.heading()));
    const float wave = Sign(std::cos(kPi * fight.age_s() / kBeamDefense.wave_s));
    return {.way = Intent::Course{.heading = across * Sign(across.dot(fight.path.ahead)),
                                  .climb = wave * kBeamDefense.wave_climb},
            .max_load = fight.load};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(BeamDefense)

}  // namespace sortie::pilot::wing
