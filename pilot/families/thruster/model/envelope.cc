#include "pilot/families/thruster/model/envelope.h"

namespace sortie::pilot::thruster {
namespace {

struct EnvelopeTuning {
  // Thrusters weaker than these shares of the main one are of less use than turning it. Lower, and
  // the craft waits on feeble thrusters; higher, and it turns away from its facing needlessly.
  float least_strafe_share = 0.05F;
  float least_reverse_share = 0.1F;
  // So are ones that cannot hold this share of cruise speed against grip and drag.
  float least_strafe_speed_share = 0.3F;
  // Drag of this much at cruise speed stops a craft about as soon as turning round would. Lower
  // coasts to a stop for too long; higher spins the craft round at every corner.
  float trailing_per_s = 0.55F;
  // With this much grip, a craft that turns round to brake only flies the other way. So it
  // coasts to a stop if it has even this much drag.
  float gripping_per_s = 0.3F;
  float gripping_trailing_per_s = 0.1F;
  // A least speed under this share of cruise speed is none. Lower takes noise for one.
  float least_speed_share = 0.03F;
  // Terms under this share of the thrust at cruise speed are left out of rollouts. More saves CPU,
  // and misjudges them.
  float negligible_share = 0.02F;
  // A boost that adds this share of the thrust is let go before braking. Lower switches it
  // needlessly.
  float pushing_boost_share = 0.1F;
  // Of the lag of a stick that commands a rate, the share by which a hard turn starts late. Wrong
  // either way, the nose strays from its rollout.
  float stiff_lag_share = 0.3F;
};
constexpr EnvelopeTuning kEnvelope;

Envelope::Drive DriveAtEnds(const CraftModel& model) {
  const Response& r = model.response();
  const Wide highest = model.Reachable(All(1));
  const Wide astern = r.idle + r.reverse_gain * model.Reachable(All(-1));
  return {.ahead = TravelLanes(r.idle + r.gain * highest),
          .astern = TravelLanes(r.ease > 0 ? Max(astern, r.ease * r.least_rate) : astern),
          .boosted_ahead = TravelLanes(r.idle + r.boost_push + r.GainTowards(highest, 1) * highest),
          .limit = TravelLanes(r.limit),
          .reverse_limit = TravelLanes(r.reverse_limit),
          .ease = TravelLanes(r.ease),
          .linear_drag = TravelLanes(r.linear_drag),
          .square_drag = TravelLanes(r.square_drag),
          .boost_drag = TravelLanes(r.boost_drag),
          .boost_limit = r.boost_limit[0],
          .least_rate = r.least_rate[0]};
}

// A throttle that idles above zero is not trusted to go lower until it has been seen to.
float LeastSpeed(const CraftModel& model, const Envelope::Drive& drive) {
  const bool has_throttled_back = (model.proof().reverse & AxisBit(0)) != 0;
  const float thrust = has_throttled_back ? drive.astern.x() : model.response().idle[0];
  const float per_s = drive.ease.x() + drive.linear_drag.x();
  const float root =
      per_s + std::sqrt(Square(per_s) + 4 * drive.square_drag.x() * std::abs(thrust));
  // With next to no drag, idle thrust is only a push, which the throttle works against.
  const bool settles = root * model.sheet(0).full_rate > 2 * thrust;
  const float idle_mps = thrust > 0 && settles ? 2 * thrust / root : 0;
  return std::max(drive.least_rate,
                  idle_mps > kEnvelope.least_speed_share * model.cruise_mps() ? idle_mps : -kFar);
}

void FindTurning(const CraftModel& model, Envelope& e) {
  const Response& r = model.response();
  for (int i = 0; i < 3; ++i) {
    const int axis = e.planar ? kAxisCount - 1 : kFirstTurnAxis + i;
    const AxisSheet& sheet = model.sheet(axis);
    e.spin_accel[i] = std::min(r.gain[axis], r.limit[axis]);
    e.spin_drag[i] = sheet.commands_rate ? 0 : r.linear_drag[axis];
    e.max_spin[i] = std::min(r.gain[axis] / (r.ease[axis] + r.linear_drag[axis] + 1e-9F),
                             sheet.commands_rate ? kFar : sheet.full_rate);
    // A limit on the acceleration hides part of a commanded rate's lag.
    const bool is_stiff = r.gain[axis] > 2 * r.limit[axis];
    if (i > 0)
      e.turn_lag_s =
          std::max(e.turn_lag_s, (is_stiff ? kEnvelope.stiff_lag_share : 1) / r.per_lag[axis]);
    // An eased rate is like a torque against damping.
    if (!is_stiff) e.spin_drag[i] += r.ease[axis] * e.spin_accel[i] / r.gain[axis];
  }
}

Envelope::Handling FindHandling(const Envelope& e, float drag_per_s, bool brakes_by_throttle) {
  if (!e.can_stop()) return Envelope::Handling::kFollowsNose;
  const bool grips = e.grip_per_s >= kEnvelope.gripping_per_s;
  const bool trails =
      drag_per_s >= (grips ? kEnvelope.gripping_trailing_per_s : kEnvelope.trailing_per_s);
  if (!brakes_by_throttle && !trails) return Envelope::Handling::kTurnsToPush;
  if (e.strafes) return Envelope::Handling::kPushesAnyWay;
  return trails || grips ? Envelope::Handling::kFollowsNose : Envelope::Handling::kTurnsToPush;
}

}  // namespace

Envelope::Envelope(const CraftModel& model)
    : cruise_mps(model.cruise_mps()), planar(!model.sheet(2).moves), drive(DriveAtEnds(model)) {
  const Response& r = model.response();
  const int travel_axes = planar ? 2 : 3;
  FindTurning(model, *this);
  accel = drive.ahead.cwiseMin(drive.limit).cwiseMax(Response::kAbsent);
  reverse_accel = (drive.ease * cruise_mps - drive.astern)
                      .cwiseMin(TravelLanes(r.reverse_gain))
                      .cwiseMin(drive.reverse_limit)
                      .cwiseMax(Response::kAbsent);
  const Vec3 drag_per_s = drive.linear_drag + drive.square_drag * cruise_mps;
  strafes = true;
  grip_per_s = kFar;
  for (int i = 0; i < travel_axes; ++i) {
    if (model.sheet(i).has_control()) travel_lag_s = std::max(travel_lag_s, model.values(i)[kLag]);
    if (i == 0) continue;
    const float strafe_mps = kEnvelope.least_strafe_speed_share * cruise_mps;
    strafes = strafes &&
              std::min(accel[i], reverse_accel[i]) >= kEnvelope.least_strafe_share * accel.x() &&
              drive.ahead[i] >= (drive.ease[i] + drive.linear_drag[i]) * strafe_mps;
    grip_per_s = std::min(
        grip_per_s, std::max(0.0F, drag_per_s[i] - drag_per_s.x()) + (strafes ? 0 : drive.ease[i]));
  }
  // The plane holds the ship, so the axis that leaves it never sets a limit.
  if (planar) accel.z() = reverse_accel.z() = accel.x() + accel.y();

  const float least_mps = LeastSpeed(model, drive);
  least_speed_mps = least_mps > kEnvelope.least_speed_share * cruise_mps ? least_mps : 0;
  reverses = reverse_accel.x() >= kEnvelope.least_reverse_share * accel.x();
  backs = reverses && drive.astern.x() < 0 && least_mps < -kEnvelope.least_speed_share * cruise_mps;
  const bool eases_down = drive.ease.x() > 0 && !backs;
  brakes = {.thrust_mps2 = eases_down ? -drive.astern.x() : reverse_accel.x(),
            .per_s = drive.linear_drag.x() + (eases_down ? drive.ease.x() : 0),
            .per_m = drive.square_drag.x(),
            .most_mps2 = drive.reverse_limit.x()};
  handling = FindHandling(*this, drag_per_s.x(), reverses);

  const float slight_mps2 = kEnvelope.negligible_share * accel.x();
  has_drag =
      !backs || drive.ease.maxCoeff() > 0 || drag_per_s.maxCoeff() * cruise_mps > slight_mps2;
  carry = model.sheet(1).has_control() ? r.carry[1] : 0;
  grip_keeps = std::min(1.0F, r.slip_gain[0] / (grip_per_s + 1e-6F));
  boost_accel_mps2 = drive.ease.x() > 0 ? drive.limit.x() * drive.boost_limit
                                        : drive.boosted_ahead.x() - drive.ahead.x();
  boost_pushes =
      drive.ease.x() == 0 && (boost_accel_mps2 > kEnvelope.pushing_boost_share * accel.x() ||
                              2 * drag_per_s.x() * cruise_mps > accel.x());
}

}  // namespace sortie::pilot::thruster
