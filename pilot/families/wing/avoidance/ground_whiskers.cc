#include "pilot/families/wing/avoidance/ground_whiskers.h"

namespace sortie::pilot::wing {
namespace {

struct GroundWhiskersTuning {
  // Their length, in time of flight. Less finds a hill too late to climb; more stays high for far
  // ones.
  float reach_s = 30;
  // The fan's slope to either side. More spreads the rays thin; less is blind in a turn.
  float most_aside = 2;
  // Its slope downwards is this times the cube of a number between these, so most rays are near
  // level. A lower fan sees less of what rises ahead; a higher one, less of what is below.
  float dip_scale = 3;
  float least_dip = -0.5F;
  float most_dip = 1.2F;
  // They start this many radii out. Under 1, they may hit the aircraft's own hull.
  float start_radii = 1.1F;
};
constexpr GroundWhiskersTuning kGroundWhiskers;

}  // namespace

void AimAtTheGround(const Situation& situation, Random& random, std::vector<Whisker>& whiskers) {
  const Path& path = situation.path();
  whiskers.clear();
  while (whiskers.size() < situation.scene.whiskers_per_ship) {
    const float aside = random.Uniform(-1, 1);
    const float dip = random.Uniform(kGroundWhiskers.least_dip, kGroundWhiskers.most_dip);
    const Vec3 direction =
        (path.heading() +
         path.level_right() * (kGroundWhiskers.most_aside * aside * std::abs(aside)) -
         Vec3::UnitZ() * (kGroundWhiskers.dip_scale * dip * Square(dip)))
            .normalized();
    whiskers.push_back({direction * (kGroundWhiskers.start_radii * situation.vehicle().radius_m),
                        direction, kGroundWhiskers.reach_s * path.speed_mps});
  }
}

}  // namespace sortie::pilot::wing
