#include "pilot/families/wing/guidance/ring.h"

#include "pilot/families/wing/guidance/airway.h"

namespace sortie::pilot::wing {
namespace {

struct RingTuning {
  // The slope of its track towards the circle, for each radius off it. More weaves; less closes
  // slowly.
  float gain = 3;
  // It begins the circle's turn between these radii from the centre. Further out cuts inside it;
  // nearer swings wide.
  float turn_from = 1.12F;
  float turn_by = 1.02F;
};
constexpr RingTuning kRing;

}  // namespace

Intent::Course OntoRing(const Situation& situation, const Position& centre, float radius_m,
                        float turn) {
  const Vec3 out = Flat(Between(centre, situation.position()));
  const float radii = out.norm() / radius_m;
  const Vec3 outward = UnitOr(out, situation.path().level_right() * -turn);
  const float inwards =
      std::min(std::atan(kRing.gain * (radii - 1)), std::acos(1 / std::max(radii, 1.0F)));
  const Vec3 track = Turned(RightOf(outward) * turn, turn * inwards);
  const float along_mps = std::max(situation.motion().velocity.dot(track), 0.0F);
  return {.heading = IntoWind(situation, track),
          .turn_rate = turn * Square(along_mps) / situation.path().speed_mps * std::cos(inwards) /
                       radius_m * Ramp(radii, kRing.turn_from, kRing.turn_by),
          .gentle = true};
}

}  // namespace sortie::pilot::wing
