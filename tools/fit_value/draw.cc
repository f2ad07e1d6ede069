#include "tools/fit_value/draw.h"

namespace sortie::pilot::wing {
namespace {

float Spread(Random& random, float low, float high) {
  return low * std::pow(high / low, random.Uniform(0, 1));
}

Performance DrawAircraft(Random& random) {
  Performance can;
  Envelope& envelope = can.envelope;
  // Some are as light simulators have them: jets that turn like kites.
  const float kind = random.Uniform(0, 1);
  const bool is_jet = kind < 0.7F;
  const bool is_light = kind < 0.33F;
  envelope.sheet_stall_mps = is_light ? Spread(random, 28, 50)
                             : is_jet ? Spread(random, 58, 100)
                                      : Spread(random, 38, 66);
  envelope.lift = is_jet ? random.Uniform(0.6F, 1.05F) : random.Uniform(0.8F, 1.12F);
  envelope.max_g = random.Chance(0.06F) ? random.Uniform(3.5F, 14)
                   : is_light           ? random.Uniform(8.5F, 12)
                   : is_jet             ? random.Uniform(7, 9.5F)
                                        : random.Uniform(5.5F, 8);
  envelope.min_g = -random.Uniform(1, 3);
  envelope.alpha_per_lift = is_jet ? random.Uniform(0.22F, 0.42F) : random.Uniform(0.16F, 0.36F);
  envelope.no_lift_alpha = random.Uniform(is_jet && !is_light ? -0.09F : -0.04F, 0.01F);
  envelope.jet = is_jet ? random.Uniform(is_light ? 0.6F : 0.3F, 1.5F) : random.Uniform(0, 0.35F);
  envelope.propeller = random.Uniform(is_jet ? 0 : 0.12F, 0.4F);
  envelope.idle_drag = random.Uniform(0, 0.02F);
  envelope.form_drag = is_light ? Spread(random, 0.004F, 0.014F)
                       : is_jet ? Spread(random, 0.01F, 0.04F)
                                : Spread(random, 0.01F, 0.02F + 0.1F * envelope.jet);
  envelope.lift_drag =
      is_jet ? Spread(random, 0.08F, is_light ? 0.18F : 0.25F) : Spread(random, 0.035F, 0.13F);
  if (is_jet && !is_light && random.Chance(0.35F)) {
    envelope.rolling_lift_mps =
        Sign(random.Uniform(-1, 1)) * random.Uniform(0.2F, 0.9F) * envelope.sheet_stall_mps;
    envelope.most_rolling_lift = random.Uniform(0.2F, 0.6F);
    envelope.rolling_drag = random.Uniform(0, 0.3F);
  }
  envelope.max_speed_mps = std::min(
      envelope.corner_mps() * (is_light ? Spread(random, 2, 4.5F) : Spread(random, 1.3F, 2)),
      500.0F);
  envelope.engine_lag_s = random.Uniform(0.3F, is_jet ? 1.8F : 1);
  envelope.roll_per_mps =
      (is_light ? random.Uniform(3, 6) : random.Uniform(1.1F, 3)) / envelope.corner_mps();
  envelope.roll_lag_s = random.Uniform(0.22F, 0.7F);
  envelope.bank_gain = random.Uniform(2, 3.5F);
  envelope.load_lag_s = random.Uniform(0.28F, is_light ? 0.5F : 0.65F);
  envelope.FindBestSpeeds();
  can.round_mps = is_light ? Spread(random, 900, 1800) : Spread(random, 750, 1050);
  can.rounds_inherit = !is_light || random.Chance(0.4F);
  can.reach_m = std::min(can.round_mps / 2, random.Uniform(500, 900));
  can.standoff_m = 0.3F * can.reach_m;
  can.dodge_s = random.Uniform(1.1F, 1.6F);
  can.kills_per_s = Engagements::kKillsPerS;
  return can;
}

// An aircraft's turns widen as it climbs, so the kinds overlap.
Performance DrawAircraft(Turns turns, Random& random) {
  for (;;) {
    const Performance can = DrawAircraft(random);
    Performance blurred = can;
    blurred.reach_m *= Spread(random, 0.85F, 1.18F);
    if (TurnsOf(blurred) == turns) return can;
  }
}

Vec3 AnyWay(Random& random, float steepness) {
  const float heading = random.Uniform(-kPi, kPi);
  return Vec3(std::cos(heading), std::sin(heading), steepness * random.Uniform(-1, 1)).normalized();
}

Fighters Flying(const Vec3& position, const Vec3& ahead, float speed_mps, float strain,
                Random& random) {
  const Vec3 level = UnitOr(Across(Vec3::UnitZ(), ahead), Vec3::UnitX());
  return {.position = WideVec3::All(position),
          .ahead = WideVec3::All(ahead),
          .top = WideVec3::All(Rotation(ahead * random.Uniform(-1.5F, 1.5F)) * level),
          .speed_mps = All(speed_mps),
          .load = All(1),
          .power = All(random.Uniform(0.5F, 1)),
          .strain = All(strain),
          .health = All(random.Chance(0.75F) ? 1 : random.Uniform(0.1F, 1))};
}

}  // namespace

Matchup DrawMatchup(Turns turns, Random& random) {
  Matchup matchup{.own = DrawAircraft(turns, random)};
  matchup.enemy = Respected(matchup.own);
  matchup.enemy.dodge_s = Performance().dodge_s;
  if (random.Chance(0.2F)) {
    matchup.enemy.envelope.sheet_stall_mps *= Spread(random, 0.8F, 1.25F);
    matchup.enemy.envelope.max_g *= Spread(random, 0.7F, 1.3F);
  }
  if (random.Chance(0.2F)) matchup.enemy.reach_m *= random.Uniform(1, 1.7F);
  if (random.Chance(0.2F)) matchup.own.pull_share = random.Uniform(0.8F, 1);
  matchup.own.tolerance = {.sustained_g = random.Chance(0.1F) ? 100 : random.Uniform(4.8F, 6.3F),
                           .reserve_gs = random.Uniform(60, 150)};
  return matchup;
}

Matchup DrawTruth(Matchup believed, Random& random) {
  for (Performance* can : {&believed.own, &believed.enemy}) {
    Envelope& envelope = can->envelope;
    can->kills_per_s *= random.Uniform(0.7F, 1.2F);
    envelope.lift *= random.Uniform(0.96F, 1.04F);
    for (float* figure : {&envelope.jet, &envelope.propeller, &envelope.lift_drag})
      *figure *= random.Uniform(0.9F, 1.1F);
    for (float* figure : {&envelope.roll_per_mps, &envelope.roll_lag_s, &envelope.load_lag_s,
                          &envelope.rolling_lift_mps})
      *figure *= random.Uniform(0.75F, 1.3F);
  }
  believed.enemy.wider_hit_m *= random.Uniform(0.3F, 1.3F);
  believed.enemy.standoff_m *= random.Uniform(0.7F, 1.6F);
  believed.own.envelope.roll_per_mps *= random.Uniform(0.7F, 1);
  believed.own.envelope.lift *= random.Uniform(0.95F, 1);
  believed.enemy.keenness *= random.Uniform(0.75F, 1.3F);
  believed.enemy.aim_gain_per_s *= random.Uniform(0.85F, 1.25F);
  believed.own.wider_hit_m = random.Uniform(-1.5F, 0);
  believed.enemy.dodge_s = random.Uniform(0.4F, 1.4F);
  believed.enemy.pull_share = random.Uniform(0.88F, 1);
  return believed;
}

Engagements DrawStart(const Matchup& matchup, Random& random) {
  const Envelope& envelope = matchup.own.envelope;
  const auto speed_mps = [&] {
    return random.Uniform(1.5F * envelope.stall_mps(),
                          std::min(0.9F * envelope.max_speed_mps, 2.6F * envelope.corner_mps()));
  };
  const float own_mps = speed_mps();
  const Vec3 here(0, 0,
                  random.Chance(0.2F) ? random.Uniform(200, 1000) : random.Uniform(1000, 4000));
  const bool is_far = random.Chance(0.5F);
  const Vec3 line = AnyWay(random, is_far ? 0.15F : 0.4F);
  Vec3 there = here + line * (is_far ? random.Uniform(2000, 5000) : random.Uniform(300, 1500));
  there.z() = std::max(there.z(), 200.0F);
  // Half of the near starts have one on the other's tail.
  const bool is_chase = !is_far && random.Chance(0.6F);
  const Vec3 chase = (line * (random.Chance(0.65F) ? -1 : 1) + 0.3F * random.InCube()).normalized();
  const Vec3 own_way = is_chase ? chase : AnyWay(random, 0.2F);
  const Vec3 its_way = is_chase ? chase : AnyWay(random, 0.2F);
  return {
      .own = Flying(here, own_way, own_mps, random.Chance(0.7F) ? 0 : random.Uniform(0, 1), random),
      .enemy = Flying(there, its_way, random.Chance(0.6F) ? own_mps : speed_mps(), 0, random)};
}

}  // namespace sortie::pilot::wing
