#include "pilot/families/wing/foresight/fighters.h"

namespace sortie::pilot::wing {
namespace {

// These stand for guidance and the controller. Where they differ from what those do, a rollout
// promises what will not be flown.
struct FighterModel {
  float overdemand = 2;
  float climb_gain_per_s = 1;
  float steepest_turn_share = 0.6F;  // Of the lift, that a turn may point downwards.
  float gentle_g = 1.2F;
  float upright_bias = 1.5F;
  float rolling_g = 0.2F;
  float rolling_from = 0.35F;
  float rolling_to = 1.05F;
  float astern_bias = 0.3F;
  float astern_from = 2.4F;
  float close_m = 80;  // Nearer, the turn of the line to the other is eased.
  // It takes the guns' whole lead within the first of these reaches, and its own beyond the second.
  float leading_reaches = 1.5F;
  float pursuing_reaches = 2;
  float most_bank_per_step = 0.65F;
  float roll_lag_share = 0.7F;
  float speed_gain_per_s = 0.5F;
  float most_speed = 0.95F;
  float least_speed = 0.3F;  // Of the stall speed.
  float longest_lead_s = 1.5F;
  // It follows within these cosines of the other's tail and of its own path.
  float tail_cosine = 0.1F;
  float follow_cosine = 0.6F;
  float close_in_s = 6;
  float follow_stall_margin = 1.5F;
  // It pulls out above the ground at this share of its load, and this late.
  float pull_out_load_share = 0.75F;
  float least_pull_out_g = 0.3F;
  float pull_out_delay_s = 1.2F;
};
constexpr FighterModel kFighter;

// Less respect, and it lingers just outside the enemy's aim; more, and it gives away angles to
// dodge shots that would miss.
struct RespectTuning {
  float lift_ratio = 1.02F;
  float lag_share = 0.5F;
  float aim_gain_per_s = 2.8F;
  float keenness = 1.3F;
  float wider_hit_m = 3;
  float standoff_ratio = 1.3F;
};
constexpr RespectTuning kRespect;

WideVec3 Unit(const WideVec3& v) { return v * (1 / Max(v.Norm(), 1e-9F)); }
WideVec3 Shortened(const WideVec3& v, Wide most) { return v * Min(most / Max(v.Norm(), 1e-9F), 1); }
Wide Pressure(Wide speed_mps, const Envelope& envelope) {
  return Square(speed_mps * (1 / envelope.sheet_stall_mps));
}
Wide Thrust(Wide speed_mps, const Envelope& envelope) {
  return Max(envelope.jet + envelope.propeller * envelope.sheet_stall_mps /
                                Max(speed_mps, envelope.sheet_stall_mps),
             1e-3F);
}
Wide Drag(const Fighters& one, Wide load, const Envelope& envelope) {
  const Wide pressure = Max(Pressure(one.speed_mps, envelope), 0.1F);
  return envelope.idle_drag + envelope.form_drag * pressure +
         envelope.lift_drag * Square(load - one.rolling_load) / pressure +
         envelope.rolling_drag * one.rolling_load;
}

}  // namespace

Performance Respected(Performance enemy) {
  Envelope& envelope = enemy.envelope;
  envelope.lift *= kRespect.lift_ratio;
  envelope.roll_lag_s *= kRespect.lag_share;
  envelope.load_lag_s *= kRespect.lag_share;
  enemy.aim_gain_per_s = kRespect.aim_gain_per_s;
  enemy.keenness = kRespect.keenness;
  enemy.wider_hit_m = kRespect.wider_hit_m;
  enemy.standoff_m *= kRespect.standoff_ratio;
  return enemy;
}

Steerings::Steerings(std::span<const Steering> each) {
  for (size_t lane = 0; lane < kWidth; ++lane) {
    const Steering& one = each[std::min(lane, each.size() - 1)];
    ways |= 1U << one.way;
    way[lane] = one.way;
    direction.Set(lane, one.direction);
    cosine[lane] = one.angle;
    tilt_cosine[lane] = one.tilt;
    side[lane] = one.side;
    lead[lane] = one.lead;
    max_load[lane] = one.max_load;
    speed_mps[lane] = std::min(one.speed_mps, 1e6F);
    follows[lane] = one.follows ? -1 : 0;
  }
  const auto resolve = [](Wide& cosine_of, Wide& sine_of) {
    const Wide half = cosine_of / 2;
    const auto [half_cosine, sine_share] = CosineAndSineShare(half * half);
    sine_of = 2 * half_cosine * sine_share * half;
    cosine_of = 2 * half_cosine * half_cosine - 1;
  };
  resolve(cosine, sine);
  resolve(tilt_cosine, tilt_sine);
}

Fighters Fighters::Spread(size_t lane) const {
  return {WideVec3::All(position.At(lane)),
          WideVec3::All(ahead.At(lane)),
          WideVec3::All(top.At(lane)),
          All(speed_mps[lane]),
          All(load[lane]),
          All(rolling_load[lane]),
          All(roll_rate[lane]),
          All(power[lane]),
          All(strain[lane]),
          All(health[lane])};
}

WideVec3 Fighters::Acceleration(float gravity_mps2) const {
  WideVec3 acceleration = top * (load * kG);
  acceleration.z -= gravity_mps2;
  return acceleration;
}

Wide Fighters::RollingLoad(const Envelope& envelope) const {
  if (envelope.most_rolling_lift == 0) return Wide{};
  return Clamp(envelope.rolling_lift_mps * roll_rate / speed_mps, -envelope.most_rolling_lift,
               envelope.most_rolling_lift) *
         Pressure(speed_mps, envelope);
}

WideVec3 Fighters::Nose(const Envelope& envelope) const {
  const Wide alpha = envelope.no_lift_alpha +
                     envelope.alpha_per_lift *
                         Clamp((load - rolling_load) / Pressure(speed_mps, envelope), -1, 1.3F);
  const Wide square = alpha * alpha;
  return ahead * (1 - square / 2) + top * (alpha * (1 - square / 6));
}

Wide Fighters::MostLoad(const Performance& can) const {
  const Envelope& envelope = can.envelope;
  return Min(can.pull_share * Min(envelope.lift * Pressure(speed_mps, envelope), envelope.max_g),
             can.tolerance.MostLoad(strain));
}

View Fighters::See(const Fighters& other, const Performance& can, float gravity_mps2) const {
  const WideVec3 apart = other.position - position;
  const WideVec3 drift = other.velocity() - velocity();
  const Wide range_m = Max(apart.Norm(), 1);
  const Wide per_m = 1 / range_m;
  const WideVec3 line = apart * per_m;
  const WideVec3 against = can.rounds_inherit ? drift : other.velocity();
  const Wide flight_s = range_m / Max(can.round_mps - against.Dot(line), can.round_mps / 4);
  const Wide led_s = Min(flight_s, kFighter.longest_lead_s);
  WideVec3 bend = other.Acceleration(gravity_mps2);
  bend.z += gravity_mps2;
  return {
      line,
      range_m,
      -drift.Dot(line),
      Unit(apart + (against + bend * (led_s / 2)) * led_s),
      line.Cross(drift + other.top * (other.load * kG * led_s)) * Min(per_m, 1 / kFighter.close_m),
      flight_s};
}

Fighters::Demand Fighters::Steer(const Steerings& steerings, const View& view,
                                 const Fighters& other, const Performance& can, float gravity_mps2,
                                 float dt_s) const {
  const Envelope& envelope = can.envelope;
  const Wide pressure = Pressure(speed_mps, envelope);
  const Wide most = Min(MostLoad(can), steerings.max_load);
  const Wide g_per_rate = speed_mps * (1 / kG);
  const WideVec3 right = ahead.Cross(top);
  const WideVec3 support = Across(WideVec3::All(Vec3::UnitZ()), ahead);
  const Wide weight = All(gravity_mps2 / kG);

  WideVec3 lift = (top * 0.5F + right * steerings.side) * (kFighter.overdemand * most);
  Wide pull = most;
  Mask pull_is_set = steerings.way == static_cast<int>(Steering::kRolling);
  const Mask at_other = steerings.way == static_cast<int>(Steering::kAtOther);
  const WideVec3 level_top = UnitOr(support, top);
  if (steerings.Has(Steering::kAtOther) || steerings.Has(Steering::kTowards)) {
    const WideVec3 from = Choose(at_other, Nose(envelope), ahead);
    // Anyone takes the lead to shoot.
    const Wide lead = Max(
        steerings.lead, Ramp(view.flight_s * can.round_mps, kFighter.pursuing_reaches * can.reach_m,
                             kFighter.leading_reaches * can.reach_m));
    const WideVec3 to =
        Choose(at_other, view.line + (view.lead - view.line) * lead, steerings.direction);
    const Wide along = to.Dot(from);
    const WideVec3 aside = to - from * along;
    const Wide angle = Atan2(aside.Norm(), along);
    const WideVec3 side =
        Unit(aside + top * (kFighter.astern_bias * Ramp(angle, kFighter.astern_from, kPi) + 1e-6F));
    const WideVec3 fed =
        view.spin.Cross(ahead) * (at_other ? Ramp(angle, kPi / 2, kPi / 4) : Wide{});
    const WideVec3 turning =
        side * (can.keenness * envelope.HeadingGain(envelope.best_turn_mps) * angle) + fed;
    const Mask points = at_other | (steerings.way == static_cast<int>(Steering::kTowards));
    lift = Choose(points,
                  Shortened(Across(turning, ahead) * g_per_rate, kFighter.overdemand * most) +
                      support * weight,
                  lift);
    // The nose turns with the path, and with the angle of attack, which the load sets.
    const Wide pitch = (side * (can.aim_gain_per_s * angle) + fed).Dot(top) * dt_s;
    const Wide alpha_per_g = envelope.alpha_per_lift / pressure;
    const Wide turn_per_g = dt_s / g_per_rate;
    const Mask aims = at_other & (steerings.tilt_cosine > 0.9999F);
    pull = aims ? (pitch + alpha_per_g * (load - rolling_load) +
                   (top.z * weight - rolling_load) * turn_per_g) /
                      (alpha_per_g + turn_per_g)
                : pull;
    pull_is_set |= aims;
  }
  if (steerings.Has(Steering::kAround)) {
    lift =
        Choose(steerings.way == static_cast<int>(Steering::kAround),
               UnitOr(steerings.direction.Cross(ahead), top) * (kFighter.overdemand * most), lift);
  }
  if (steerings.Has(Steering::kBanked) || steerings.Has(Steering::kTurning)) {
    const WideVec3 level_right = ahead.Cross(level_top);
    const Wide level = support.Dot(level_top);
    const Wide rising =
        kFighter.climb_gain_per_s * (steerings.sine * level - steerings.cosine * ahead.z);
    const Wide upward =
        Min(Max(level * weight + rising * g_per_rate, -kFighter.steepest_turn_share * most), most);
    lift = Choose(steerings.way == static_cast<int>(Steering::kTurning),
                  level_top * upward +
                      level_right * (steerings.side * Sqrt(Max(most * most - upward * upward, 0))),
                  lift);
    lift = Choose(steerings.way == static_cast<int>(Steering::kBanked),
                  (level_top * steerings.cosine + level_right * steerings.sine) *
                      (kFighter.overdemand * most),
                  lift);
  }
  // Out of the plane of an aim, it pulls all that it may.
  lift = Choose(at_other & ~pull_is_set, Unit(lift) * (kFighter.overdemand * most), lift);
  lift = lift * steerings.tilt_cosine + ahead.Cross(lift) * steerings.tilt_sine;

  const Wide full = Min(envelope.lift * pressure, envelope.max_g);
  const Wide sink = Max(-ahead.z, 0);
  const Wide pull_out_m =
      speed_mps * speed_mps * (1 - Sqrt(Max(1 - sink * sink, 0))) /
          (kG * Max(kFighter.pull_out_load_share * full - 1, kFighter.least_pull_out_g)) +
      kFighter.pull_out_delay_s * sink * speed_mps;
  const Mask pulls_up = ((position.z < pull_out_m) & (ahead.z < 0.1F)) |
                        ((speed_mps * (1 + 0.1F * sink) > envelope.max_speed_mps) & (sink > 0));
  lift = Choose(pulls_up, level_top * (kFighter.overdemand * full), lift);
  const Wide limit = pulls_up ? full : most;
  pull = pull_is_set & ~pulls_up ? pull : Shortened(lift, limit).Dot(top);

  const Mask on_tail = steerings.follows & (other.ahead.Dot(view.line) > kFighter.tail_cosine) &
                       (ahead.Dot(view.line) >
                        (view.range_m < can.standoff_m ? Wide{} : All(kFighter.follow_cosine)));
  const Wide following_mps =
      Max(speed_mps - view.closure_mps + (view.range_m - can.standoff_m) / kFighter.close_in_s,
          kFighter.follow_stall_margin * envelope.stall_mps());
  return {lift, Min(pull, limit),
          Min(on_tail ? following_mps : steerings.speed_mps,
              kFighter.most_speed * envelope.max_speed_mps)};
}

Wide Fighters::PowerFor(const Demand& demand, const Envelope& envelope, float gravity_mps2) const {
  const Wide push =
      (kFighter.speed_gain_per_s * (demand.speed_mps - speed_mps) + gravity_mps2 * ahead.z) *
      (1 / kG);
  return Clamp((push + Drag(*this, load, envelope)) / Thrust(speed_mps, envelope), 0, 1);
}

void Fighters::Fly(const Demand& demand, const Performance& can, float gravity_mps2, float dt_s) {
  const Envelope& envelope = can.envelope;
  const auto follows = [dt_s](float lag_s) { return std::min(dt_s / (lag_s + dt_s / 2), 1.0F); };
  const WideVec3 right = ahead.Cross(top);
  const Wide aside = demand.lift.Dot(right);
  const Wide off_bank =
      Atan2(Abs(aside), demand.lift.Dot(top) +
                            kFighter.upright_bias * Max(kFighter.gentle_g - demand.lift.Norm(), 0));
  const Wide wanted_rate =
      Min(off_bank * std::min(envelope.bank_gain, kFighter.most_bank_per_step / dt_s),
          Min(envelope.roll_per_mps * speed_mps, kEnvelope.max_roll_rate));
  const Wide rate_before = roll_rate;
  roll_rate += ((aside < 0 ? -wanted_rate : wanted_rate) - roll_rate) *
               follows(kFighter.roll_lag_share * envelope.roll_lag_s);

  const Wide pressure = Pressure(speed_mps, envelope);
  const Wide pushed = Max(-kEnvelope.negative_lift * pressure, envelope.min_g);
  const Wide least = pushed + (kFighter.rolling_g - pushed) *
                                  Ramp(off_bank, kFighter.rolling_from, kFighter.rolling_to);
  const Wide full = Min(envelope.lift * pressure, envelope.max_g);
  const Wide load_before = load;
  load -= rolling_load;
  rolling_load = RollingLoad(envelope);
  // Only a large change is held back by the lag: an aim has allowed for it.
  const float share = follows(envelope.load_lag_s);
  load = Min(Max(demand.load, load + (least - load) * share), load + (full - load) * share);
  load = Min(Min(load, full) + rolling_load, All(envelope.max_g));
  const Wide mean_load = (load + load_before) / 2;
  strain = can.tolerance.StrainAfter(strain, mean_load, dt_s);
  power += (PowerFor(demand, envelope, gravity_mps2) - power) * follows(envelope.engine_lag_s);

  const Wide roll = (roll_rate + rate_before) * (dt_s / 2);
  const WideVec3 rolled = top * (1 - roll * roll / 2) + right * (roll * (1 - roll * roll / 6));
  const WideVec3 before = velocity();
  WideVec3 across = (top + rolled) * (mean_load * (kG / 2)) + ahead * (gravity_mps2 * ahead.z);
  across.z -= gravity_mps2;
  const WideVec3 turned = Unit(before + across * dt_s);
  speed_mps = Max(speed_mps + dt_s * (kG * (power * Thrust(speed_mps, envelope) -
                                            Drag(*this, mean_load, envelope)) -
                                      gravity_mps2 * (ahead.z + turned.z) / 2),
                  kFighter.least_speed * envelope.sheet_stall_mps);
  ahead = turned;
  top = Unit(Across(rolled, ahead));
  position = position + (before + velocity()) * (dt_s / 2);
}

}  // namespace sortie::pilot::wing
