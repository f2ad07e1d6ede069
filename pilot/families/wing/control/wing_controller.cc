// The half of the controller that moves the controls.
#include "pilot/families/wing/control/wing_controller.h"

namespace sortie::pilot::wing {
namespace {

constexpr float kSpeedGain = 0.5F;  // 1/s
constexpr float kAimSideslip = Radians(2.5F);
constexpr float kSnapSideslip = Radians(3);
constexpr float kSnapAlpha = Radians(1);  // Past what is safe.

Vec3 Clamped(const Vec3& stick) { return stick.cwiseMax(-1).cwiseMin(1); }

}  // namespace

// About the path, and not the nose.
float WingController::roll_rate() const {
  return air_.rates[kRoll] * std::cos(air_.alpha) + air_.rates[kYaw] * std::sin(air_.alpha);
}

Vec3 WingController::WantedRates(const Setpoint& setpoint, const Handling& handling,
                                 const Vec3& gravity) const {
  const Path& path = air_.path;
  const float speed_mps = path.speed_mps;
  const float error = std::abs(handling.bank_error);

  // It must be able to stop the roll, and rolls less while the rudder cannot keep up.
  const float roll_accel = loops_[kRoll].gain() * air_.pressure;
  const float slipping = Ramp(std::abs(air_.sideslip - setpoint.sideslip), Radians(5), Radians(14));
  const float roll =
      Sign(handling.bank_error) *
      std::min(
          {std::min(envelope_.bank_gain, setpoint.smooth ? 1.5F * std::sqrt(roll_accel) : kFar) *
               error,
           std::sqrt(1.4F * roll_accel * error),
           std::min(1.3F * envelope_.RollRate(speed_mps), setpoint.max_roll_rate) *
               (1 - 0.7F * slipping)});

  const float alpha_gain = 1 / (setpoint.smooth ? envelope_.smooth_lag_s : envelope_.load_lag_s);
  const float path_rate =
      (kG * air_.load + gravity.dot(path.top)) / speed_mps + air_.sideslip * roll_rate();
  // The path turns faster as the angle grows, and the nose must be ready for that too.
  const float lead = 1 + 0.8F * kG * air_.pressure * lift_.slope() / speed_mps /
                             loops_[kPitch].Bandwidth(delay_s_);
  const auto rate_for = [&](float load) {
    const float most = lift_.next_alpha() + (setpoint.snap != 0 ? kSnapAlpha : 0);
    const float alpha = std::clamp(lift_.AlphaFor(load / air_.pressure), -most / 2, most);
    return path_rate + lead * alpha_gain * (alpha - air_.alpha);
  };
  // The envelope's lift is partly a forecast of the elevator, which need not hold it back.
  const float most_load =
      std::min({setpoint.max_load, envelope_.max_g, air_.pressure * usable_lift()});
  const float load = handling.load < 0.999F * handling.max_load ? handling.load : most_load;
  float pitch = rate_for(setpoint.snap != 0
                             ? std::min({air_.pressure, envelope_.max_g - 0.5F, setpoint.max_load})
                             : load);

  // Rudder into the roll makes the flick.
  float sideslip = setpoint.sideslip - setpoint.snap * kSnapSideslip;
  if (setpoint.sight) {
    const Vec3& direction = setpoint.sight->direction;
    const float above = std::atan2(direction.dot(path.top), direction.dot(path.ahead)) - air_.alpha;
    const float aside = direction.dot(path.right());
    const float aiming = setpoint.sight->spin.dot(path.right()) + 1.2F * alpha_gain * above;
    pitch = std::lerp(
        std::min(std::max(aiming, rate_for(envelope_.MinLoad(speed_mps) / 2)), rate_for(most_load)),
        pitch, Ramp(std::abs(aside), Radians(4), Radians(12)));
    sideslip = std::clamp(-aside, -kAimSideslip, kAimSideslip) *
               (1 - Ramp(std::hypot(above, aside), Radians(5), Radians(10)));
  }

  const float alpha = std::clamp(air_.alpha, -0.5F, 0.5F);
  const float swing = (kG * air_.side_load + gravity.dot(path.right())) / speed_mps +
                      loops_[kYaw].Bandwidth(delay_s_) / 2.5F * (air_.sideslip - sideslip);
  return {roll * std::cos(alpha), pitch,
          air_.rates[kRoll] * std::tan(alpha) + swing / std::cos(alpha)};
}

Vec3 WingController::Steer(const Setpoint& setpoint, const Handling& handling,
                           const Vec3& gravity) const {
  const Vec3 wanted = WantedRates(setpoint, handling, gravity);
  Vec3 stick;
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    stick[axis] =
        loops_[axis].StickFor(wanted[axis], air_.rates[axis], Others(axis, air_), air_, delay_s_);
  }
  // Ailerons that also lift are used gently near the g limit.
  const float spare_g = std::max(
      wing_.max_g() - std::max(handling.load, lift_.LiftAt(air_.alpha) * air_.pressure), 0.2F);
  const float most =
      spare_g / std::max(2 * std::abs(lift_.aileron_lift()) * air_.pressure, spare_g);
  stick[kRoll] = std::clamp(stick[kRoll], -std::max(most, 0.15F), std::max(most, 0.15F));
  if (setpoint.snap != 0) stick[kRoll] = setpoint.snap * std::max(most, 0.15F);
  return stick;
}

// The drill needs no model: stick forward, rudder against the turn, and ailerons centred, since
// they would only stall the lower wing more.
Vec3 WingController::Unstall() const {
  const float way_up = Sign(air_.alpha);
  return {0, -way_up * Ramp(PastStall(), Radians(-10), Radians(2)) - 0.5F * air_.rates[kPitch],
          -3 * air_.rates[kYaw] + 2 * air_.sideslip};
}

// Small nudges, each axis at its own beat, until it is plain what the controls do.
Vec3 WingController::Probe() const {
  constexpr float kLongestS = 6;
  const Vec3 periods_s(0.7F, 0.5F, 0.9F);
  // In rad/s². Those of pitch are felt as load, and more so at speed.
  const Vec3 sizes(0.8F, std::min(0.5F, 50 / air_.path.speed_mps), 0.3F);
  Vec3 nudge = Vec3::Zero();
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    if (loops_[axis].is_known() || flown_s_ > kLongestS) continue;
    nudge[axis] = Sign(std::cos(2 * kPi * flown_s_ / periods_s[axis])) *
                  std::min(sizes[axis] / (loops_[axis].gain() * air_.pressure), 0.3F);
  }
  return nudge;
}

PerAxis WingController::Wired(const Vec3& stick, float throttle) const {
  const Vec3 signs(loops_[kRoll].wiring(), -loops_[kPitch].wiring(), -loops_[kYaw].wiring());
  return Join({throttle, 0, 0}, Clamped(stick).cwiseProduct(signs));
}

Controls WingController::Fly(const Setpoint& wanted, const Scene& scene) {
  const Path& path = air_.path;
  wheels_.Rest();
  Setpoint setpoint = wanted;
  // In a skid the fuselage pushes sideways, which some bank makes up for.
  if (setpoint.sideslip != 0) setpoint.lift -= path.right() * air_.side_load;
  const Handling handling(setpoint, path, roll_rate(), envelope_);
  wanted_load_ = handling.load;
  wanted_speed_mps_ = std::min(setpoint.speed_mps, 0.95F * envelope_.max_speed_mps);
  if (!takes_stick()) {
    // A speed of 0 only means a closed throttle.
    wanted_speed_mps_ = std::max(wanted_speed_mps_, 1.2F * envelope_.stall_mps());
    const float bank =
        setpoint.snap != 0 ? path.bank() + setpoint.snap * 2 : path.bank() + handling.bank_error;
    return {.bank_and_load = BankAndLoad{std::remainder(bank, 2 * kPi), handling.load,
                                         wanted_speed_mps_ + setpoint.speeding_mps2}};
  }

  const float speeding_mps2 =
      kSpeedGain * (wanted_speed_mps_ - path.speed_mps) + setpoint.speeding_mps2;
  float throttle =
      power_.ThrottleFor((speeding_mps2 - scene.gravity.dot(path.ahead)) / kG, air_, envelope_);
  // A propeller's torque would feed a spin.
  if (setpoint.unstall && PastStall() > Radians(5)) throttle = 0;
  const Controls controls{Wired(
      setpoint.unstall ? Unstall() : Steer(setpoint, handling, scene.gravity) + Probe(), throttle)};
  sent_.Add(scene.clock.now_s, controls.stick, 2 * delay_s_ + 0.05F);
  return controls;
}

Controls WingController::Roll(const Rolling& rolling, const Ship& ship, const Scene& scene) {
  constexpr float kAttitudeGain = 2;        // 1/s
  constexpr float kGearGives = Radians(2);  // A bank that the ailerons cannot take out.
  const float unloaded = lift_.AlphaFor(0.55F / air_.pressure);
  const WheelController::Work work =
      wheels_.Drive(rolling, ship, air_, unloaded, delay_s_, scene.clock.dt_s);
  const Quat& attitude = ship.motion.world_from_body;
  const float bank = std::asin(std::clamp((attitude * Vec3::UnitY()).z(), -1.0F, 1.0F));
  const float gives = ship.on_ground ? std::clamp(bank, -kGearGives, kGearGives) : 0;
  const auto stick_for = [&](Axis axis, float error) {
    return loops_[axis].StickFor(std::min({kAttitudeGain, loops_[axis].Bandwidth(delay_s_) / 2.5F,
                                           2 * std::sqrt(loops_[axis].gain() * air_.pressure)}) *
                                     error,
                                 air_.rates[axis], Others(axis, air_), air_, delay_s_);
  };
  const Vec3 stick(
      rolling.run == Rolling::kTaxi
          ? 0
          : stick_for(kRoll, gives - bank) * Ramp(air_.pressure, 0.4F, 0.5F),
      work.pitch
          ? std::max(stick_for(kPitch, *work.pitch - std::asin(Nose(attitude).z())), work.stick)
          : work.stick,
      work.pedal);
  wanted_load_ = 0;
  const Controls controls{.stick = Wired(stick, work.throttle),
                          .systems = {.brake_left = work.brake_left,
                                      .brake_right = work.brake_right,
                                      .tail_wheel_locked = !work.turns_sharply}};
  sent_.Add(scene.clock.now_s, controls.stick, 2 * delay_s_ + 0.05F);
  return controls;
}

Fallback WingController::PlanFallback(float after_s) const {
  const Path& path = air_.path;
  const float speed_mps = path.speed_mps;
  const float diving = Ramp(-path.climb(), 0, Radians(40));
  // The stick that ends a dive is held afterwards too, so a shallow one gets no more than it needs.
  const float load = std::min(std::lerp(1.1F, 0.6F * envelope_.max_g, Square(diving)),
                              0.8F * envelope_.MaxLoad(speed_mps));
  if (!takes_stick()) {
    const float dive_s =
        std::max(-path.climb(), 0.0F) * speed_mps / (kG * std::max(load - 1, 0.1F));
    return {.recover = {.bank_and_load = BankAndLoad{0, load, envelope_.cruise_mps}},
            .recover_s = dive_s + envelope_.RollTime(path.bank(), speed_mps),
            .rest = {.bank_and_load = BankAndLoad{0, 1, envelope_.cruise_mps}}};
  }

  // A stick that is held trims the aircraft for one angle of attack, at which it pulls out.
  const auto trim = [&](float held_load, float roll) {
    AirData steady = air_;
    steady.alpha = lift_.AlphaFor(held_load / air_.pressure);
    steady.sideslip = 0;
    steady.rates = {roll, kG * (held_load - 1) / speed_mps, 0};
    Vec3 stick;
    stick[kPitch] = loops_[kPitch].Trim(steady.rates[kPitch], Others(kPitch, steady), steady);
    // The aileron and the rudder each upset the other's axis, by where they will be and not where
    // they are.
    stick[kRoll] = stick[kYaw] = 0;
    for (const Axis axis : {kRoll, kYaw, kRoll}) {
      Vec3 others = Others(axis, steady);
      others.y() = stick[axis == kRoll ? kYaw : kRoll];
      stick[axis] = loops_[axis].LastingTrim(steady.rates[axis], others, steady);
    }
    return Wired(stick, std::lerp(0.8F, 0.3F, diving));
  };
  const float bank = path.bank() + roll_rate() * (after_s + envelope_.roll_lag_s);
  const float roll = std::min(0.7F * envelope_.RollRate(speed_mps), 2 * std::abs(bank) + 1e-3F);
  return {
      .recover = {trim(std::min(load, std::abs(bank) > kPi / 2 ? 0.5F : 1), -Sign(bank) * roll)},
      .recover_s = std::abs(bank) / roll,
      .rest = {trim(load, 0)}};
}

}  // namespace sortie::pilot::wing
