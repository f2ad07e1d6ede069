#include "pilot/families/thruster/guidance/turn_and_burn.h"

namespace sortie::pilot::thruster {
namespace {

// Counting on a little more drag than there is makes the burn harder. Counting on less would leave
// the ship short of the goal.
constexpr float kDragShare = 1.05F;
// It aims for this much more than the speed at which it must turn round, so that it gets there.
constexpr float kOverSpeed = 1.1F;
constexpr float kSteering = 3;
constexpr float kMostTilt = 0.5F;

// What slows the ship now, whether the model puts it down to drag or not.
float FeltDrag(const Situation& situation) {
  const Vec3& velocity = situation.motion().velocity;
  const float slow_mps = 0.1F * situation.vehicle().cruise_mps;
  return std::max(0.0F,
                  situation.agility.drag_per_s - situation.agility.push_world.dot(velocity) /
                                                     (velocity.squaredNorm() + Square(slow_mps)));
}

class Stop {
 public:
  explicit Stop(const Situation& situation)
      : decel_mps2_(situation.doctrine.flying().thrust_share() * situation.agility.accel.x()),
        drag_per_s_(kDragShare * FeltDrag(situation)),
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
    for (int i = 0; i < 14; ++i) {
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
  if (leg.stop &&
      distance_m < (velocity.dot(direction) > 0.05F * leg.speed_mps ? 0.5F : 1) * radius_m) {
    intent.velocity = Limited(leg.goal_velocity, leg.speed_mps);
    return;
  }

  if (leg.stop && !agility.reverses) {
    const Stop stop(situation);
    const float react_s =
        agility.travel_lag_s + agility.travel_response_s + situation.think_interval_s();
    const float turn_at_mps = stop.Speed(distance_m, agility.brake_delay_s + 2 * react_s);
    const float closing_mps = velocity.dot(direction);
    const Vec3 drift = Across(velocity, direction);
    // The further it has turned, the less reason there is to turn back.
    const float turned = AngleBetween(Nose(situation.motion().world_from_body), direction) / kPi;
    if (closing_mps > turn_at_mps * std::max(0.5F, 1 - 1.5F * std::max(0.0F, turned - 0.05F)) &&
        drift.norm() < closing_mps) {
      intent.attitude.facing =
          -(direction + Limited(drift * (kSteering / closing_mps), kMostTilt)).normalized();
      // The burn is spread evenly over the rest of the way, which gives it the longest to steer.
      const float decel_mps2 = Square(closing_mps) / (2 * distance_m);
      const float ahead_s = agility.travel_response_s + 0.6F * situation.think_interval_s();
      const float speed_mps = std::clamp(closing_mps - decel_mps2 * ahead_s, 0.0F,
                                         stop.Speed(distance_m, agility.travel_lag_s));
      intent.velocity =
          leg.goal_velocity + intent.attitude.facing * (closing_mps - speed_mps) + velocity;
      intent.attitude.slack_mps = kFar;
      intent.dwelling = true;
      return;
    }
    intent.velocity =
        leg.goal_velocity + Limited(intent.velocity - leg.goal_velocity, kOverSpeed * turn_at_mps);
  }
  intent.attitude.facing = direction;
  intent.attitude.slack_mps = (intent.velocity - leg.goal_velocity).norm() *
                              std::clamp(radius_m / (2 * distance_m), 0.005F, 0.3F);
}

}  // namespace sortie::pilot::thruster
