#include "pilot/families/thruster/maneuvers/duel.h"

namespace sortie::pilot::thruster {
namespace {

struct ExtendTuning {
  // It breaks off this many quarter turns before it would hit the target. Fewer collide; more cut
  // the pass short.
  float break_off_turns = 0.9F;
  // It also leaves a target that is within this many of its tightest turns and further off the nose
  // than this. Less circles that target for ever.
  float too_close_radii = 2.2F;
  float off_the_nose_rad = Radians(60);
  // It passes the target by this tangent. Less is a close shave; more loses the speed.
  float passing_tangent = 0.7F;
  // It turns back at the standoff distance, or at this many tightest turns if that is more, or
  // after this many half turns' time. Sooner has no time to aim on the way back.
  float far_enough_radii = 5;
  float longest_turns = 2;
  // It also goes far enough to shoot for this long before it must break off again, should the
  // target come back at it. Less, and two such craft pass each other for ever without a shot.
  float firing_s = 1.2F;
};
constexpr ExtendTuning kExtend;

// For a craft that goes where it points: flies past the target and out, to come back for another
// pass.
class Extend final : public Maneuver {
 public:
  const char* ShouldEnter(Duel& duel) const override {
    const Situation& situation = duel.situation;
    const Agility& agility = situation.agility;
    if (!duel.in_sight) return nullptr;
    const Vec3 nose = Nose(situation.motion().world_from_body);
    const bool ahead = nose.dot(duel.to_target) > std::cos(kExtend.off_the_nose_rad);
    if (!ahead &&
        duel.range_m < kExtend.too_close_radii * agility.turn_radius_m() + duel.part.radius_m) {
      duel.memory.way_out = nose;
      return "the target is inside its turn";
    }
    if (!ahead || duel.TimeToCollide() > kExtend.break_off_turns * agility.TurnTime(kPi / 2))
      return nullptr;
    // Behind the target's crossing, and to the right of one that comes head on.
    const Vec3 crossing = Across(situation.motion().velocity - duel.part.velocity, duel.to_target);
    const Vec3 side =
        (crossing + situation.RightOf(duel.to_target) * (agility.cruise_mps / 5)).normalized();
    duel.memory.way_out = (duel.to_target + side * kExtend.passing_tangent).normalized();
    return "it is about to run into the target";
  }

  bool IsDone(const Duel& duel) const override {
    const Agility& agility = duel.situation.agility;
    const bool parting =
        (duel.part.velocity - duel.situation.motion().velocity).dot(duel.to_target) > 0;
    const bool is_past = duel.memory.way_out.dot(duel.to_target) < 0;
    const float pass_m = (duel.situation.motion().velocity.norm() + duel.part.velocity.norm()) *
                         (kExtend.break_off_turns * agility.TurnTime(kPi / 2) + kExtend.firing_s);
    const float far_m =
        std::max({duel.standoff_m / 2, kExtend.far_enough_radii * agility.turn_radius_m(),
                  std::min(pass_m, duel.memory.reach_m)});
    return (parting && (!is_past || duel.range_m > far_m) &&
            duel.age_s() > agility.TurnTime(kPi / 4)) ||
           duel.age_s() > kExtend.longest_turns * agility.TurnTime(kPi);
  }

  Intent Fly(Duel& duel) const override {
    const float speed_mps = std::min(duel.speed_mps, duel.situation.vehicle().cruise_mps);
    return {.velocity = duel.memory.way_out * speed_mps,
            .reach_m = speed_mps,
            .attitude = {.facing = duel.memory.way_out}};
  }
};

}  // namespace

SORTIE_DEFINE_MANEUVER(Extend)

}  // namespace sortie::pilot::thruster
