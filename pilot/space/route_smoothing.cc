#include "pilot/space/route_smoothing.h"

#include "pilot/space/clear_path.h"

namespace sortie::pilot {
namespace {

struct SmoothingTuning {
  // Between points, by a wall. Closer, and Route::kCapacity covers less of the way; wider cuts
  // corners.
  float spacing_radii = 1.6F;
  // A corner this near to the last point is dropped. Less leaves kinks.
  float least_leg_radii = 0.3F;
  // With less room than this, a route is searched for again. More, and usable gaps are avoided.
  float pinch_radii = 1.2F;
  // The shortest step in looking for that. Longer steps over thin pinches.
  float pinch_step_radii = 0.3F;
  // The room that a shortcut needs. More keeps the search's zigzags; less shaves corners.
  float shortcut_radii = 1.3F;
  // Walls within the first push the line out, and are sought within the second. More room makes
  // wider detours.
  float wanted_room_radii = 2.0F;
  float look_radii = 4;
  // Each round asks the level once for each point. Fewer rounds or steps are cheaper, and leave
  // sharper corners.
  int rounds = 4;
  int steps_per_round = 6;
  // A point may always move this far in a round. Less, and one that is by a wall stays there.
  float least_move_radii = 0.25F;
  // Walls whose normals agree by this cosine are one. Higher, and a curved wall pushes several
  // times.
  float same_wall_cosine = 0.7F;
  // For each step: towards the neighbours, and away from walls. More pull cuts corners; more push
  // makes the line swing between walls.
  float pull_gain = 0.7F;
  float push_gain = 0.2F;
};
constexpr SmoothingTuning kSmoothing;

// The furthest of the next corners that can be flown to directly.
size_t Shortcut(const LevelView& level, std::span<const Position> corners, size_t from,
                float radius_m, int& queries) {
  const auto is_clear = [&](size_t to) {
    return IsClearPath(level, corners[from], corners[to], radius_m, Solid::kAll, &queries);
  };
  size_t good = from + 1;
  size_t stride = 1;
  for (; good + stride < corners.size() && is_clear(good + stride); stride *= 2) good += stride;
  for (stride /= 2; stride > 0; stride /= 2) {
    if (good + stride < corners.size() && is_clear(good + stride)) good += stride;
  }
  return good;
}

// Lays points along the shortcuts, closer together where walls are near.
bool LayPoints(const LevelView& level, std::span<const Position> corners, float hull_radius_m,
               Route& route, int& queries) {
  route.origin = corners[0];
  route.points.reserve(Route::kCapacity);
  route.points.assign(1, Vec3::Zero());
  // The first leg is the ship's momentum, which is kept unless the way leads straight on anyway.
  for (size_t corner = 0; corner + 1 < corners.size();) {
    corner = corner == 0 ? 1
                         : Shortcut(level, corners, corner,
                                    kSmoothing.shortcut_radii * hull_radius_m, queries);
    const Vec3 end = Between(route.origin, corners[corner]);
    const bool last = corner + 1 == corners.size();
    for (;;) {
      const Vec3 at = route.points[route.size() - 1];
      const float left_m = (end - at).norm();
      if (left_m < (last ? 1e-3F : kSmoothing.least_leg_radii * hull_radius_m)) break;
      if (route.size() == Route::kCapacity) return false;
      ++queries;
      const float room_m = level.Nearest(route.At(route.size() - 1), left_m).distance_m;
      const float steps =
          std::round(left_m / std::max(kSmoothing.spacing_radii * hull_radius_m, room_m / 2));
      route.points.emplace_back(at + (end - at) / std::max(steps, 1.0F));
    }
  }
  return true;
}

// An elastic band: each point is drawn towards its neighbours, and pushed by the surfaces that
// have been found near it. It moves only within the free ball that its last query proved.
void Relax(const LevelView& level, float hull_radius_m, Route& route, int& queries) {
  struct Wall {
    Vec3 away;
    float offset_m;
  };
  std::array<std::array<Wall, kSmoothing.rounds>, Route::kCapacity> walls;
  std::array<Vec3, Route::kCapacity> ball_centres;
  std::array<float, Route::kCapacity> ball_radii_m{};
  auto& points = route.points;
  for (int round = 0; round < kSmoothing.rounds; ++round) {
    for (int i = 1; i + 1 < route.size(); ++i) {
      const float look_m =
          std::max(kSmoothing.look_radii * hull_radius_m, (points[i + 1] - points[i]).norm());
      const Level::Surface near = level.Nearest(route.At(i), look_m);
      ++queries;
      walls[i][round] = {near.away, near.distance_m - near.away.dot(points[i])};
      ball_centres[i] = points[i];
      ball_radii_m[i] =
          std::max(near.distance_m - hull_radius_m, kSmoothing.least_move_radii * hull_radius_m);
    }
    for (int step = 0; step < kSmoothing.steps_per_round; ++step) {
      for (int i = 1; i + 1 < route.size(); ++i) {
        Vec3 push = Vec3::Zero();
        for (int w = 0; w <= round; ++w) {
          const Wall& wall = walls[i][w];
          const float lack_m = kSmoothing.wanted_room_radii * hull_radius_m -
                               wall.away.dot(points[i]) - wall.offset_m;
          // A wall found twice pushes once.
          const bool repeated =
              std::any_of(&walls[i][w] + 1, &walls[i][round] + 1, [&](const Wall& later) {
                return later.away.dot(wall.away) > kSmoothing.same_wall_cosine;
              });
          if (lack_m > 0 && !repeated) push += wall.away * lack_m;
        }
        const Vec3 pull = (points[i - 1] + points[i + 1]) / 2 - points[i];
        const Vec3 along = UnitOr(points[i + 1] - points[i - 1], Vec3::Zero());
        const Vec3 moved =
            points[i] + kSmoothing.pull_gain * pull + kSmoothing.push_gain * Across(push, along);
        points[i] = ball_centres[i] + Limited(moved - ball_centres[i], ball_radii_m[i]);
      }
    }
  }
}

}  // namespace

bool SmoothRoute(const LevelView& level, std::span<const Position> corners, float hull_radius_m,
                 Route& route, Work& work) {
  int queries = 0;
  const bool whole = LayPoints(level, corners, hull_radius_m, route, queries);
  Relax(level, hull_radius_m, route, queries);
  work += queries + route.size();
  return whole;
}

std::optional<Position> FindPinch(const LevelView& level, const Route& route, float hull_radius_m,
                                  Work& work) {
  const float least_m = kSmoothing.pinch_radii * hull_radius_m;
  for (int i = 2; i + 3 < route.size(); ++i) {
    const Vec3 span = route.points[i + 1] - route.points[i];
    for (float along_m = 0; along_m < span.norm(); ++work) {
      const Position point = Moved(route.At(i), span.normalized() * along_m);
      const float room_m =
          level.Nearest(point, span.norm() + least_m, Solid::kStructures).distance_m;
      if (room_m < least_m) return point;
      along_m += std::max(room_m - least_m, kSmoothing.pinch_step_radii * hull_radius_m);
    }
  }
  return std::nullopt;
}

}  // namespace sortie::pilot
