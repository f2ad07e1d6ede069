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
  // A slow ship is pinned for this long after a touch. Longer loops on when it is free.
  float pinned_s = 0.18F;
  // With its nose turning less than this in this long, it is jammed, and tries another side. Sooner
  // gives up on a pull that is slowly working.
  float turning_rad = Radians(3);
  float jammed_s = 1.5F;
};
constexpr TurnAwayTuning kTurnAway;

float RoomTowards(const Situation& situation, const Vec3& pull_body) {
  const Vec3 body =
      Vec3::UnitX() * std::cos(kTurnAway.judged_rad) + pull_body * std::sin(kTurnAway.judged_rad);
  return situation.level().Raycast(situation.position(), situation.motion().world_from_body * body,
                                   3 * kTurnAway.close_radii * situation.vehicle().radius_m);
}

}  // namespace

std::span<const Vec3> Pulls(const Situation& situation) {
  constexpr float kHalf = std::numbers::sqrt2_v<float> / 2;
  static const std::array<Vec3, 8> pulls = {{{0, 1, 0},
                                             {0, -1, 0},
                                             {0, 0, 1},
                                             {0, 0, -1},
                                             {0, kHalf, kHalf},
                                             {0, -kHalf, -kHalf},
                                             {0, -kHalf, kHalf},
                                             {0, kHalf, -kHalf}}};
  return std::span(pulls).first(situation.plane ? 2 : pulls.size());
}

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
  for (const Vec3& pull : Pulls(situation)) {
    const float worth =
        RoomTowards(situation, pull) * (pull.y() * pull.z() != 0 ? kTurnAway.diagonal_worth : 1);
    if (worth <= most) continue;
    best = pull;
    most = worth;
  }
  return Attitude{.facing = attitude * best, .up = Vec3::Zero(), .slack_mps = kFar};
}

std::optional<Vec3> Unpinning::Pull(const Situation& situation) {
  const Agility& agility = situation.agility;
  const Motion& motion = situation.motion();
  const bool was_pinned =
      std::exchange(is_pinned_, situation.Since(situation.self.touched_at_s) <
                                        kTurnAway.pinned_s + situation.clock.usual_dt_s &&
                                    motion.velocity.norm() < agility.least_speed_mps / 2);
  if (!is_pinned_) return std::nullopt;
  const std::span<const Vec3> pulls = Pulls(situation);
  if (!was_pinned) {
    // A flat nose rocks off a wall most easily over its thinner side.
    const Vec3& half_m = situation.vehicle().hull.half_size_m;
    pull_ = situation.plane || half_m.y() < half_m.z() ? 0 : 2;
    if (RoomTowards(situation, pulls[pull_]) < RoomTowards(situation, pulls[pull_ + 1])) ++pull_;
  }
  const Vec3 nose = Nose(motion.world_from_body);
  const bool is_jammed = situation.Since(turned_at_s_) > kTurnAway.jammed_s + agility.turn_lead_s;
  if (was_pinned && is_jammed) pull_ = static_cast<uint8_t>((pull_ + 1) % pulls.size());
  if (!was_pinned || is_jammed || AngleBetween(nose, nose_) > kTurnAway.turning_rad) {
    turned_at_s_ = situation.now_s();
    nose_ = nose;
  }
  return pulls[pull_];
}

}  // namespace sortie::pilot::thruster
