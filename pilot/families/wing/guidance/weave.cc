#include "pilot/families/wing/guidance/weave.h"

#include "pilot/families/wing/guidance/airway.h"

namespace sortie::pilot::wing {
namespace {

struct WeaveTuning {
  // Its speed, as a multiple of the stall speed, and its steepest bank. Slower or steeper is near
  // the stall; the reverse swings wide.
  float speed = 1.5F;
  float bank = Radians(50);
  // It begins for a ward with the first share of that speed, and goes on down to the second. Lower
  // swings wider than a circle; too close together, it dithers.
  float begin_share = 0.38F;
  float end_share = 0.3F;
  // It closes an error along the track in this time. Less changes with every swing; more drifts.
  float closing_s = 20;
  // It swings at most this far from the ward's heading, and turns back within this of that. More
  // loses the way round; less of the second holds each swing for longer.
  float widest = Radians(130);
  float swung_within = Radians(12);
  // It heads for the ward's track this far ahead, and closes an error of height in this time. Less
  // crosses it steeply, and spends speed.
  float track_lead_s = 12;
  float height_s = 10;
  // Its steepest climb or descent. More gains speed that it must weave off.
  float steepest = Radians(10);
  // It clears the ground for this long ahead. Less sees a slope late.
  float look_s = 15;
};
constexpr WeaveTuning kWeave;

}  // namespace

float Weave::Speed(const Situation& situation) {
  return kWeave.speed * situation.envelope.stall_mps();
}

bool Weave::Suits(const Situation& situation, const Ship& ward) {
  suits_ = Flat(ward.mean_velocity - situation.air.wind).norm() >
           (suits_ ? kWeave.end_share : kWeave.begin_share) * Speed(situation);
  return suits_;
}

Intent Weave::Fly(const Situation& situation, const Ship& ward, const Position& place) {
  const Path& path = situation.path();
  const Vec3 velocity = ward.motion.velocity - situation.air.wind;
  const Vec3 ahead = UnitOr(Flat(velocity), path.heading());
  const Vec3 error = Between(situation.position(), place);
  const float wanted_mps = Flat(velocity).norm() + error.dot(ahead) / kWeave.closing_s;
  // Arcs that swing by an angle each way make good sin(angle) / angle of the speed. This is the
  // start of that series, turned round.
  const float spare = std::clamp(1 - wanted_mps / path.speed_mps, 0.0F, 1.0F);
  const float swing = std::min(std::sqrt(6 * spare) * (1 + spare / 5), kWeave.widest);

  const float to_track_m = error.dot(RightOf(ahead));
  const float off = TurnTo(ahead, path.heading());
  if (side_ * to_track_m < 0 && side_ * off > swing - kWeave.swung_within) side_ = -side_;
  const float aside =
      side_ * std::max(swing, std::atan2(side_ * to_track_m, kWeave.track_lead_s * path.speed_mps));
  const float climb = std::atan2(velocity.z() + error.z() / kWeave.height_s, path.speed_mps);
  // From one side to the other it turns through the ward's heading, even if that is the long way.
  const Vec3 heading = Turned(path.heading(), std::clamp(aside - off, -kPi / 2, kPi / 2));
  return {.way = Intent::Course{.heading = heading,
                                .climb = ClimbToClear(
                                    situation, path.heading(),
                                    std::clamp(climb, -kWeave.steepest, kWeave.steepest),
                                    kWeave.look_s * path.speed_mps),
                                .min_speed_mps = Speed(situation),
                                .gentle = true,
                                .max_bank = kWeave.bank},
          .speed_mps = std::clamp(wanted_mps, Speed(situation),
                                  std::max(situation.envelope.cruise_mps, Speed(situation)))};
}

}  // namespace sortie::pilot::wing
