#include "pilot/space/passage.h"

namespace sortie::pilot {
namespace {

struct PassageTuning {
  // What an end is let off shrinks by this much for each metre. More, and no way leaves a surface
  // at a slant.
  float widening = 0.25F;
  // The shortest step, in radii, and the most steps. Longer or fewer pass through thin things.
  float least_step_radii = 0.5F;
  int most_steps = 150;
};
constexpr PassageTuning kPassage;

Vec3 PointAlong(std::span<const Vec3> points, float along_m) {
  Vec3 at = Vec3::Zero();
  for (const Vec3& point : points) {
    const float step_m = (point - at).norm();
    if (along_m < step_m) return at + (point - at) * (along_m / step_m);
    along_m -= step_m;
    at = point;
  }
  return at;
}

float LengthOf(std::span<const Vec3> points) {
  float length_m = points[0].norm();
  for (size_t i = 1; i < points.size(); ++i) length_m += (points[i] - points[i - 1]).norm();
  return length_m;
}

}  // namespace

// By conservative advancement: each step is as long as the gap cannot close in.
std::optional<Obstruction> FindObstruction(const LevelView& level, const Passage& passage) {
  const float whole_m = LengthOf(passage.points);
  const float length_m = std::min(whole_m, passage.length_m);
  const float radius_m = passage.radius_m;
  const float drift_mps = passage.drift.norm();
  const std::optional<float> bodies_mps =
      level.TopSpeedNear(passage.from, length_m + radius_m + drift_mps * Body::kForeseenS);
  const bool has_standing = level.has_any(passage.standing);
  if (!bodies_mps && !has_standing) return std::nullopt;

  const LevelView standing = level.Only(passage.standing).Without(kAttached);
  const float closing_mps =
      std::max(passage.start_mps, passage.speed_mps) + drift_mps + bodies_mps.value_or(0) + 1e-3F;
  const auto nearest_at = [&](const Position& at, float time_s, float max_m, bool counts_returns) {
    const Level::Surface later = level.NearestLater(at, time_s, max_m, counts_returns);
    const Level::Surface now = has_standing ? standing.Nearest(at, later.distance_m) : later;
    return now.piece != nullptr ? now : later;
  };
  // An end that lies close to something asks for less room.
  const auto room_at = [&](const Vec3& end) {
    return nearest_at(Moved(passage.from, end), passage.start_s, 2 * radius_m, false).distance_m /
           2;
  };
  const float at_start_m = room_at(Vec3::Zero());
  const float at_end_m = room_at(passage.points.back());

  float along_m = 0;
  float speed_mps = passage.start_mps;
  float time_s = 0;
  for (int step = 0; step < kPassage.most_steps && along_m < length_m; ++step) {
    if (time_s > Body::kForeseenS)
      return along_m < passage.least_m ? std::optional(Obstruction{along_m, nullptr})
                                       : std::nullopt;
    const Position at =
        Moved(passage.from, PointAlong(passage.points, along_m) + passage.drift * time_s);
    const Level::Surface nearest =
        nearest_at(at, passage.start_s + time_s, radius_m + closing_mps / 2,
                   along_m + 2 * radius_m > passage.committed_m);
    const float needed_m = std::min({radius_m, at_start_m + kPassage.widening * along_m,
                                     at_end_m + kPassage.widening * (whole_m - along_m)});
    if (nearest.distance_m < needed_m) return Obstruction{along_m, nearest.piece};
    const float dt_s =
        std::max(nearest.distance_m - needed_m, kPassage.least_step_radii * radius_m) / closing_mps;
    const float most_mps = passage.accel_mps2 * dt_s;
    const float gain_mps = std::clamp(passage.speed_mps - speed_mps, -most_mps, most_mps);
    along_m += (speed_mps + gain_mps / 2) * dt_s;
    speed_mps += gain_mps;
    time_s += dt_s;
  }
  return std::nullopt;
}

}  // namespace sortie::pilot
