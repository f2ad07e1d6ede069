#include "pilot/families/thruster/guidance/docking.h"

namespace sortie::pilot::thruster {
namespace {

struct DockingTuning {
  // Within this many radii it takes up the attitude, and moves with the other ship's turning. Less
  // arrives still turning; more flies a long way sideways.
  float close_radii = 8;
  // It goes no further along its line once it is this many radii off it. More scrapes a bay's
  // sides.
  float off_line_radii = 0.4F;
  // The share of its thrust that it plans to stop with. More leaves none for the other ship's turn.
  float thrust_share = 0.5F;
  // The last of a move takes this many of its lags. Fewer overshoot; more creep in.
  float settle_lags = 2.5F;
  // It looks for a door this far along its line, in steps of this, and waits this far short of one.
  // Longer steps pass through it; nearer, and it cannot stop in time.
  float door_look_radii = 12;
  float door_step_radii = 0.5F;
  float door_room_radii = 1.2F;
};
constexpr DockingTuning kDocking;

// The speed at which to close a gap, along the gap.
Vec3 Closing(const Situation& situation, const Vec3& gap, float lag_s, float most_mps) {
  const float gap_m = gap.norm();
  const float accel_mps2 = kDocking.thrust_share * std::min(situation.agility.cornering_mps2,
                                                            situation.agility.braking_mps2);
  const float settling_mps = accel_mps2 * kDocking.settle_lags * lag_s;
  return UnitOr(gap, Vec3::Zero()) *
         std::min(std::sqrt(Square(settling_mps) + 2 * accel_mps2 * gap_m) - settling_mps,
                  most_mps);
}

// As much of a move along the way in or out as no door shuts.
Vec3 ShortOfDoors(const Situation& situation, const Vec3& move, Navigator& navigator) {
  const LevelView doors = situation.level().Only(kDoor);
  if (!doors.has_any(kDoor)) return move;
  const Vehicle& vehicle = situation.vehicle();
  const float step_m = kDocking.door_step_radii * vehicle.radius_m;
  const float look_m = std::min(move.norm(), kDocking.door_look_radii * vehicle.radius_m);
  for (int step = 1; static_cast<float>(step) * step_m < look_m; ++step) {
    const float along_m = static_cast<float>(step) * step_m;
    const Level::Surface door = doors.Nearest(Moved(situation.position(), Limited(move, along_m)),
                                              vehicle.frontal_radius_m);
    if (door.piece == nullptr) continue;
    navigator.WaitForDoor(situation, *door.piece);
    return Limited(move, std::max(along_m - kDocking.door_room_radii * vehicle.radius_m, 0.0F));
  }
  return move;
}

}  // namespace

Intent TakePose(const Situation& situation, const Goal::Pose& goal, Navigator& navigator) {
  const Ship& host = *situation.Frame(goal.host);
  const Agility& agility = situation.agility;
  const float radius_m = situation.vehicle().radius_m;
  const Quat frame =
      Rotated(host.motion.world_from_body, host.motion.spin_body * situation.forecast.ahead_s);
  const Vec3 spin = frame * host.motion.spin_body;
  const Vec3 arm = Between(situation.PositionOf(host), situation.position());
  const Vec3 gap = situation.Confined(frame * goal.place - arm);
  if (!goal.from &&
      (gap.norm() > kDocking.close_radii * radius_m ||
       !situation.level().Sees(situation.position(), Moved(situation.position(), gap)))) {
    return navigator.Steer(situation,
                           {.goal = Moved(situation.position(), gap),
                            .speed_mps = goal.speed_mps,
                            .radius_m = radius_m,
                            .stop = true,
                            .goal_velocity = host.motion.velocity + spin.cross(arm + gap)});
  }

  const float held_s = situation.think_interval_s() / 2;
  const float lag_s = agility.travel_response_s + held_s;
  Vec3 moving = Closing(situation, gap, lag_s + agility.travel_lag_s, goal.speed_mps);
  if (goal.from) {
    const Vec3 along = UnitOr(frame * (goal.place - *goal.from), Vec3::Zero());
    const Vec3 aside = Across(gap, along);
    moving = Closing(situation, aside, lag_s + agility.travel_lag_s, goal.speed_mps) +
             Closing(situation, ShortOfDoors(situation, gap - aside, navigator),
                     lag_s + agility.travel_lag_s,
                     goal.speed_mps * Ramp(aside.norm(), kDocking.off_line_radii * radius_m, 0));
  }
  // Its velocity and its attitude both trail what is asked for, so it asks for what is coming.
  const Vec3 carried = spin.cross(arm);
  const Vec3 speeding = host.acceleration + spin.cross(carried + 2 * moving);
  const Quat attitude = Rotation(spin * (agility.turn_response_s + agility.turn_lead_s + held_s)) *
                        frame * goal.attitude;
  return {.velocity =
              host.motion.velocity + carried + moving + speeding * (lag_s + agility.travel_lag_s),
          .reach_m = std::max(gap.norm(), radius_m),
          .attitude = {.facing = Nose(attitude), .up = attitude * Vec3::UnitZ()},
          .ignored = host.handle,
          .ignores_pieces = goal.from.has_value(),
          .dwelling = true};
}

}  // namespace sortie::pilot::thruster
