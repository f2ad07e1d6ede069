#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ReattackTuning {
  // It is for a target under this share of its own stall speed. Faster, and it could be followed.
  float slow_share = 1;
  // It starts with the target beyond this angle, and inside a turn of so many times its radius.
  // Less, and it tries a turn that ends beside the target.
  float start_off_nose = Radians(45);
  float start_radii = 1.3F;
  // It flies out by so many radii, and this time to aim in. Less leaves no time to settle.
  float out_radii = 2;
  float aiming_s = 5;
  // In g. More bleeds the speed for the turn back.
  float load = 2;
  // Longer, and a target that follows it keeps it running.
  float longest_s = 30;
};
constexpr ReattackTuning kReattack;

float SustainedRadius(const Dogfight& fight) {
  const float speed_mps = std::max(fight.path.speed_mps, fight.envelope.best_turn_mps);
  return TurnRadius(speed_mps,
                    std::max(std::min(fight.load, fight.envelope.MaxLoad(speed_mps)), 1.2F));
}

// Flies out from a slow or still target that is inside its turn, until it has the room to come
// back.
class Reattack final : public Maneuver {
 public:
  Traits traits() const override { return {.kind = kRunOut}; }

  const char* ShouldEnter(const Dogfight& fight) const override {
    const bool is_slow =
        (fight.target.mean_velocity - fight.situation.air.wind).norm() <
            kReattack.slow_share * fight.envelope.stall_mps() &&
        !(fight.target.vehicle->sheet.has_fixed_wing() && fight.target.vehicle->is_fighter());
    return is_slow && fight.off_nose > kReattack.start_off_nose &&
                   fight.range_m < 2 * kReattack.start_radii * SustainedRadius(fight) &&
                   fight.Since(fight.memory.ran_out_at_s) > kReattack.longest_s / 2
               ? "its target is too slow to follow, and too near to turn on"
               : nullptr;
  }

  bool IsDone(const Dogfight& fight) const override {
    return fight.range_m > kReattack.out_radii * SustainedRadius(fight) +
                               kReattack.aiming_s * fight.envelope.best_turn_mps ||
           fight.age_s() > kReattack.longest_s;
  }

  Intent Fly(Dogfight& fight) const override {
    fight.memory.ran_out_at_s = fight.now_s;
    return {.way = Intent::Course{.heading = fight.memory.heading,
                                  .climb = std::clamp(fight.to_target.z(), -0.1F, 0.2F)},
            .max_load = std::min(fight.load, kReattack.load),
            .speed_mps = std::max(fight.envelope.best_turn_mps, BestTurnSpeed(fight.situation))};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Reattack)

}  // namespace sortie::pilot::wing
