#include "pilot/families/thruster/guidance/turn_and_burn.h"

namespace sortie::pilot::thruster {
namespace {

struct TurnAndBurnTuning {
  // Of the drag that it feels. Counting on a little more than there is makes the burn harder.
  // Counting on less would leave the ship short of the goal.
  float drag_share = 1.05F;
  // Below this share of cruise speed, a push is not put down to drag. Lower takes wind for a huge
  // drag.
  float slow_share = 0.1F;
  // It aims for this multiple of the speed at which it must turn round. At 1, it never gets there.
  float over_speed = 1.1F;
  // It turns round this many reaction times early. Fewer overshoots; more makes a long, slow burn.
  float reactions = 2;
  // Halvings in the search for that speed. Fewer underrate it.
  int bisections = 14;

  // Hysteresis: past this share of a half turn, that speed falls by this gain, down to this share
  // of itself. With less of a fall, it turns back half way round.
  float committed_from_share = 0.05F;
  float commitment_gain = 1.5F;
  float least_turn_speed_share = 0.5F;
  // The burn is tilted against the drift by this gain on drift over closing speed, up to this
  // tangent. Less arrives beside the goal; more swings the nose and takes from the braking.
  float steering_gain = 3;
  float most_tilt = 0.5F;
  // Each decision asks for the speed due a response and this share of a decision later. Less brakes
  // too softly at first, and has to make up for it.
  float ahead_decisions = 0.6F;

  // While closing at over this share of its speed, it goes on to this share of the goal's radius.
  // At 1, it stops on the rim and drifts out again.
  float closing_share = 0.05F;
  float inner_radius_share = 0.5F;
  // Limits on the error of course that it accepts, as shares of its speed. Lower spends turns on
  // small corrections; higher misses the goal.
  float least_slack_share = 0.005F;
  float most_slack_share = 0.3F;
};
constexpr TurnAndBurnTuning kTurnAndBurn;

// What slows the ship now, whether the model puts it down to drag or not.
float FeltDrag(const Situation& situation) {
  const Vec3& velocity = situation.motion().velocity;
  const Envelope::Drive& drive = situation.agility.drive;
  const float slow_mps = kTurnAndBurn.slow_share * situation.vehicle().cruise_mps;
  return std::max(0.0F, drive.linear_drag.x() + drive.square_drag.x() * velocity.norm() / 2 -
                            situation.agility.push_world.dot(velocity) /
                                (velocity.squaredNorm() + Square(slow_mps)));
}

class Stop {
 public:
  explicit Stop(const Situation& situation)
      : decel_mps2_(situation.doctrine.flying().thrust_share() * situation.agility.accel.x()),
        drag_per_s_(kTurnAndBurn.drag_share * FeltDrag(situation)),
        top_mps_(2 * situation.vehicle().top_speed_mps) {}

  // It coasts for a while, and then burns.
  float Distance(float speed_mps, float coast_s) const {
    const float k = drag_per_s_;
    if (k * (coast_s + speed_mps / decel_mps2_) < 0.02F)
      return speed_mps * coast_s + Square(speed_mps) / (2 * decel_mps2_);
    const float left_mps = speed_mps * std::exp(-k * coast_s);
    return (speed_mps - decel_mps2_ / k * std::log1p(k * left_mps / decel_mps2_)) / k;
  }

  float Speed(float distance_m, float coast_s) const {
    float low = 0;
    float high = top_mps_;
    for (int i = 0; i < kTurnAndBurn.bisections; ++i) {
      const float middle = (low + high) / 2;
      (Distance(middle, coast_s) < distance_m ? low : high) = middle;
    }
    return low;
  }

 private:
  float decel_mps2_;
  float drag_per_s_;
  float top_mps_;
};

}  // namespace

void TurnAndBurn(const Situation& situation, const Leg& leg, const Vec3& to_goal, Intent& intent) {
  const Agility& agility = situation.agility;
  const float distance_m = to_goal.norm();
  const Vec3 direction = UnitOr(to_goal, situation.LevelHeading());
  const Vec3 velocity = situation.forecast.settled_velocity - leg.goal_velocity;
  const float radius_m = std::max(leg.radius_m, situation.vehicle().radius_m / 2);
  const float closing_mps = velocity.dot(direction);
  const bool closes = closing_mps > kTurnAndBurn.closing_share * leg.speed_mps;
  if (leg.stop && distance_m < (closes ? kTurnAndBurn.inner_radius_share : 1) * radius_m) {
    intent.velocity = Limited(leg.goal_velocity, leg.speed_mps);
    return;
  }

  if (leg.stop && !agility.reverses) {
    const Stop stop(situation);
    const float react_s =
        agility.travel_lag_s + agility.travel_response_s + situation.think_interval_s();
    const float turn_at_mps =
        stop.Speed(distance_m, agility.brake_delay_s + kTurnAndBurn.reactions * react_s);
    const Vec3 drift = Across(velocity, direction);
    // The further it has turned, the less reason there is to turn back.
    const float turned = AngleBetween(Nose(situation.motion().world_from_body), direction) / kPi;
    const float commitment =
        kTurnAndBurn.commitment_gain * std::max(0.0F, turned - kTurnAndBurn.committed_from_share);
    if (closing_mps > turn_at_mps * std::max(kTurnAndBurn.least_turn_speed_share, 1 - commitment) &&
        drift.norm() < closing_mps) {
      const Vec3 tilt =
          Limited(drift * (kTurnAndBurn.steering_gain / closing_mps), kTurnAndBurn.most_tilt);
      intent.attitude.facing = -(direction + tilt).normalized();
      // The burn is spread evenly over the rest of the way, which gives it the longest to steer.
      const float decel_mps2 = Square(closing_mps) / (2 * distance_m);
      const float ahead_s =
          agility.travel_response_s + kTurnAndBurn.ahead_decisions * situation.think_interval_s();
      const float speed_mps = std::clamp(closing_mps - decel_mps2 * ahead_s, 0.0F,
                                         stop.Speed(distance_m, agility.travel_lag_s));
      intent.velocity =
          leg.goal_velocity + intent.attitude.facing * (closing_mps - speed_mps) + velocity;
      intent.attitude.slack_mps = kFar;
      intent.dwelling = true;
      return;
    }
    intent.velocity = leg.goal_velocity + Limited(intent.velocity - leg.goal_velocity,
                                                  kTurnAndBurn.over_speed * turn_at_mps);
  }
  intent.attitude.facing = direction;
  const float slack_share = std::clamp(radius_m / (2 * distance_m), kTurnAndBurn.least_slack_share,
                                       kTurnAndBurn.most_slack_share);
  intent.attitude.slack_mps = (intent.velocity - leg.goal_velocity).norm() * slack_share;
}

}  // namespace sortie::pilot::thruster
