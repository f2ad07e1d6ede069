#include "pilot/squad/stations.h"

namespace sortie::pilot {

Vec3 Slot(v1::Formation formation, size_t place, float spacing_m) {
  const size_t pair = (place + 1) / 2;
  const float rank = static_cast<float>(pair) * spacing_m;
  const float left = place % 2 == 1 ? -rank : rank;
  const float back = -static_cast<float>(place) * spacing_m;
  if (formation == v1::FORMATION_LINE_ABREAST) return {0, left, 0};
  if (formation == v1::FORMATION_TRAIL) return {back, 0, 0};
  if (formation == v1::FORMATION_FINGER_FOUR) {
    const std::array<Vec3, 4> fingers = {{{0, 0, 0}, {-1, 1, 0}, {-1, -1, 0}, {-2, -2, 0}}};
    const size_t four = place / 4;
    return (fingers[place % 4] - Vec3::UnitX() * (4 * static_cast<float>(four))) *
           (spacing_m * std::sqrt(0.5F));
  }
  return (formation == v1::FORMATION_ECHELON ? Vec3(back, back, 0) : Vec3(-rank, left, 0)) *
         std::sqrt(0.5F);
}

void KeepSides(const Flight& flight, std::span<Duty> duties, Blackboard& blackboard) {
  const Ship& leader = *flight.leader;
  const Vec3 left = -RightOf(leader.motion.velocity + leader.mean_velocity +
                             Nose(leader.motion.world_from_body) *
                                 (kFormationNoseShare * flight.judge().vehicle->cruise_mps));
  float agreement = 0;
  float whole = 0;
  for (size_t i = 0; i < duties.size(); ++i) {
    const float side_m = duties[i].station.y();
    agreement +=
        side_m * Between(leader.motion.position, flight.members[i].ship->motion.position).dot(left);
    whole += Square(side_m);
  }
  if (blackboard.is_mirrored) agreement = -agreement;
  if (agreement > whole / 2) blackboard.had_formed = true;
  if (blackboard.had_formed && agreement < -whole / 4)
    blackboard.is_mirrored = !blackboard.is_mirrored;
  if (!blackboard.is_mirrored) return;
  for (Duty& duty : duties) duty.station.y() *= -1;
}

}  // namespace sortie::pilot
