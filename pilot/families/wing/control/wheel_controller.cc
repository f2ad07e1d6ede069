#include "pilot/families/wing/control/wheel_controller.h"

namespace sortie::pilot::wing {
namespace {

// Pedal, stick, throttle and brakes are in shares of their travel.
struct WheelControllerTuning {
  // The steering's P and I gains: pedal for each rad/s of error, and for each radian. More weaves;
  // less lets a swing grow.
  float pedal_per_rate = 5;
  float pedal_per_turn = 4;
  // Both fall in proportion beyond this delay. Longer weaves when commands are late.
  float full_gain_delay_s = 0.08F;
  // Below this speed they rise, the I gain by up to this factor. More weaves at a walk; less turns
  // in late.
  float boost_below_mps = 8;
  float most_boost = 3.0F;
  // The share of the pedal that a turn should take that is fed forward. More swings a tail wheel
  // too far; less leaves the integrator wound up after the turn.
  float fed_forward = 0.8F;
  // The integrator's limit; what is beyond 1 goes to a brake. More unwinds late; less turns wide.
  float most_integral = 1.5F;
  // Below this it counts as standing: the integrator stops, and the brakes may lock. More stops
  // with a jolt; less winds up at rest.
  float standing_mps = 0.3F;
  // The pedal hunts when it strays from its recent mean by more than this, on average. Less takes
  // brisk steering for hunting; more lets it weave. Longer times notice later.
  float hunting_pedal = 0.25F;
  float mean_pedal_s = 0.25F;
  float hunting_s = 1;
  // The gains then fall at this rate, to this share, and otherwise recover. A quicker fall or a
  // lower floor leaves the steering slack; a quicker recovery hunts again.
  float gain_fall_per_s = 0.8F;
  float gain_rise_per_s = 0.02F;
  float least_gain = 0.1F;
  // One brake comes on between these demands on the pedal. Earlier drags in every turn; later turns
  // wide.
  float one_brake_from = 0.9F;
  float one_brake_to = 2.2F;
  // It comes on between these speeds. Lower holds a weak engine still; higher sets off wide.
  float one_brake_from_mps = 0.2F;
  float one_brake_to_mps = 1.2F;
  // Below this speed, an order to stop ends that. More stops crooked; less pivots on the spot.
  float pivots_above_mps = 1;

  // The tightest turn in lengths of the hull: the first guess, in half lengths, and the most that
  // is believed. Too small overruns corners; too large cuts them.
  float first_turn_half_lengths = 4;
  float most_turn_lengths = 7;
  // It is learnt with this time constant, above this speed and beyond this pedal, as if the turn
  // went with the pedal. Lower values learn from the wind; higher ones keep the guess.
  float turn_memory_s = 3;
  float turn_learning_mps = 1;
  float learning_pedal = 0.4F;
  // The tail wheel is unlocked for turns within this many of the tightest radius. More lets it
  // swing on straights; less drags it round corners.
  float sharp_turn_radii = 4;

  // The acceleration for each m/s of error, and its limits. More overshoots with a slow engine;
  // less is late to the speed, or to a stop.
  float speed_gain_per_s = 0.5F;
  float most_slowing_mps2 = 6.0F;
  float most_gaining_mps2 = 0.6F;
  // Effort for each m/s² that is wanted, and in a second for each that is missing, when opening the
  // throttle and otherwise. More surges between engine and brakes; less is slow to get rolling.
  float effort_per_mps2 = 0.1F;
  float opening_gain = 0.08F;
  float closing_gain = 0.15F;
  // The limits of the integrated effort. Wider ones unwind late; narrower ones may not move a heavy
  // aircraft, or slow it.
  float most_taxi_throttle = 0.7F;
  float most_braking_effort = 0.5F;
  // Brake for each unit of effort, and the least while it is stopping. More snatches; less rolls
  // on.
  float brake_per_effort = 1.3F;
  float stopping_brake = 0.3F;
  // With a tail wheel, the most brake when level and with the tail down. More noses over; less runs
  // long.
  float level_brake = 0.3F;
  float tail_down_brake = 0.5F;
  // The brakes are let off as the nose, this far ahead, drops between these angles. Larger angles
  // or less lead catch it late; the reverse lets go at every bump.
  float tipping_lead_s = 0.3F;
  float tipping_to = Radians(3.5F);
  float tipping_from = Radians(1);

  // A take-off rolls at this speed until it neither turns nor wants to at more than this, in rad/s.
  // A higher rate opens up in a swerve; a lower one, or more speed, wastes runway.
  float straightening_mps = 6;
  float straight_rate = Radians(2.5F);
  // A take-off opens the throttle from this, in this time for its whole travel. Quicker swings with
  // the torque; slower uses more runway.
  float least_take_off_throttle = 0.3F;
  float open_throttle_s = 4;
  // A run that is taken over at this speed, as on a new server, has its throttle open already. More
  // cuts the power on a short runway; less opens it before the rudder bites.
  float opened_by_mps = 15;
  // Beyond this demand on the pedal, it closes at this share of that rate. A higher demand leaves
  // the runway sideways; a lower one may never reach full power.
  float swinging_pedal = 1.6F;
  float swing_closing = 0.5F;
  // But only under this pressure. Higher never gets to the speed at which the swing ends.
  float swinging_pressure = 0.45F;
  // From this pedal on, up to this forward stick gives a nose wheel more grip. More lifts the main
  // wheels; less lets a crosswind take the tail.
  float gripping_from = 0.5F;
  float gripping_push = 0.6F;
  // How fast the attitude is changed, in rad/s. Faster overshoots; slower uses more runway.
  float rotate_rate = Radians(2.5F);
  // It takes more stick to lift the nose than to fly, so it lets go as the nose comes up between
  // these rates. Higher rears into the stall; lower drops the nose again.
  float rearing_from = Radians(3.5F);
  float rearing_to = Radians(10);
  // If it leaves the ground above this share of the stall speed, it flies on. Less flies on from a
  // bump.
  float airborne_speed = 0.9F;
  // Airborne, and slower than kRotateSpeed by this share of the stall speed, it lowers the nose at
  // this share of the rate. A wider margin stays near the stall; a quicker drop touches again.
  float slow_margin = 0.04F;
  float slow_lowering = 0.4F;
  // The sine of the first climb, and the share of the rate at which it lowers the nose to that.
  // Steeper gains no speed; shallower stays near the ground.
  float first_climb = 0.06F;
  float steep_lowering = 0.5F;
  // The most rotation: over the resting pitch with a nose wheel, and under it with a tail wheel. A
  // higher nose strikes the tail; a lower one lifts off late.
  float most_rotation = Radians(9);
  float tail_clearance = Radians(2);
  // After a bounce, the pitch moves by these P and I gains towards this angle of descent. More
  // lands hard; less floats.
  float bounce_gain = 0.7F;
  float bounce_gain_per_s = 0.3F;
  float bounce_descent = 0.015F;
  // After landing, the nose is flown down to within this of rest, with at most this forward stick.
  // More of either drops the nose hard.
  float nose_down_within = Radians(0.5F);
  float landing_push = 0.3F;
  // A tail wheel is held down below this share of the stall speed, with this stick on take-off, and
  // then raised to this pitch. Raised sooner, the rudder cannot yet steer; held longer or with more
  // pitch, it lifts off at too low a speed.
  float tail_up_speed = 0.55F;
  float tail_down_stick = 0.5F;
  float tail_up_pitch = Radians(4);
  // Landing on a tail wheel, the pitch stays between this and so much over rest. Lower noses over;
  // higher flies off again.
  float least_landing_pitch = Radians(1);
  float landing_over_rest = Radians(1);
  // The resting pitch on a tail wheel, until it is measured below this speed with this time
  // constant. Too high a guess over-rotates; measured at more speed, it takes in the dip of
  // braking.
  float first_rest_pitch = Radians(10);
  float resting_mps = 0.5F;
  float rest_memory_s = 0.1F;
};
constexpr WheelControllerTuning kWheelController;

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
      rest_pitch_(tail_wheel_ ? kWheelController.first_rest_pitch : 0),
      turn_radius_m_(kWheelController.first_turn_half_lengths * vehicle.hull.half_size_m.x()) {}

float WheelController::Steer(const Rolling& rolling, const Ship& ship, float speed_mps,
                             float delay_s, float dt_s) {
  const float rate = -(ship.motion.world_from_body * ship.motion.spin_body).z();
  const float error = rolling.turn_rate - rate;
  const float gain = steering_gain_ * std::min(1.0F, kWheelController.full_gain_delay_s / delay_s);
  // A wheel turns the aircraft by less, the slower it rolls.
  const float boost = std::clamp(kWheelController.boost_below_mps / std::max(speed_mps, 1.0F), 1.0F,
                                 kWheelController.most_boost);
  if (speed_mps > kWheelController.standing_mps)
    integral_ += kWheelController.pedal_per_turn * gain * boost * error * dt_s;
  const float ahead = std::clamp(
      kWheelController.fed_forward * rolling.turn_rate * turn_radius_m_ / std::max(speed_mps, 1.0F),
      -kWheelController.most_integral, kWheelController.most_integral);
  integral_ = std::clamp(integral_, -kWheelController.most_integral - std::min(ahead, 0.0F),
                         kWheelController.most_integral - std::max(ahead, 0.0F));
  const float steer =
      ahead + integral_ + kWheelController.pedal_per_rate * gain * std::sqrt(boost) * error;

  const float pedal = std::clamp(steer, -1.0F, 1.0F);
  mean_pedal_ += Follows(dt_s, kWheelController.mean_pedal_s) * (pedal - mean_pedal_);
  hunting_ +=
      Follows(dt_s, kWheelController.hunting_s) * (std::abs(pedal - mean_pedal_) - hunting_);
  steering_gain_ = std::clamp(steering_gain_ * (1 + (hunting_ > kWheelController.hunting_pedal
                                                         ? -kWheelController.gain_fall_per_s
                                                         : kWheelController.gain_rise_per_s) *
                                                        dt_s),
                              kWheelController.least_gain, 1.0F);
  if (rolling.run == Rolling::kTaxi && speed_mps > kWheelController.turn_learning_mps &&
      std::abs(mean_pedal_) > kWheelController.learning_pedal && rate * mean_pedal_ > 0 &&
      std::abs(error) < std::abs(rate)) {
    const float length_m = 2 * vehicle_.hull.half_size_m.x();
    turn_radius_m_ += Follows(dt_s, kWheelController.turn_memory_s) *
                      (std::clamp(speed_mps * mean_pedal_ / rate, length_m,
                                  kWheelController.most_turn_lengths * length_m) -
                       turn_radius_m_);
  }
  return steer;
}

// One effort stands for both: the throttle above 0, and the brakes below.
void WheelController::HoldSpeed(const Rolling& rolling, float speed_mps, float gaining_mps2,
                                float dt_s, Work& work) {
  const bool stands = rolling.run == Rolling::kTaxi && rolling.speed_mps == 0;
  const float wanted_mps2 = std::clamp(
      kWheelController.speed_gain_per_s * (rolling.speed_mps - speed_mps) - rolling.slowing_mps2,
      -kWheelController.most_slowing_mps2, kWheelController.most_gaining_mps2);
  const float most =
      stands || rolling.run == Rolling::kLanding ? 0 : kWheelController.most_taxi_throttle;
  // Brakes bite at once, but an engine takes its time.
  effort_ = std::clamp(
      effort_ + (effort_ > 0 && wanted_mps2 > gaining_mps2 ? kWheelController.opening_gain
                                                           : kWheelController.closing_gain) *
                    (wanted_mps2 - gaining_mps2) * dt_s,
      -kWheelController.most_braking_effort, most);
  const float effort = effort_ + kWheelController.effort_per_mps2 * wanted_mps2;
  work.throttle = std::clamp(effort, 0.0F, most);
  work.brake_left = work.brake_right =
      std::max(-kWheelController.brake_per_effort * effort,
               !stands                                     ? 0
               : speed_mps < kWheelController.standing_mps ? 1
                                                           : kWheelController.stopping_brake);
}

void WheelController::SetAttitude(const Rolling& rolling, const Ship& ship, const AirData& air,
                                  float unloaded, float dt_s, Work& work) {
  const float speed =
      air.path.speed_mps * std::sqrt(air.density) / vehicle_.sheet.fixed_wing().stall_speed_mps();
  const float step = kWheelController.rotate_rate * dt_s;
  work.stick = -1;
  rotating_ = rolling.run == Rolling::kTakeOff &&
              (rotating_ || speed > kRotateSpeed ||
               (!ship.on_ground && speed > kWheelController.airborne_speed));
  if (rotating_) {
    const float raising = ship.on_ground ? 1
                          : speed < kRotateSpeed - kWheelController.slow_margin
                              ? -kWheelController.slow_lowering
                              : std::clamp(1 - air.path.ahead.z() / kWheelController.first_climb,
                                           -kWheelController.steep_lowering, 1.0F);
    const float most = tail_wheel_ ? rest_pitch_ - kWheelController.tail_clearance
                                   : rest_pitch_ + kWheelController.most_rotation;
    work.pitch = pitch_ =
        std::min(pitch_ + raising * step, most + std::max(air.path.climb(), 0.0F));
    work.pull = Ramp(air.rates.y(), kWheelController.rearing_to, kWheelController.rearing_from);
  } else if (rolling.run == Rolling::kLanding && !ship.on_ground) {
    // After a bounce it settles again by itself.
    const float high = air.path.climb() + kWheelController.bounce_descent;
    pitch_ -= kWheelController.bounce_gain_per_s * high * dt_s;
    work.pitch = pitch_ - kWheelController.bounce_gain * high;
  } else if (!tail_wheel_) {
    const bool is_nose_up = rolling.run == Rolling::kLanding &&
                            PitchOf(ship) > rest_pitch_ + kWheelController.nose_down_within;
    pitch_ = is_nose_up ? std::max(pitch_ - step, rest_pitch_) : PitchOf(ship);
    if (is_nose_up) work.pitch = pitch_;
    work.stick = is_nose_up ? -kWheelController.landing_push : 0;
  } else if (rolling.run == Rolling::kTaxi || speed < kWheelController.tail_up_speed) {
    // The tail wheel steers only while it is held down.
    pitch_ = PitchOf(ship);
    work.stick = rolling.run == Rolling::kTakeOff ? kWheelController.tail_down_stick : 1;
  } else {
    const bool lands = rolling.run == Rolling::kLanding;
    const float goal = lands ? std::clamp(unloaded, kWheelController.least_landing_pitch,
                                          rest_pitch_ + kWheelController.landing_over_rest)
                             : kWheelController.tail_up_pitch;
    // It lets the tail sink when that wants to.
    if (lands) work.stick = -kWheelController.landing_push;
    work.pitch = pitch_ = Approach(pitch_, goal, step);
  }
}

WheelController::Work WheelController::Drive(const Rolling& rolling, const Ship& ship,
                                             const AirData& air, float unloaded, float delay_s,
                                             float dt_s) {
  const float speed_mps = ship.motion.velocity.dot(Nose(ship.motion.world_from_body));
  const float gaining_mps2 = ship.acceleration.dot(Nose(ship.motion.world_from_body));
  const float pitch = PitchOf(ship);
  if (const auto before = std::exchange(run_, rolling.run); before != rolling.run) {
    if (!before) integral_ = mean_pedal_ = effort_ = 0;
    // What it took to get round the corner would swing it off the runway.
    if (rolling.run == Rolling::kTakeOff) integral_ = 0;
    is_straight_ = !before;
    if (!before && rolling.run == Rolling::kTakeOff)
      effort_ = Ramp(speed_mps, 0, kWheelController.opened_by_mps);
    pitch_ = pitch;
  }
  if (ship.on_ground && ship.motion.velocity.norm() < kWheelController.resting_mps)
    rest_pitch_ += Follows(dt_s, kWheelController.rest_memory_s) * (pitch - rest_pitch_);

  Work work;
  const float steer = Steer(rolling, ship, std::abs(speed_mps), delay_s, dt_s);
  work.pedal = std::clamp(steer, -1.0F, 1.0F);
  work.turns_sharply =
      rolling.run == Rolling::kTaxi &&
      std::abs(rolling.turn_rate) >
          std::abs(speed_mps) / (kWheelController.sharp_turn_radii * turn_radius_m_) + 1e-3F;
  SetAttitude(rolling, ship, air, unloaded, dt_s, work);
  if (!tail_wheel_ && !work.pitch && rolling.run != Rolling::kTaxi)
    work.stick = -kWheelController.gripping_push *
                 Ramp(std::abs(mean_pedal_), kWheelController.gripping_from, 1);
  is_straight_ = is_straight_ || speed_mps > kWheelController.opened_by_mps ||
                 std::max(std::abs(rolling.turn_rate), std::abs(air.rates.z())) <
                     kWheelController.straight_rate;
  if (rolling.run == Rolling::kTakeOff && !is_straight_) {
    HoldSpeed({.speed_mps = kWheelController.straightening_mps}, speed_mps, gaining_mps2, dt_s,
              work);
  } else if (rolling.run == Rolling::kTakeOff) {
    // It opens up no faster than the rudder can hold the swing.
    const bool swings = ship.on_ground && air.pressure < kWheelController.swinging_pressure &&
                        std::abs(steer) > kWheelController.swinging_pedal;
    work.throttle = effort_ = std::clamp(effort_ + (swings ? -kWheelController.swing_closing : 1) *
                                                       dt_s / kWheelController.open_throttle_s,
                                         kWheelController.least_take_off_throttle, 1.0F);
  } else {
    HoldSpeed(rolling, speed_mps, gaining_mps2, dt_s, work);
  }

  float most = ship.on_ground ? 1 : 0;
  if (tail_wheel_ && speed_mps > kWheelController.standing_mps) {
    // Hard braking would put it on its nose.
    const float held = std::min(work.pitch.value_or(rest_pitch_), rest_pitch_);
    const float tipping = held - pitch - kWheelController.tipping_lead_s * air.rates.y();
    most *= std::lerp(kWheelController.level_brake, kWheelController.tail_down_brake,
                      Ramp(pitch, 0, rest_pitch_)) *
            Ramp(tipping, kWheelController.tipping_to, kWheelController.tipping_from);
  }
  const float both = std::min(work.brake_left, most);
  const float one =
      rolling.speed_mps == 0 && speed_mps < kWheelController.pivots_above_mps &&
              rolling.run == Rolling::kTaxi
          ? 0
          : Ramp(std::abs(steer), kWheelController.one_brake_from, kWheelController.one_brake_to) *
                Ramp(speed_mps, kWheelController.one_brake_from_mps,
                     kWheelController.one_brake_to_mps);
  (steer > 0 ? work.brake_right : work.brake_left) = std::min(both + one, std::min(2 * most, 1.0F));
  (steer > 0 ? work.brake_left : work.brake_right) = std::max(both - one, 0.0F);
  return work;
}

}  // namespace sortie::pilot::wing
