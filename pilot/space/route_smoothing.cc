#include "pilot/space/route_smoothing.h"

#include "pilot/space/clear_path.h"

namespace sortie::pilot {
namespace {

// In hull radii.
constexpr float kSpacing = 1.6F;
constexpr float kPinchRoom = 1.2F;
constexpr float kShortcutRoom = 1.3F;
constexpr float kWantedRoom = 2.0F;
constexpr float kLookAround = 4;

constexpr int kRounds = 4;
constexpr int kStepsPerRound = 6;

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
  route.points[0] = Vec3::Zero();
  route.size = 1;
  // The first leg is the ship's momentum, which is kept unless the way leads straight on anyway.
  for (size_t corner = 0; corner + 1 < corners.size();) {
    corner =
        corner == 0 ? 1 : Shortcut(level, corners, corner, kShortcutRoom * hull_radius_m, queries);
    const Vec3 end = Between(route.origin, corners[corner]);
    const bool last = corner + 1 == corners.size();
    for (;;) {
      const Vec3 at = route.points[route.size - 1];
      const float left_m = (end - at).norm();
      if (left_m < (last ? 1e-3F : 0.3F * hull_radius_m)) break;
      if (route.size == Route::kCapacity) return false;
      ++queries;
      const float room_m = level.Nearest(route.At(route.size - 1), left_m).distance_m;
      const float steps = std::round(left_m / std::max(kSpacing * hull_radius_m, room_m / 2));
      route.points[route.size++] = at + (end - at) / std::max(steps, 1.0F);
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
  std::array<std::array<Wall, kRounds>, Route::kCapacity> walls;
  std::array<Vec3, Route::kCapacity> ball_centres;
  std::array<float, Route::kCapacity> ball_radii_m{};
  auto& points = route.points;
  for (int round = 0; round < kRounds; ++round) {
    for (int i = 1; i + 1 < route.size; ++i) {
      const float look_m =
          std::max(kLookAround * hull_radius_m, (points[i + 1] - points[i]).norm());
      const Level::Surface near = level.Nearest(route.At(i), look_m);
      ++queries;
      walls[i][round] = {near.away, near.distance_m - near.away.dot(points[i])};
      ball_centres[i] = points[i];
      ball_radii_m[i] = std::max(near.distance_m - hull_radius_m, 0.25F * hull_radius_m);
    }
    for (int step = 0; step < kStepsPerRound; ++step) {
      for (int i = 1; i + 1 < route.size; ++i) {
        Vec3 push = Vec3::Zero();
        for (int w = 0; w <= round; ++w) {
          const Wall& wall = walls[i][w];
          const float lack_m =
              kWantedRoom * hull_radius_m - wall.away.dot(points[i]) - wall.offset_m;
          // A wall found twice pushes once.
          const bool repeated =
              std::any_of(&walls[i][w] + 1, &walls[i][round] + 1,
                          [&](const Wall& later) { return later.away.dot(wall.away) > 0.7F; });
          if (lack_m > 0 && !repeated) push += wall.away * lack_m;
        }
        const Vec3 pull = (points[i - 1] + points[i + 1]) / 2 - points[i];
        const Vec3 along = UnitOr(points[i + 1] - points[i - 1], Vec3::Zero());
        const Vec3 moved = points[i] + 0.7F * pull + 0.2F * Across(push, along);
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
  work += queries + route.size;
  return whole;
}

std::optional<Position> FindPinch(const LevelView& level, const Route& route, float hull_radius_m,
                                  Work& work) {
  const float least_m = kPinchRoom * hull_radius_m;
  for (int i = 2; i + 3 < route.size; ++i) {
    const Vec3 span = route.points[i + 1] - route.points[i];
    for (float along_m = 0; along_m < span.norm(); ++work) {
      const Position point = Moved(route.At(i), span.normalized() * along_m);
      const float room_m =
          level.Nearest(point, span.norm() + least_m, Solid::kStructures).distance_m;
      if (room_m < least_m) return point;
      along_m += std::max(room_m - least_m, 0.3F * hull_radius_m);
    }
  }
  return std::nullopt;
}

}  // namespace sortie::pilot
