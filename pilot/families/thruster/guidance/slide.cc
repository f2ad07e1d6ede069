#include "pilot/families/thruster/guidance/slide.h"

namespace sortie::pilot::thruster {
namespace {

struct SlideTuning {
  // It looks this far ahead. Shorter, and avoidance brakes first, which costs the speed along.
  float look_s = 2;
  // It slides this many radii from the wall. Less leaves avoidance to hold it off; more keeps it
  // out of narrow places.
  float room_radii = 2;
  // It slides on until it is this many radii past the corner. Under 1, the hull catches there.
  float past_radii = 1.3F;
  // A wall is at least this many radii wide. Less, and it slides slowly across a post.
  float least_width_radii = 2;
  // A path with less than this share along the wall meets it square on. Less creeps for minutes.
  float least_along_share = 0.02F;
};
constexpr SlideTuning kSlide;

// Nothing if the way from `from` meets no wall to slide along.
std::optional<Vec3> SlideFrom(const Situation& situation, const Position& from,
                              const Vec3& velocity) {
  const LevelView level = situation.level();
  const float radius_m = situation.vehicle().radius_m;
  const float room_m = kSlide.room_radii * radius_m;
  const float speed_mps = velocity.norm();
  const float look_m = 2 * room_m + kSlide.look_s * speed_mps;
  const Vec3 direction = velocity / speed_mps;
  const float free_m = level.Raycast(from, direction, look_m);
  if (free_m >= look_m) return std::nullopt;
  const Position before = Moved(from, direction * std::max(0.0F, free_m - radius_m / 2));
  const Vec3 away = situation.Confined(level.Nearest(before, radius_m).away);
  const float into = -direction.dot(away);
  const Vec3 along = Across(direction, away);
  if (into <= 0 || along.norm() < kSlide.least_along_share) return std::nullopt;
  const Position behind =
      Moved(before, -along.normalized() * (kSlide.least_width_radii * radius_m));
  if (level.Raycast(behind, -away, radius_m) >= radius_m) return std::nullopt;
  const float allowed_mps = SpeedToStopIn(situation, -away, std::max(0.0F, into * free_m - room_m));
  return velocity + away * std::max(0.0F, into * speed_mps - allowed_mps);
}

}  // namespace

Vec3 SlideAlongWalls(const Situation& situation, const Vec3& velocity) {
  const LevelView level = situation.level();
  if (velocity.isZero() || !level.has(Solid::kAll)) return velocity;
  if (const auto slide = SlideFrom(situation, situation.position(), velocity)) return *slide;
  const Vec3 left = UnitOr(situation.Confined(Vec3::UnitZ().cross(velocity)), Vec3::UnitY());
  const float aside_m = kSlide.past_radii * situation.vehicle().radius_m;
  for (const Vec3& side : {left, Vec3(-left)}) {
    if (level.Raycast(situation.position(), side, aside_m) < aside_m) continue;
    const Position from = Moved(situation.position(), side * aside_m);
    if (const auto slide = SlideFrom(situation, from, velocity)) return *slide;
  }
  return velocity;
}

}  // namespace sortie::pilot::thruster
