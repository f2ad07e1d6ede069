// How an aircraft gets to a point, stays near one, and keeps another company.
#include "pilot/families/wing/wing_craft.h"

namespace sortie::pilot::wing {
namespace {

struct TravelTuning {
  // A leader keeps to this share of its top speed. More leaves its wingmen behind.
  float leader_speed = 0.85F;
  // It travels at no less than this multiple of the stall speed. Less leaves no lift to turn with.
  float least_speed = 1.35F;
  // It keeps station on a hovering or grounded leader only above this multiple of the stall speed,
  // and otherwise circles this many clearances over it. Less overtakes it, or sets off avoidance.
  float least_leader_speed = 1.3F;
  float circle_clearances = 3;
  // The share of the wing's load for keeping station. More bleeds speed; less is thrown out of
  // turns.
  float station_load = 0.85F;
};
constexpr TravelTuning kTravel;

}  // namespace

float WingCraft::TravelSpeed(const Order* order) const {
  const Envelope& envelope = situation_.envelope;
  const bool is_named = order != nullptr && order->speed_mps < kFar;
  // A leader's limit is in the sheet's terms, and must leave its wingmen some power.
  const float leading_mps =
      situation_.duty.speed_limit_mps < kFar
          ? std::min(situation_.duty.speed_limit_mps / std::sqrt(situation_.air.density),
                     kTravel.leader_speed * envelope.top_speed_mps)
          : kFar;
  return std::max(std::min(is_named ? order->speed_mps : envelope.cruise_mps, leading_mps),
                  kTravel.least_speed * envelope.stall_mps());
}

// The circle begins where the aircraft is.
std::optional<Position> WingCraft::PlaceToHold(float speed_mps) const {
  return Moved(situation_.position(), situation_.path().level_right() * -EasyRadius(speed_mps));
}

Intent WingCraft::Fly(const Goal::Reach& goal) {
  unreachable_ = memory_.progress.IsHopeless(situation_, goal.point, goal.radius_m);
  return FlyTo(situation_, goal.point, goal.radius_m, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Orbit& goal) {
  return Circle(situation_, goal.centre, goal.radius_m, goal.speed_mps);
}

Intent WingCraft::Fly(const Goal::Hold& goal) {
  return Circle(situation_, *goal.point, 0, goal.speed_mps);
}

// It circles a leader that is too slow to fly beside.
Intent WingCraft::Fly(const Goal::KeepStation& goal) {
  const Ship& leader = *situation_.Known(goal.leader);
  const Envelope& envelope = situation_.envelope;
  const float leader_mps = (leader.mean_velocity + leader.motion.velocity).norm() / 2;
  if ((!leader.vehicle->hovers && !leader.on_ground) ||
      leader_mps > kTravel.least_leader_speed * envelope.stall_mps())
    return {.way = Intent::Station{leader.handle, goal.offset},
            .max_load = kTravel.station_load * envelope.MaxLoad(situation_.path().speed_mps)};
  const float above_m =
      kTravel.circle_clearances * situation_.doctrine.airmanship().ground_clearance_m();
  return Circle(situation_, Moved(leader.motion.position, Vec3::UnitZ() * above_m), 0,
                envelope.cruise_mps);
}

}  // namespace sortie::pilot::wing
