#include "pilot/families/wing/avoidance/ground_whiskers.h"

namespace sortie::pilot::wing {

void AimAtTheGround(const Situation& situation, Random& random, std::vector<Whisker>& whiskers) {
  constexpr float kReachS = 30;
  const Path& path = situation.path();
  whiskers.clear();
  while (whiskers.size() < situation.scene.whiskers_per_ship) {
    const float aside = random.Uniform(-1, 1);
    const float dip = random.Uniform(-0.5F, 1.2F);
    const Vec3 direction = (path.heading() + path.level_right() * (2 * aside * std::abs(aside)) -
                            Vec3::UnitZ() * (3 * dip * Square(dip)))
                               .normalized();
    whiskers.push_back(
        {direction * (1.1F * situation.vehicle().radius_m), direction, kReachS * path.speed_mps});
  }
}

}  // namespace sortie::pilot::wing
