// The half of the controller that watches the aircraft.
#include "pilot/families/wing/control/wing_controller.h"

namespace sortie::pilot::wing {
namespace {

// A pressure of 1 is that at the sheet's stall speed.
struct WingLearningTuning {
  // The envelope keeps this far inside the g limits. Less lets an overshoot pass them.
  float load_margin_g = 0.1F;
  // A measured load over the limit adds to that at this rate, up to this share of the limit, and is
  // forgotten in this time. More or longer wastes the airframe; less passes the limit again.
  float overshoot_per_s = 3;
  float most_overshoot = 0.2F;
  float overshoot_memory_s = 40;
  // The bank and load loops are this many times slower than their rate loops, and their gains are
  // at most this. Quicker overshoots, and throws the stick about; slower is late in every
  // manoeuvre.
  float bank_separation = 2;
  float load_separation = 2.6F;
  float most_gain_per_s = 3.5F;
  // In smooth flight, the load's lag is at least this over the root of the elevator's acceleration.
  // Less puts a weak elevator on its stops; more is late in the flare.
  float smooth_lag = 0.55F;
  // The filters on the measured forces and on the lift that can be had. Shorter passes noise to the
  // stick and to tactics; longer delays the loops, and the news of damage.
  float force_memory_s = 0.03F;
  float lift_memory_s = 1;
  // The worst that is believed of the lift, the rate of roll (rad/s) and its lag. Worse lets a bad
  // fit rule out every plan; better flatters a crippled aircraft.
  float least_lift = 0.25F;
  float least_roll_rate = 0.1F;
  float most_roll_lag_s = 1.0F;
  // The share of the weight that a typical pull works against, in judging the elevator. More
  // expects too slow a pitch rate, and so overrates it.
  float pull_against_g = 0.5F;

  // The fits take samples only this long after the ground, above this pressure and within this
  // sideslip (rad). Looser fits the gear's forces or a departure; tighter learns less.
  float airborne_s = 0.5F;
  float least_pressure = 0.4F;
  float most_fitted_sideslip = 0.3F;
  // A force beyond this multiple of the g limit, plus this, was a blow. Less discards hard pulls;
  // more fits collisions.
  float blow_g_limits = 2;
  float blow_g = 5;
  // The moments are taken to grow with the angles up to these, in radians. More extrapolates a line
  // far past the stall; less leaves stability to the disturbance observer.
  float linear_sideslip = 0.4F;
  float linear_alpha = 0.6F;
  // On the ground, the angles fade in from this pressure to the slipstream's, which is the least
  // that the controls feel; the slowness is capped to match. Less throws the stick about at a
  // crawl.
  float crawl_pressure = 0.1F;
  float slipstream_pressure = 0.4F;
  float most_ground_slowness = 1.6F;

  // A simple model's assumed lag. Less swings past headings; more pulls up earlier than it must.
  float simple_lag_s = 0.4F;
  // Its throttle is taken to be at a stop when the speed is off by this share. Less fits part
  // throttle as full; more seldom learns.
  float simple_speed_error = 0.1F;
  // Its rate of roll is the best seen within about this time, and at least this at cruise, in
  // rad/s. More of either counts on rolls that it may not have; less makes avoidance timid.
  float simple_roll_memory_s = 120;
  float simple_least_roll_rate = 0.6F;
};
constexpr WingLearningTuning kWingLearning;

// Middling figures for aircraft from a trainer to a jet. The gains are on the high side: too high
// only makes the first second gentle, while too low makes it ring.
const RateLoop::Guess kRollGuess{3, -2.5F, {-3, 0, 0.5F}, {4, 0.6F, 1}, {1, 1, 1}};
const RateLoop::Guess kPitchGuess{1.5F, -1.5F, {-3, 0.8F, 0}, {5, 0.3F, 0.2F}, {1, 0, 0}};
const RateLoop::Guess kYawGuess{0.6F, -0.4F, {2, 0, -0.6F}, {2, 0.2F, 0.3F}, {1, 1, 0}};

}  // namespace

WingController::WingController(const Vehicle& vehicle)
    : wing_(vehicle.sheet.fixed_wing()),
      loops_{RateLoop(kRollGuess), RateLoop(kPitchGuess), RateLoop(kYawGuess)},
      lift_(wing_),
      wheels_(vehicle),
      has_afterburner_(vehicle.sheet.systems().afterburner()) {}

void WingController::ForgetMotion() {
  last_velocity_.reset();
  for (RateLoop& loop : loops_) loop.ForgetMotion();
}

// What turns it about each axis, besides that axis's control and rate.
Vec3 WingController::Others(Axis axis, const AirData& air) const {
  const Vec3& rates = air.rates;
  const float sideslip =
      std::clamp(air.sideslip, -kWingLearning.linear_sideslip, kWingLearning.linear_sideslip);
  if (axis == kRoll) return {sideslip, loops_[kYaw].surface(), rates[kYaw] * air.slowness};
  if (axis == kYaw)
    return {sideslip, loops_[kRoll].surface(), rates[kRoll] * rates[kPitch] / air.pressure};
  return {std::clamp(air.alpha, -kWingLearning.linear_alpha, kWingLearning.linear_alpha),
          rates[kRoll] * rates[kYaw] / air.pressure, 1 / std::max(air.pressure, 1.0F)};
}

float WingController::PastStall() const {
  if (!takes_stick()) return -1;
  return std::max(air_.alpha - lift_.stall_alpha(), -air_.alpha - lift_.stall_alpha());
}

void WingController::Observe(const Ship& ship, const Scene& scene, const Clock& clock,
                             const std::optional<Controls>& applied) {
  const AirData before = std::exchange(air_, AirData(ship, scene.air));
  if (ship.on_ground) {
    on_ground_at_s_ = clock.now_s;
    // At a crawl, the angles are only those of the wind, and the controls bite on the slipstream.
    const float share =
        Ramp(air_.pressure, kWingLearning.crawl_pressure, kWingLearning.slipstream_pressure);
    air_.alpha *= share;
    air_.sideslip *= share;
    air_.pressure = std::max(air_.pressure, kWingLearning.slipstream_pressure);
    air_.slowness = std::min(air_.slowness, kWingLearning.most_ground_slowness);
  }
  if (const float change = std::abs(ship.health - std::exchange(health_, ship.health));
      change > 0) {
    for (RateLoop& loop : loops_) loop.Doubt(change);
    lift_.Doubt(change / 2);
    power_.Doubt(change);
  }
  if (last_velocity_ && clock.dt_s > 0) Learn(before, ship, scene, clock, applied);
  last_velocity_ = ship.motion.velocity;
  air_.push = force_.x();
  air_.side_load = force_.y();
  air_.load = force_.z();
  air_.rolling_load = lift_.RollingLoad(air_, loops_[kPitch].surface());
  air_.resting_sideslip = RestingSideslip();
  delay_s_ = clock.usual_command_age_s + clock.usual_dt_s;
  UpdateEnvelope();

  const float ahead_s = clock.usual_command_age_s;
  const Motion& now = ship.motion;
  const Vec3 velocity = now.velocity + ship.acceleration * ahead_s;
  forecast_ = {{Moved(now.position, (now.velocity + velocity) * (ahead_s / 2)),
                Rotated(now.world_from_body, now.spin_body * ahead_s), velocity, now.spin_body},
               velocity,
               ahead_s};
}

void WingController::Learn(const AirData& before, const Ship& ship, const Scene& scene,
                           const Clock& clock, const std::optional<Controls>& applied) {
  const float dt_s = clock.dt_s;
  AirData mid = air_;
  mid.alpha = (before.alpha + air_.alpha) / 2;
  mid.sideslip = (before.sideslip + air_.sideslip) / 2;
  mid.rates = (before.rates + air_.rates) / 2;
  mid.path.ahead = UnitOr(before.path.ahead + air_.path.ahead, air_.path.ahead);
  mid.path.top = UnitOr(before.path.top + air_.path.top, air_.path.top);
  const Vec3 force = ((ship.motion.velocity - *last_velocity_) / dt_s - scene.gravity) / kG;
  // No wing does this, so it was a blow or a script.
  if (force.norm() > kWingLearning.blow_g_limits * wing_.max_g() + kWingLearning.blow_g ||
      clock.Since(ship.touched_at_s) <= dt_s)
    return;
  mid.push = force.dot(mid.path.ahead);
  mid.side_load = force.dot(mid.path.right());
  mid.load = force.dot(mid.path.top);
  force_ += Follows(dt_s, kWingLearning.force_memory_s) *
            (Vec3(mid.push, mid.side_load, mid.load) - force_);
  const bool is_off_the_ground = clock.Since(on_ground_at_s_) > kWingLearning.airborne_s;
  const bool clean = clock.now_s > clean_at_s_;
  if (is_off_the_ground) flown_s_ += dt_s;
  if (!takes_stick()) return LearnSimpleModel(mid, dt_s);

  const double until_s = clock.now_s - clock.command_age_s;
  const PerAxis stick = applied ? applied->stick : sent_.Mean(until_s - dt_s, until_s);
  const Vec3 turn = Turn(stick).cwiseProduct(Vec3(1, -1, -1));
  const bool usual = is_off_the_ground && PastStall() < 0 &&
                     mid.pressure > kWingLearning.least_pressure &&
                     std::abs(mid.sideslip) < kWingLearning.most_fitted_sideslip;
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    loops_[axis].Learn({turn[axis], mid.rates[axis], (air_.rates[axis] - before.rates[axis]) / dt_s,
                        Others(axis, mid), dt_s, usual, clock.is_background},
                       mid);
  }
  if (is_off_the_ground)
    lift_.Learn(mid, loops_[kPitch].surface(), loops_[kRoll].surface(), clean, dt_s);
  mid.rolling_load = lift_.RollingLoad(mid, loops_[kPitch].surface());
  power_.Learn({std::max(stick[0], 0.0F), is_lit_, usual, clean, dt_s}, mid);
  overshoot_g_ +=
      kWingLearning.overshoot_per_s * std::max(force_.z() - wing_.max_g(), 0.0F) * dt_s -
      overshoot_g_ * dt_s / std::max(kWingLearning.overshoot_memory_s, dt_s);
  overshoot_g_ = std::min(overshoot_g_, kWingLearning.most_overshoot * (wing_.max_g() - 1));
}

// The host works the throttle, which is known only while the speed is far from what was asked for.
void WingController::LearnSimpleModel(const AirData& air, float dt_s) {
  const float speed_error = wanted_speed_mps_ / air.path.speed_mps - 1;
  power_.Learn({.throttle = speed_error > 0 ? 1.0F : 0.0F,
                .afterburner = is_lit_,
                .usual = std::abs(speed_error) > kWingLearning.simple_speed_error,
                .clean = true,
                .dt_s = dt_s},
               air);
  seen_roll_per_mps_ =
      std::max(seen_roll_per_mps_ * (1 - dt_s / kWingLearning.simple_roll_memory_s),
               std::abs(roll_rate()) / std::max(air.path.speed_mps, envelope_.cruise_mps));
}

// Neither the wing nor the elevator gives more.
float WingController::MostAlpha() const {
  const RateLoop& pitch = loops_[kPitch];
  const float wing_alpha = std::min(lift_.max_alpha(), lift_.AlphaFor(lift_.usable_lift()));
  const auto stick_at = [&](float alpha) {
    const float load = lift_.LiftAt(alpha) * air_.pressure;
    // Beyond the g limit, it is the rate at the speed from which this angle reaches that limit.
    const float rate = kG * (load - kWingLearning.pull_against_g) / air_.path.speed_mps *
                       std::sqrt(wing_.max_g() / std::max(load, wing_.max_g()));
    return pitch.Trim(rate, {alpha, 0, Others(kPitch, air_).z()}, air_);
  };
  const float needed = stick_at(wing_alpha);
  if (needed <= 1 || !pitch.is_known()) return wing_alpha;
  const float half = stick_at(wing_alpha / 2);
  return wing_alpha * (0.5F + 0.5F * (half < 1 ? (1 - half) / (needed - half) : 0));
}

void WingController::UpdateEnvelope() {
  const bool is_first = envelope_.max_g == Envelope().max_g;
  const float true_per_indicated = 1 / std::sqrt(air_.density);
  Envelope& envelope = envelope_;
  envelope.sheet_stall_mps = wing_.stall_speed_mps() * true_per_indicated;
  envelope.max_speed_mps = wing_.max_speed_mps() * true_per_indicated;
  envelope.cruise_mps = wing_.cruise_speed_mps() * true_per_indicated;
  envelope.max_g = wing_.max_g() - kWingLearning.load_margin_g - overshoot_g_;
  envelope.min_g = std::min(wing_.min_g() + kWingLearning.load_margin_g, 0.0F);
  power_.Describe(air_, has_afterburner_ && counts_on_afterburner_, envelope);
  envelope.engine_lag_s = power_.lag_s() + delay_s_ + hands_.easing_s(Hands::kThrottle);
  envelope.no_lift_alpha = lift_.AlphaFor(0);
  envelope.alpha_per_lift = 1 / lift_.slope();
  if (takes_stick()) {
    const RateLoop& roll = loops_[kRoll];
    if (PastStall() < 0 && air_.pressure * (1 + lift_.flap_lift()) > 1 && flown_s_ > 0)
      envelope.lift +=
          Follows(delay_s_, kWingLearning.lift_memory_s) *
          (std::clamp(lift_.LiftAt(MostAlpha()), kWingLearning.least_lift, lift_.usable_lift()) -
           envelope.lift);
    envelope.roll_per_mps =
        std::max(
            roll.SteadyRate(air_) * lift_.AileronFor(kAileronRoom * wing_.max_g() / air_.pressure),
            kWingLearning.least_roll_rate) /
        air_.path.speed_mps;
    envelope.most_rolling_lift = (lift_.has_lifting_ailerons() ? lift_.MostAileronLift(1) : 0);
    envelope.rolling_lift_mps = air_.slowness * air_.path.speed_mps *
                                lift_.RollingLift(1 / (roll.SteadyRate(air_) * air_.slowness));
    envelope.roll_lag_s = std::min(1 / (-roll.damping() * air_.slowness * air_.pressure),
                                   kWingLearning.most_roll_lag_s) +
                          roll.lag_s() + stick_travel_s_ / 2;
    envelope.bank_gain = std::min(roll.Bandwidth(delay_s(kRoll)) / kWingLearning.bank_separation,
                                  kWingLearning.most_gain_per_s);
    envelope.load_lag_s =
        std::max(kWingLearning.load_separation / loops_[kPitch].Bandwidth(delay_s(kPitch)),
                 1 / kWingLearning.most_gain_per_s);
  } else {
    envelope.lift = lift_.usable_lift();
    envelope.roll_per_mps =
        std::max(seen_roll_per_mps_, kWingLearning.simple_least_roll_rate / envelope.cruise_mps);
    envelope.roll_lag_s = envelope.load_lag_s = kWingLearning.simple_lag_s + delay_s_;
    envelope.bank_gain = 1 / envelope.roll_lag_s;
  }
  envelope.smooth_lag_s =
      std::max(envelope.load_lag_s,
               kWingLearning.smooth_lag / std::sqrt(loops_[kPitch].gain() * air_.pressure));
  if (is_first) envelope.FindBestSpeeds();
}

void WingController::WriteLearnt(v1::FixedWing& wing) const {
  const float alpha_deg = lift_.max_alpha() / Radians(1);
  if (alpha_deg > wing.max_alpha_deg() - 0.01F) return;
  wing.set_max_alpha_deg(std::max(alpha_deg, 3.0F));
  const float lift = std::clamp(lift_.LiftAt(lift_.stall_alpha()), kWingLearning.least_lift, 1.0F);
  wing.set_stall_speed_mps(
      std::min({wing.stall_speed_mps() / std::sqrt(lift), wing.cruise_speed_mps() / 1.21F,
                wing.max_speed_mps() / 1.51F}));
}

uint8_t WingController::TakeReversedAxes() {
  uint8_t axes = 0;
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    const RateLoop& loop = loops_[axis];
    if (loop.is_known() && std::exchange(told_wiring_[axis], loop.wiring()) != loop.wiring())
      axes |= 1U << static_cast<unsigned>(kFirstTurnAxis + axis);
  }
  return axes;
}

}  // namespace sortie::pilot::wing
