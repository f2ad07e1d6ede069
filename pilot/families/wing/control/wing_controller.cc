// The half of the controller that moves the controls.
#include "pilot/families/wing/control/wing_controller.h"

namespace sortie::pilot::wing {
namespace {

// Stick and throttle are in shares of their travel.
struct WingControllerTuning {
  // The share of full aileron's acceleration that stopping a roll counts on, doubled. More
  // overshoots the bank; less eases off early.
  float roll_braking = 1.4F;
  // It asks for up to this multiple of the learnt rate of roll. Under 1 never uses full aileron;
  // more holds it on the stop for longer.
  float roll_rate_reach = 1.3F;
  // As the sideslip's error grows between these, it gives up this share of that. Less or later
  // rolls into a departure; more or sooner makes a weak rudder slow every roll.
  float slipping_from = Radians(5);
  float slipping_to = Radians(14);
  float slipping_roll_cut = 0.7F;
  // In smooth flight, the bank gain is at most this times the root of the ailerons' acceleration.
  // More puts weak ailerons on their stops; less is slow to level the wings.
  float smooth_bank_gain = 1.5F;
  float most_smooth_bank_gain_per_s = 1.5F;
  // It then takes this long to build up its greatest rate of roll, and to change its load by 1 g.
  // Less jerks the controls; more swings past the bank, and is late in the flare.
  float smooth_roll_s = 0.7F;
  float smooth_load_s = 0.8F;
  // And its ailerons may add or take away this much lift. More is a jolt in every roll.
  float smooth_spare_g = 1;
  // Ailerons that lift are kept within the room under the g limit, but always have this much room
  // and stick. More passes the limit; less cannot roll in a pull.
  float least_spare_g = 0.5F;
  float least_aileron = 0.07F;
  // While they are felt to leave some of that room, it goes on adding stick, with this time
  // constant. Shorter passes the limit; longer is slow to roll where a flight computer takes most
  // of it back.
  float held_aileron_s = 0.3F;
  // It eases the pull by at most this share of the limit beyond what they are felt to add. More
  // mushes into the ground while it levels its wings; less is slow to start a roll.
  float room_lead = 0.25F;
  // They lead the roll by at most this much stick. More jolts the load, and puts a flight
  // computer's surfaces on their stops, which spoils the fit; less is slow to roll.
  float aileron_lead = 0.35F;
  // The share of the stick that would hold the present roll which that is added to.
  float aileron_follow = 0.9F;

  // The share that it leads by of the path's quickening turn as the angle of attack grows. More
  // overshoots the load; less creeps up to it.
  float path_lead = 0.8F;
  // However far the flaps have shifted the lift, it may push to this share of the sheet's. Less
  // leaves it no way to stop a climb.
  float least_push_lift = 0.1F;
  // A load within this share of the envelope's is a call for all that there is. Less jumps to the
  // limit.
  float full_pull = 0.999F;
  // A loop around a rate loop is this many times slower than it. Less rings; more leaves sideslip,
  // and errors of attitude on the runway.
  float loop_separation = 2.5F;
  // A slip that is meant is given up by this rate of roll, in rad/s, since a roll adds its own.
  // More slips too far; less cannot hold one.
  float slipless_roll_rate = 0.7F;
  // Rather than stand on a rudder that does little, it puts up with this sideslip times the square
  // of the rudder's mean over this time, and at most this. More flies crooked; less holds a rudder
  // on its stop against a yaw damper.
  float rudder_droop = Radians(14);
  float mean_rudder_s = 1;
  float most_droop = Radians(4);
  // In hard flying, as the mean size of the rudder over this time grows between these, it gives up
  // this share of the travel. Later or less kicks a yaw damper from stop to stop; the reverse
  // slips.
  float busy_rudder_s = 4;
  float busy_from = 0.45F;
  float busy_to = 0.65F;
  float busy_cut = 0.5F;
  // The angle of attack up to which yaw is matched to roll, in radians. More asks for rates of yaw
  // that no rudder gives; less slips in rolls at high angles.
  float most_coordinated_alpha = 0.5F;
  // The acceleration for each m/s of error: at most, in smooth flight, and times the engine's lag.
  // More makes the throttle hunt; less lets the speed drift.
  float speed_gain_per_s = 0.5F;
  float smooth_speed_gain_per_s = 0.2F;
  float speed_gain_lags = 0.4F;
  // Otherwise it moves the throttle this many times as far as it need, to hurry the engine. More
  // slams it between its stops.
  float throttle_haste = 2;
  // The throttle is set for a climb up to this far from the present one. More gains speed while the
  // nose is still coming up; less follows every bob of the path.
  float climb_lead = Radians(3);
  // The afterburner is lit when this share of it is wanted, goes out when none is, and is left for
  // this long either way. Less of either flickers; more lets the speed swing.
  float lighting_share = 0.3F;
  float afterburner_dwell_s = 2;
  // It asks for at most this share of the greatest speed, and of a simple model at least this
  // multiple of the stall speed. Nearer to 1 leaves no room to overshoot.
  float most_speed = 0.95F;
  float least_simple_speed = 1.2F;

  // Fine aim closes its error this many times as fast as the load's. More bobs about the target;
  // less trails it.
  float aim_gain = 1.2F;
  // The elevator gives up aiming as the target moves aside between these. Wider holds back the pull
  // that a turn needs; narrower loses the aim at every drift.
  float aim_aside_from = Radians(4);
  float aim_aside_to = Radians(12);
  // The rudder aims by up to this, and gives up between these errors. More skids and rolls the
  // aircraft; less leaves small errors to the slower bank.
  float aim_sideslip = Radians(2.5F);
  float aim_rudder_from = Radians(5);
  float aim_rudder_to = Radians(10);

  // A snap roll's sideslip, its angle of attack past what is safe, and its margin under the g
  // limit. Larger angles risk a spin, and a smaller margin the airframe; the reverse only rolls.
  float snap_sideslip = Radians(3);
  float snap_alpha = Radians(1);
  float snap_margin_g = 0.5F;
  // A simple model snaps by chasing a bank this many radians ahead. Near π, it may roll the other
  // way.
  float simple_snap_bank = 2;
  // In a recovery, the stick goes forward between these angles past the stall. Lower dives further
  // than it must; higher lets go while the wing is still stalled.
  float unstall_from = Radians(-10);
  float unstall_to = Radians(2);
  // And the stick and rudder oppose each rad/s of pitch and yaw, and each radian of sideslip, by
  // these. More oscillates when commands are late; less lets a spin go on.
  float unstall_pitch_damping_s = 0.5F;
  float unstall_yaw_damping_s = 3;
  float unstall_sideslip_gain = 2;
  // The throttle is closed this far past the stall. Sooner loses height; later lets torque feed a
  // spin.
  float idle_past_stall = Radians(5);

  // Commands are remembered for this many delays, and this much more. Less forgets one that is
  // still on its way; more blurs them together.
  float history_delays = 2;
  float history_spare_s = 0.05F;

  // On the runway, the gain on attitude, and its cap as a multiple of the root of the control's
  // acceleration. More rocks on the gear; less lets a wing or the nose drop.
  float attitude_gain_per_s = 2;
  float weak_attitude_gain = 2;
  // A bank that the ailerons cannot take out of the gear. Less fights the springs; more lets a wing
  // lift.
  float gear_bank = Radians(2);
  // The ailerons come in between these pressures. Lower throws them about to no effect.
  float ailerons_from = 0.4F;
  float ailerons_to = 0.5F;
  // What the wing carries in a roll-out with the tail up. More skips off again; less lowers the
  // nose.
  float roll_out_g = 0.55F;
};
constexpr WingControllerTuning kWingController;

Vec3 Clamped(const Vec3& stick) { return stick.cwiseMax(-1).cwiseMin(1); }

Hands::Positions PositionsOf(const Vec3& stick, float throttle) {
  const Vec3 within = Clamped(stick);
  return {within.x(), within.y(), within.z(), throttle};
}

}  // namespace

// About the path, and not the nose.
float WingController::roll_rate() const {
  return air_.rates[kRoll] * std::cos(air_.alpha) + air_.rates[kYaw] * std::sin(air_.alpha);
}

float WingController::RestingSideslip() const {
  return std::clamp(kWingController.rudder_droop * mean_rudder_ * std::abs(mean_rudder_),
                    -kWingController.most_droop, kWingController.most_droop);
}

// It must be able to stop the roll, and rolls less while the rudder cannot keep up.
float WingController::RollFor(const Setpoint& setpoint, const Handling& handling) const {
  const float error = std::abs(handling.bank_error);
  const float roll_accel = loops_[kRoll].gain() * air_.pressure;
  const float slipping = Ramp(std::abs(air_.sideslip - setpoint.sideslip),
                              kWingController.slipping_from, kWingController.slipping_to);
  const float bank_gain =
      std::min(envelope_.bank_gain,
               setpoint.smooth ? std::min(kWingController.smooth_bank_gain * std::sqrt(roll_accel),
                                          kWingController.most_smooth_bank_gain_per_s)
                               : kFar);
  const float proportional = bank_gain * error;
  const float stoppable = std::sqrt(kWingController.roll_braking * roll_accel * error);
  const float fastest =
      std::min(kWingController.roll_rate_reach * envelope_.RollRate(air_.path.speed_mps),
               setpoint.max_roll_rate) *
      (1 - kWingController.slipping_roll_cut * slipping);
  return Sign(handling.bank_error) * std::min({proportional, stoppable, fastest});
}

Vec3 WingController::WantedRates(const Setpoint& setpoint, const Handling& handling,
                                 const Vec3& gravity) const {
  const Path& path = air_.path;
  const float speed_mps = path.speed_mps;
  const float alpha_gain = 1 / (setpoint.smooth ? envelope_.smooth_lag_s : envelope_.load_lag_s);
  const float path_rate =
      (kG * air_.load + gravity.dot(path.top)) / speed_mps + air_.sideslip * roll_rate();
  // The path turns faster as the angle grows, and the nose must be ready for that too.
  const float lead = 1 + kWingController.path_lead * kG * air_.pressure * lift_.slope() /
                             speed_mps / loops_[kPitch].Bandwidth(delay_s(kPitch));
  const auto rate_for = [&](float load) {
    const float most = lift_.next_alpha() + (setpoint.snap != 0 ? kWingController.snap_alpha : 0);
    const float alpha =
        std::clamp(lift_.AlphaFor(load / air_.pressure),
                   std::min(-most / 2, lift_.AlphaFor(-kWingController.least_push_lift)), most);
    return path_rate + lead * alpha_gain * (alpha - air_.alpha);
  };
  // The envelope's lift is partly a forecast of the elevator, which need not hold it back.
  const float most_load =
      std::min({setpoint.max_load, envelope_.max_g, air_.pressure * lift_.usable_lift()});
  const float load =
      handling.load < kWingController.full_pull * handling.max_load ? handling.load : most_load;
  float pitch = rate_for(
      setpoint.snap != 0 ? std::min({air_.pressure, envelope_.max_g - kWingController.snap_margin_g,
                                     setpoint.max_load})
                         : load);

  // Rudder into the roll makes the snap.
  float sideslip =
      setpoint.sideslip * Ramp(std::abs(wanted_roll_rate_), kWingController.slipless_roll_rate,
                               kWingController.slipless_roll_rate / 3) -
      setpoint.snap * kWingController.snap_sideslip;
  if (sideslip == 0) sideslip = air_.resting_sideslip;
  float swing = (kG * air_.side_load + gravity.dot(path.right())) / speed_mps;
  if (setpoint.sight) {
    const Vec3& direction = setpoint.sight->direction;
    const float above = std::atan2(direction.dot(path.top), direction.dot(path.ahead)) - air_.alpha;
    const float aside = direction.dot(path.right()) + air_.resting_sideslip;
    const float aiming =
        setpoint.sight->spin.dot(path.right()) + kWingController.aim_gain * alpha_gain * above;
    pitch = std::lerp(
        std::min(std::max(aiming, rate_for(envelope_.MinLoad(speed_mps) / 2)), rate_for(most_load)),
        pitch, Ramp(std::abs(aside), kWingController.aim_aside_from, kWingController.aim_aside_to));
    const float aimed = 1 - Ramp(std::hypot(above, aside), kWingController.aim_rudder_from,
                                 kWingController.aim_rudder_to);
    const float most = kWingController.aim_sideslip;
    sideslip += aimed * std::clamp(-aside, -most, most);
    swing = std::lerp(swing, -setpoint.sight->spin.dot(path.top),
                      aimed * Ramp(std::abs(aside), most, most / 2));
  }

  const float alpha = std::clamp(air_.alpha, -kWingController.most_coordinated_alpha,
                                 kWingController.most_coordinated_alpha);
  const float yaw = swing + loops_[kYaw].Bandwidth(delay_s(kYaw)) /
                                kWingController.loop_separation * (air_.sideslip - sideslip);
  return {wanted_roll_rate_ * std::cos(alpha), pitch,
          air_.rates[kRoll] * std::tan(alpha) + yaw / std::cos(alpha)};
}

Vec3 WingController::Steer(const Setpoint& setpoint, const Handling& handling,
                           const Vec3& gravity) const {
  const Vec3 wanted = WantedRates(setpoint, handling, gravity);
  Vec3 stick;
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    stick[axis] = loops_[axis].StickFor(wanted[axis], air_.rates[axis], Others(axis, air_), air_,
                                        delay_s(axis));
  }
  // Ailerons that also lift are used gently near the g limit.
  const float spare_g = std::clamp(
      wing_.max_g() - std::max(handling.load, lift_.LiftAt(air_.alpha) * air_.pressure),
      kWingController.least_spare_g, setpoint.smooth ? kWingController.smooth_spare_g : kFar);
  const float side = Sign(setpoint.snap != 0 ? setpoint.snap : stick[kRoll]);
  float most = side * lift_.aileron_lift() > 0 || setpoint.smooth
                   ? lift_.AileronFor(spare_g / air_.pressure)
                   : 1;
  if (lift_.has_lifting_ailerons()) {
    if (!setpoint.smooth) {
      const float unused_g = std::max(spare_g - air_.rolling_load, 0.0F);
      most = std::max(most, side * held_aileron_ * spare_g / std::max(air_.rolling_load, spare_g) +
                                lift_.AileronFor(unused_g / air_.pressure));
    }
    const float rolling = side * roll_rate() / loops_[kRoll].SteadyRate(air_);
    most = std::min(most, kWingController.aileron_lead +
                              kWingController.aileron_follow * std::max(rolling, 0.0F));
  }
  stick[kRoll] = side * std::min(setpoint.snap != 0 ? 1 : std::abs(stick[kRoll]),
                                 std::max(most, kWingController.least_aileron));
  if (!setpoint.smooth && setpoint.sideslip == 0 && setpoint.snap == 0) {
    const float travel =
        1 - kWingController.busy_cut *
                Ramp(busy_rudder_, kWingController.busy_from, kWingController.busy_to);
    stick[kYaw] = std::clamp(stick[kYaw], -travel, travel);
  }
  return stick;
}

// Spin recovery needs no model: stick forward, rudder against the turn, and ailerons centred, since
// they would only stall the lower wing more.
Vec3 WingController::Unstall() const {
  const float way_up = Sign(air_.alpha);
  return {0,
          -way_up * Ramp(PastStall(), kWingController.unstall_from, kWingController.unstall_to) -
              kWingController.unstall_pitch_damping_s * air_.rates[kPitch],
          -kWingController.unstall_yaw_damping_s * air_.rates[kYaw] +
              kWingController.unstall_sideslip_gain * air_.sideslip};
}

PerAxis WingController::Wired(const Vec3& stick, float throttle) const {
  const Vec3 signs(loops_[kRoll].wiring(), -loops_[kPitch].wiring(), -loops_[kYaw].wiring());
  return Join({throttle, 0, 0}, Clamped(stick).cwiseProduct(signs));
}

// Sets the afterburner too.
float WingController::WorkThrottle(const Setpoint& setpoint, const Scene& scene,
                                   const Clock& clock) {
  const Path& path = air_.path;
  const float haste = setpoint.smooth ? 1 : kWingController.throttle_haste;
  const float gain = std::min(
      setpoint.smooth ? kWingController.smooth_speed_gain_per_s : kWingController.speed_gain_per_s,
      haste * kWingController.speed_gain_lags / envelope_.engine_lag_s);
  const float lead = setpoint.climb
                         ? std::clamp(*setpoint.climb - path.climb(), -kWingController.climb_lead,
                                      kWingController.climb_lead)
                         : 0;
  const float push_mps2 = gain * (wanted_speed_mps_ - path.speed_mps) + setpoint.speeding_mps2 -
                          scene.gravity.dot(path.ahead + path.level_top() * lead);
  // A propeller's torque would feed a spin.
  const float throttle =
      setpoint.unstall && PastStall() > kWingController.idle_past_stall
          ? 0
          : power_.ThrottleFor(push_mps2 / kG, setpoint.smooth ? wanted_load_ : air_.load, haste,
                               air_);
  const bool lights = has_afterburner_ && setpoint.afterburner &&
                      throttle > (is_lit_ ? 1 : 1 + kWingController.lighting_share);
  if (lights != is_lit_ &&
      (throttle == 0 || clock.Since(switched_at_s_) > kWingController.afterburner_dwell_s)) {
    is_lit_ = lights;
    switched_at_s_ = clock.now_s;
  }
  return is_lit_ ? 1 : std::min(throttle, 1.0F);
}

Controls WingController::Fly(const Setpoint& wanted, const Scene& scene, const Clock& clock) {
  const Path& path = air_.path;
  wheels_.Rest();
  Setpoint setpoint = wanted;
  // In a skid the fuselage pushes sideways, which some bank makes up for.
  if (setpoint.sideslip != 0) setpoint.lift -= path.right() * air_.side_load;
  Handling handling(setpoint, path, roll_rate(), envelope_);
  const float dt_s = clock.dt_s;
  float roll = RollFor(setpoint, handling);
  if (setpoint.smooth && flown_s_ > 0) {
    // It eases into a roll or a pull, but may always stop one.
    const float step = setpoint.max_roll_rate * dt_s / kWingController.smooth_roll_s;
    roll = std::clamp(roll, std::min(wanted_roll_rate_, 0.0F) - step,
                      std::max(wanted_roll_rate_, 0.0F) + step);
    handling.load = std::clamp(
        handling.load,
        std::min({wanted_load_, air_.load, 1.0F}) - dt_s / kWingController.smooth_load_s,
        std::max({wanted_load_, air_.load, 1.0F}) + dt_s / kWingController.smooth_load_s);
  }
  if (!setpoint.smooth && takes_stick() && roll * lift_.aileron_lift() > 0) {
    // It eases the pull, to give ailerons that lift their room under the g limit.
    const float room_g = std::min(
        lift_.MostAileronLift(std::min(std::abs(roll) / loops_[kRoll].SteadyRate(air_), 1.0F)) *
            air_.pressure,
        std::max(air_.rolling_load, 0.0F) + kWingController.room_lead * wing_.max_g());
    if (room_g > kWingController.least_spare_g) {
      setpoint.max_load = std::min(setpoint.max_load,
                                   wing_.max_g() - std::min(room_g, kAileronRoom * wing_.max_g()));
      handling.load = std::min(handling.load, setpoint.max_load);
    }
  }
  stick_travel_s_ = setpoint.stick_travel_s;
  wanted_roll_rate_ = roll;
  wanted_load_ = handling.load;
  wanted_speed_mps_ =
      std::min(setpoint.speed_mps, kWingController.most_speed * envelope_.max_speed_mps);
  if (!takes_stick()) {
    // A speed of 0 only means a closed throttle.
    wanted_speed_mps_ =
        std::max(wanted_speed_mps_, kWingController.least_simple_speed * envelope_.stall_mps());
    const float bank = setpoint.snap != 0
                           ? path.bank() + setpoint.snap * kWingController.simple_snap_bank
                           : path.bank() + handling.bank_error;
    WorkThrottle(setpoint, scene, clock);
    return {.boost = is_lit_,
            .bank_and_load = BankAndLoad{std::remainder(bank, 2 * kPi), handling.load,
                                         wanted_speed_mps_ + setpoint.speeding_mps2}};
  }

  Vec3 stick = setpoint.unstall ? Unstall() : Steer(setpoint, handling, scene.gravity);
  for (const Axis axis : {kRoll, kPitch, kYaw}) {
    if (!setpoint.unstall) stick[axis] += probes_[axis].Nudge(axis, loops_[axis], air_, flown_s_);
  }
  const Hands::Positions moved = hands_.Move(
      PositionsOf(stick, WorkThrottle(setpoint, scene, clock)),
      {setpoint.stick_travel_s, setpoint.smooth, std::ranges::any_of(probes_, &Probe::is_on)},
      dt_s);
  mean_rudder_ += Follows(dt_s, kWingController.mean_rudder_s) * (moved[kYaw] - mean_rudder_);
  held_aileron_ += Follows(dt_s, kWingController.held_aileron_s) * (moved[kRoll] - held_aileron_);
  busy_rudder_ +=
      Follows(dt_s, kWingController.busy_rudder_s) * (std::abs(moved[kYaw]) - busy_rudder_);
  const Controls controls{.stick = Wired(moved.head<3>(), is_lit_ ? 1 : moved[Hands::kThrottle]),
                          .boost = is_lit_};
  sent_.Add(clock.now_s, controls.stick,
            kWingController.history_delays * delay_s_ + kWingController.history_spare_s);
  return controls;
}

Controls WingController::Roll(const Rolling& rolling, const Ship& ship, const Clock& clock) {
  const float unloaded = lift_.AlphaFor(kWingController.roll_out_g / air_.pressure);
  const WheelController::Work work =
      wheels_.Drive(rolling, ship, air_, unloaded, delay_s_, clock.dt_s);
  const Quat& attitude = ship.motion.world_from_body;
  const float bank = std::asin(std::clamp((attitude * Vec3::UnitY()).z(), -1.0F, 1.0F));
  const float gives =
      ship.on_ground ? std::clamp(bank, -kWingController.gear_bank, kWingController.gear_bank) : 0;
  const auto stick_for = [&](Axis axis, float error) {
    return loops_[axis].StickFor(
        std::min(
            {kWingController.attitude_gain_per_s,
             loops_[axis].Bandwidth(delay_s(axis)) / kWingController.loop_separation,
             kWingController.weak_attitude_gain * std::sqrt(loops_[axis].gain() * air_.pressure)}) *
            error,
        air_.rates[axis], Others(axis, air_), air_, delay_s(axis));
  };
  Vec3 stick(
      rolling.run == Rolling::kTaxi
          ? 0
          : stick_for(kRoll, gives - bank) *
                Ramp(air_.pressure, kWingController.ailerons_from, kWingController.ailerons_to),
      work.pitch
          ? std::max(stick_for(kPitch, *work.pitch - std::asin(Nose(attitude).z())), work.stick)
          : work.stick,
      work.pedal);
  if (stick[kPitch] > 0) stick[kPitch] *= work.pull;
  wanted_load_ = wanted_roll_rate_ = 0;
  is_lit_ = has_afterburner_ && rolling.afterburner && work.throttle == 1;
  hands_.Put(PositionsOf(stick, work.throttle));
  const Controls controls{.stick = Wired(stick, work.throttle),
                          .boost = is_lit_,
                          .systems = {.brake_left = work.brake_left,
                                      .brake_right = work.brake_right,
                                      .tail_wheel_locked = !work.turns_sharply}};
  sent_.Add(clock.now_s, controls.stick,
            kWingController.history_delays * delay_s_ + kWingController.history_spare_s);
  return controls;
}

}  // namespace sortie::pilot::wing
