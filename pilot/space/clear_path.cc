#include "pilot/space/clear_path.h"

namespace sortie::pilot {
namespace {

struct ClearPathTuning {
  // What an end is let off shrinks by this much for each metre. More, and no path leaves a wall at
  // a slant.
  float widening = 0.25F;
  // Of the radius, that is proved free between samples. Nearer to 1 takes more of them; less lets
  // corners in.
  float proved_share = 0.9F;
  // The rest is looked at when the ship gets nearer. More cost time along a wall.
  int max_steps = 200;
};
constexpr ClearPathTuning kClearPath;

}  // namespace

bool IsClearPath(const LevelView& level, const Position& from, const Position& to, float radius_m,
                 Solid solid, int* queries) {
  if (!level.has(solid)) return true;
  if (!level.Sees(from, to, solid)) return false;

  const float length_m = Distance(from, to);
  const Vec3 direction = UnitOr(Between(from, to), Vec3::UnitX());
  const float at_end_m = level.Nearest(to, radius_m, solid).distance_m;
  float at_start_m = radius_m;
  float along_m = 0;
  for (int step = 0; step < kClearPath.max_steps && along_m < length_m; ++step) {
    if (queries != nullptr) ++*queries;
    const float left_m = length_m - along_m;
    const float room_m =
        level.Nearest(Moved(from, direction * along_m), left_m + radius_m, solid).distance_m;
    if (step == 0) at_start_m = room_m;
    const float needed_m = std::min({radius_m, at_start_m + kClearPath.widening * along_m,
                                     at_end_m + kClearPath.widening * left_m});
    if (room_m < needed_m * 0.99F) return false;
    along_m += std::max(std::sqrt(Square(room_m) - Square(kClearPath.proved_share * needed_m)),
                        radius_m / 4);
  }
  return true;
}

}  // namespace sortie::pilot
