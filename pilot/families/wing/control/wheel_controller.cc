#include "pilot/families/wing/control/wheel_controller.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kPedalPerRate = 5;  // For each rad/s that is lacking, and for that in a second.
constexpr float kPedalPerTurn = 4;
constexpr float kMostTaxiThrottle = 0.7F;
constexpr float kOpenThrottleS = 4;
constexpr float kRotateRate = Radians(2.5F);
constexpr float kTailUp = Radians(4);
constexpr float kMostRotation = Radians(9);  // With a nose wheel, before the tail may strike.
constexpr float kFirstClimb = 0.06F;

float PitchOf(const Ship& ship) {
  return std::asin(std::clamp(Nose(ship.motion.world_from_body).z(), -1.0F, 1.0F));
}

float Approach(float value, float goal, float step) {
  return value + std::clamp(goal - value, -step, step);
}

}  // namespace

WheelController::WheelController(const Vehicle& vehicle)
    : vehicle_(vehicle),
      tail_wheel_(vehicle.sheet.fixed_wing().wheels().tail_wheel()),
      rest_pitch_(tail_wheel_ ? Radians(10) : 0),
      turn_radius_m_(4 * vehicle.hull.half_size_m.x()) {}

float WheelController::Steer(const Rolling& rolling, const Ship& ship, float speed_mps,
                             float delay_s, float dt_s) {
  const float rate = -(ship.motion.world_from_body * ship.motion.spin_body).z();
  const float lacking = rolling.turn_rate - rate;
  const float gain = steering_gain_ * std::min(1.0F, 0.08F / delay_s);
  // A wheel turns the aircraft by less, the slower it rolls.
  const float slow = std::clamp(8 / std::max(speed_mps, 1.0F), 1.0F, 3.0F);
  if (speed_mps > 0.3F) held_pedal_ += kPedalPerTurn * gain * slow * lacking * dt_s;
  held_pedal_ = std::clamp(held_pedal_, -1.5F, 1.5F);
  const float steer = held_pedal_ + kPedalPerRate * gain * std::sqrt(slow) * lacking;

  const float pedal = std::clamp(steer, -1.0F, 1.0F);
  mean_pedal_ += Follows(dt_s, 0.25F) * (pedal - mean_pedal_);
  hunting_ += Follows(dt_s, 1) * (std::abs(pedal - mean_pedal_) - hunting_);
  steering_gain_ =
      std::clamp(steering_gain_ * (1 + (hunting_ > 0.25F ? -0.8F : 0.02F) * dt_s), 0.1F, 1.0F);
  if (rolling.run == Rolling::kTaxi && speed_mps > 1 && std::abs(held_pedal_) > 1.4F &&
      rate * steer > 0) {
    const float length_m = 2 * vehicle_.hull.half_size_m.x();
    turn_radius_m_ +=
        Follows(dt_s, 5) *
        (std::clamp(speed_mps / std::abs(rate), length_m, 5 * length_m) - turn_radius_m_);
  }
  return steer;
}

// One effort stands for both: the throttle above 0, and the brakes below.
void WheelController::HoldSpeed(const Rolling& rolling, float speed_mps, float gaining_mps2,
                                float dt_s, Work& work) {
  const bool stands = rolling.run == Rolling::kTaxi && rolling.speed_mps == 0;
  const float wanted_mps2 =
      std::clamp(0.5F * (rolling.speed_mps - speed_mps) - rolling.slowing_mps2, -6.0F, 0.6F);
  const float most = stands || rolling.run == Rolling::kLanding ? 0 : kMostTaxiThrottle;
  // Brakes bite at once, but an engine takes its time.
  effort_ = std::clamp(effort_ + (effort_ > 0 && wanted_mps2 > gaining_mps2 ? 0.08F : 0.15F) *
                                     (wanted_mps2 - gaining_mps2) * dt_s,
                       -0.5F, most);
  const float effort = effort_ + 0.1F * wanted_mps2;
  work.throttle = std::clamp(effort, 0.0F, most);
  work.brake_left = work.brake_right = std::max(-1.3F * effort, !stands            ? 0
                                                                : speed_mps < 0.3F ? 1
                                                                                   : 0.3F);
}

void WheelController::SetAttitude(const Rolling& rolling, const Ship& ship, const AirData& air,
                                  float unloaded, float dt_s, Work& work) {
  const float speed =
      air.path.speed_mps * std::sqrt(air.density) / vehicle_.sheet.fixed_wing().stall_speed_mps();
  const float step = kRotateRate * dt_s;
  work.stick = -1;
  rotating_ = rolling.run == Rolling::kTakeOff &&
              (rotating_ || speed > kRotateSpeed || (!ship.on_ground && speed > 0.9F));
  if (rotating_) {
    const float lacking = ship.on_ground ? 1
                          : speed < kRotateSpeed - 0.04F
                              ? -0.4F
                              : std::clamp(1 - air.path.ahead.z() / kFirstClimb, -0.5F, 1.0F);
    const float most = tail_wheel_ ? rest_pitch_ - Radians(2) : rest_pitch_ + kMostRotation;
    work.pitch = pitch_ =
        std::min(pitch_ + lacking * step, most + std::max(air.path.climb(), 0.0F));
  } else if (rolling.run == Rolling::kLanding && !ship.on_ground) {
    // After a bounce it settles again by itself.
    work.pitch = pitch_ = Approach(pitch_, pitch_ - 0.5F * (air.path.climb() + 0.015F), step);
  } else if (!tail_wheel_) {
    const bool is_nose_up =
        rolling.run == Rolling::kLanding && PitchOf(ship) > rest_pitch_ + Radians(0.5F);
    pitch_ = is_nose_up ? std::max(pitch_ - step, rest_pitch_) : PitchOf(ship);
    if (is_nose_up) work.pitch = pitch_;
    work.stick = is_nose_up ? -0.3F : 0;
  } else if (rolling.run == Rolling::kTaxi || speed < 0.55F) {
    // The tail wheel steers only while it is held down.
    pitch_ = PitchOf(ship);
    work.stick = rolling.run == Rolling::kTakeOff ? 0.5F : 1;
  } else {
    const bool lands = rolling.run == Rolling::kLanding;
    const float goal = lands ? std::clamp(unloaded, Radians(1), rest_pitch_ + Radians(1)) : kTailUp;
    // It lets the tail sink when that wants to.
    if (lands) work.stick = -0.3F;
    work.pitch = pitch_ = Approach(pitch_, goal, step);
  }
}

WheelController::Work WheelController::Drive(const Rolling& rolling, const Ship& ship,
                                             const AirData& air, float unloaded, float delay_s,
                                             float dt_s) {
  const float speed_mps = ship.motion.velocity.dot(Nose(ship.motion.world_from_body));
  const float pitch = PitchOf(ship);
  if (const auto before = std::exchange(run_, rolling.run); before != rolling.run) {
    if (!before) held_pedal_ = mean_pedal_ = effort_ = 0;
    pitch_ = pitch;
  }
  if (ship.on_ground && ship.motion.velocity.norm() < 0.5F)
    rest_pitch_ += Follows(dt_s, 0.1F) * (pitch - rest_pitch_);

  Work work;
  const float steer = Steer(rolling, ship, std::abs(speed_mps), delay_s, dt_s);
  work.pedal = std::clamp(steer, -1.0F, 1.0F);
  work.turns_sharply =
      rolling.run == Rolling::kTaxi &&
      std::abs(rolling.turn_rate) > std::abs(speed_mps) / (4 * turn_radius_m_) + 1e-3F;
  SetAttitude(rolling, ship, air, unloaded, dt_s, work);
  if (rolling.run == Rolling::kTakeOff) {
    // It opens up no faster than the rudder can hold the swing.
    const bool swings = ship.on_ground && !rotating_ && std::abs(steer) > 1.6F;
    work.throttle = effort_ =
        std::clamp(effort_ + (swings ? -0.5F : 1) * dt_s / kOpenThrottleS, 0.3F, 1.0F);
  } else {
    HoldSpeed(rolling, speed_mps, ship.acceleration.dot(Nose(ship.motion.world_from_body)), dt_s,
              work);
  }

  float most = ship.on_ground ? 1 : 0;
  if (tail_wheel_ && speed_mps > 0.3F) {
    // Hard braking would put it on its nose.
    const float held = std::min(work.pitch.value_or(rest_pitch_), rest_pitch_);
    const float tipping = held - pitch - 0.3F * air.rates.y();
    most *= std::lerp(0.3F, 0.5F, Ramp(pitch, 0, rest_pitch_)) *
            Ramp(tipping, Radians(3.5F), Radians(1));
  }
  const float both = std::min(work.brake_left, most);
  const float one = rolling.speed_mps == 0 && speed_mps < 1 && rolling.run == Rolling::kTaxi
                        ? 0
                        : Ramp(std::abs(steer), 0.9F, 2.2F);
  (steer > 0 ? work.brake_right : work.brake_left) = std::min(both + one, std::min(2 * most, 1.0F));
  (steer > 0 ? work.brake_left : work.brake_right) = std::max(both - one, 0.0F);
  return work;
}

}  // namespace sortie::pilot::wing
