#include "pilot/families/thruster/guidance/exit.h"

#include "pilot/space/clear_path.h"

namespace sortie::pilot::thruster {
namespace {

struct ExitTuning {
  // An exit from a cramped place is sought on this many headings, for this many widths of the hull.
  // Fewer miss it; more cost rays.
  int headings = 16;
  int steps = 30;
  // The way there must be this wide, in frontal radii. At 1, a ship that touches a wall finds none.
  float path_radii = 0.7F;
};
constexpr ExitTuning kExit;

}  // namespace

std::optional<Position> FindExit(const Situation& situation, float room_m) {
  const LevelView level = situation.level();
  const Position& from = situation.position();
  const float radius_m = situation.vehicle().frontal_radius_m;
  std::optional<Position> exit;
  int fewest_steps = kExit.steps;
  for (int i = 0; i < kExit.headings + (situation.plane ? 0 : 2); ++i) {
    const Vec3 direction =
        i < kExit.headings
            ? Eigen::AngleAxisf(2 * kPi * static_cast<float>(i) / kExit.headings, situation.up()) *
                  situation.LevelHeading()
            : Vec3(situation.up() * (i == kExit.headings ? 1 : -1));
    const float open_m = level.Raycast(from, direction, 2 * radius_m * kExit.steps);
    for (int step = 1; step < fewest_steps && 2 * radius_m * static_cast<float>(step) < open_m;
         ++step) {
      const Position place = Moved(from, direction * (2 * radius_m * static_cast<float>(step)));
      if (level.Nearest(place, room_m).distance_m < room_m) continue;
      if (!IsClearPath(level, from, place, kExit.path_radii * radius_m, Solid::kAll)) break;
      exit = place;
      fewest_steps = step;
    }
  }
  return exit;
}

}  // namespace sortie::pilot::thruster
