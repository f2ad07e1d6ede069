#include "pilot/families/thruster/avoidance/turn_away.h"

namespace sortie::pilot::thruster {
namespace {

struct TurnAwayTuning {
  // A wall is close within this many radii. More turns a ship that can stop from its way; less
  // finds out too late that it cannot.
  float close_radii = 3.5F;
  // Each way is judged by the room along the nose once it has turned this far. Less cannot tell the
  // ways apart; more overlooks the wall ahead.
  float judged_rad = Radians(55);
  // Pitch and yaw together turn it sooner, which is worth this factor of room.
  float diagonal_worth = 1.3F;
};
constexpr TurnAwayTuning kTurnAway;

float RoomTowards(const Situation& situation, const Vec3& pull_body) {
  const Vec3 body =
      Vec3::UnitX() * std::cos(kTurnAway.judged_rad) + pull_body * std::sin(kTurnAway.judged_rad);
  return situation.level().Raycast(situation.position(), situation.motion().world_from_body * body,
                                   3 * kTurnAway.close_radii * situation.vehicle().radius_m);
}

}  // namespace

std::optional<Attitude> TurnFromWallAhead(const Situation& situation) {
  const Quat& attitude = situation.motion().world_from_body;
  const float close_m = kTurnAway.close_radii * situation.vehicle().radius_m;
  const float hull_m = situation.vehicle().radius_m;
  const Position ahead = Moved(situation.position(), Nose(attitude) * hull_m);
  if (situation.level().Raycast(situation.position(), Nose(attitude), close_m) >= close_m &&
      situation.level().Nearest(ahead, hull_m).away.dot(Nose(attitude)) >= 0)
    return std::nullopt;
  Vec3 best = Vec3::UnitY();
  float most = -1;
  for (const auto& [y, z] :
       {std::pair(1, 1), {-1, 1}, {1, -1}, {-1, -1}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}) {
    if (z != 0 && situation.plane) continue;
    const Vec3 pull = Eigen::Vector3i(0, y, z).cast<float>().normalized();
    const float worth = RoomTowards(situation, pull) * (y * z != 0 ? kTurnAway.diagonal_worth : 1);
    if (worth <= most) continue;
    best = pull;
    most = worth;
  }
  return Attitude{.facing = attitude * best, .up = Vec3::Zero(), .slack_mps = kFar};
}

Vec3 PullOffWall(const Situation& situation) {
  const Vec3& half_m = situation.vehicle().hull.half_size_m;
  const Vec3 side = situation.plane || half_m.y() < half_m.z() ? Vec3::UnitY() : Vec3::UnitZ();
  return RoomTowards(situation, side) >= RoomTowards(situation, -side) ? side : Vec3(-side);
}

}  // namespace sortie::pilot::thruster
