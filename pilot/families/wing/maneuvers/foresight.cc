// Simulates a fight forward, with an enemy that turns its guns on the pilot as fast as it
// can.
#include "pilot/families/wing/avoidance/point_mass.h"
#include "pilot/families/wing/avoidance/speed_limits.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

struct ForesightTuning {
  // A rollout flies this much of the manoeuvre, and then turns and shoots. Shorter, and a slow
  // manoeuvre never shows its gain.
  float maneuver_s = 3;
  // Its steps are fine at first, and then coarse. Longer ones cost less, and step over shots.
  float fine_for_s = 2;
  float fine_step_s = 0.25F;
  float coarse_step_s = 0.4F;
  // The target is taken to fight back if it did so this recently. Shorter, and a lull makes it look
  // harmless.
  float opposes_for_s = 5;

  // The score is the mean lead in angle, which adds up from one decision to the next. Whether a
  // passing shot hits turns on a degree or two, which no forecast knows, and a pilot that dodges
  // each one gives away the angles that decide the fight. So a kill, either way, counts for little.
  float kill_weight = 0.12F;
  // For a lead in energy height of the corner speed's. Higher, and it saves speed instead of
  // turning.
  float energy_weight = 0.05F;
  // The worth of a perfect shot, which falls to nothing this far off aim. More of either, and
  // passing shots count for more.
  float kills_per_s = 1.2F;
  float widest_shot = Radians(14);
  // In reaches: a shot counts in full between the middle two, and not at all outside the others.
  // Wider, and it values shots that would not be fired, or would end in a collision.
  float nearest_shot = 0.1F;
  float near_shot = 0.3F;
  float far_shot = 0.8F;
  float furthest_shot = 1.1F;
  // Of a round's flight, that is led. Longer, and it aims far ahead of a distant, turning target.
  float longest_lead_s = 1.5F;

  // The angle of attack at full lift, for both aircraft, and the least share of it in a push. If it
  // is wrong, so is where the guns point.
  float alpha_per_lift = Radians(11);
  float least_lift_share = -0.5F;
  // On the point-mass model's bank gain and lags. At 1, it aims worse than a real pilot.
  float bank_gain_ratio = 2;
  float lag_ratio = 0.7F;
  // Both pull out above the ground at this share of their load, with at least so many g to spare,
  // and this late. More cautious, and low manoeuvres are cut short; less, and they score as if
  // there were no ground.
  float pull_out_load_share = 0.7F;
  float least_pull_out_g = 0.3F;
  float pull_out_delay_s = 1.5F;
};
constexpr ForesightTuning kForesight;

// The point-mass model errs on the safe side, and has no fine aim. This takes that back.
Envelope Sharpened(Envelope envelope) {
  envelope.lift /= PointMass::kLoadShare;
  envelope.max_g /= PointMass::kLoadShare;
  envelope.roll_per_mps /= PointMass::kRollShare;
  envelope.bank_gain *= kForesight.bank_gain_ratio;
  envelope.roll_lag_s *= kForesight.lag_ratio;
  envelope.load_lag_s *= kForesight.lag_ratio;
  return envelope;
}

// One of the two aircraft, with a situation of its own for guidance and manoeuvres to read.
class SimulatedAircraft {
 public:
  SimulatedAircraft(const Situation& real, const Ship& ship, const AirData& air,
                    const Envelope& envelope)
      : air_(air),
        envelope_(Sharpened(envelope)),
        forecast_{ship.motion, ship.motion.velocity, 0},
        situation_{{real.scene,
                    real.contacts,
                    real.lookout,
                    real.duty,
                    real.self,
                    real.doctrine,
                    forecast_,
                    nullptr,
                    {},
                    {}},
                   air_,
                   envelope_,
                   -1},
        start_(ship.motion.position),
        point_mass_(situation_),
        nose_(Nose(ship.motion.world_from_body)),
        accel_(ship.acceleration) {}

  const Situation& situation() const { return situation_; }
  const Position& position() const { return forecast_.motion.position; }
  const Vec3& velocity() const { return forecast_.motion.velocity; }
  const Vec3& nose() const { return nose_; }
  const Vec3& accel() const { return accel_; }
  float EnergyHeight() const {
    return static_cast<float>(position().z()) + Square(air_.path.speed_mps) / (2 * kG);
  }

  Setpoint::Sight SightOn(const SimulatedAircraft& other, float round_mps) const {
    const Vec3 line = Between(position(), other.position());
    const float flight_s = std::min(line.norm() / round_mps, kForesight.longest_lead_s);
    const Vec3 drift = other.velocity() - velocity();
    return {UnitOr(line + (drift + other.accel_ * (flight_s / 2)) * flight_s, nose_),
            line.cross(drift) / std::max(line.squaredNorm(), Square(air_.path.speed_mps))};
  }

  void Fly(Setpoint setpoint, double floor_m, float dt_s) {
    const Envelope& envelope = envelope_;
    const Path before = air_.path;
    limits_.Keep(situation_, setpoint);
    const float sinking_mps = -before.ahead.z() * before.speed_mps;
    const float pull_out_m =
        Square(std::max(sinking_mps, 0.0F)) /
        (2 * kG *
         std::max(kForesight.pull_out_load_share * envelope.MaxLoad(before.speed_mps) - 1,
                  kForesight.least_pull_out_g));
    if (position().z() - pull_out_m - kForesight.pull_out_delay_s * sinking_mps < floor_m)
      setpoint = {.lift = before.level_top() * envelope.max_g};
    point_mass_.Step(setpoint, dt_s);

    const Path& path = air_.path = point_mass_.path();
    const Vec3 velocity = path.ahead * path.speed_mps + air_.wind;
    accel_ = (velocity - forecast_.motion.velocity) / dt_s;
    forecast_.motion.velocity = velocity;
    forecast_.motion.position = Moved(start_, point_mass_.moved());
    air_.load = (accel_ - situation_.scene.gravity).dot(path.top) / kG;
    air_.alpha =
        kForesight.alpha_per_lift * std::clamp(air_.load / envelope.Pressure(path.speed_mps),
                                               kForesight.least_lift_share, 1.0F);
    air_.rates.x() = path.top.dot(before.right()) / dt_s;
    nose_ = (path.ahead + path.top * air_.alpha).normalized();
  }

 private:
  AirData air_;
  Envelope envelope_;
  Forecast forecast_;
  Situation situation_;
  Position start_;
  PointMass point_mass_;
  SpeedLimits limits_;
  Vec3 nose_;
  Vec3 accel_;
};

// The enemy is taken to be as good as the pilot's own aircraft, but for what its type is known for.
Envelope GuessEnvelope(const Dogfight& fight) {
  const v1::FixedWing& own = fight.situation.vehicle().sheet.fixed_wing();
  const v1::FixedWing& its = fight.target.vehicle->sheet.fixed_wing();
  Envelope envelope = fight.envelope;
  envelope.sheet_stall_mps *= its.stall_speed_mps() / own.stall_speed_mps();
  envelope.max_speed_mps *= its.max_speed_mps() / own.max_speed_mps();
  envelope.max_g *= its.max_g() / own.max_g();
  return envelope;
}

// The share of a kill that a second of this is worth.
float Shot(float off_aim, float range_m, float reach_m) {
  return kForesight.kills_per_s *
         Ramp(range_m, kForesight.furthest_shot * reach_m, kForesight.far_shot * reach_m) *
         Ramp(range_m, kForesight.nearest_shot * reach_m, kForesight.near_shot * reach_m) *
         Ramp(off_aim, kForesight.widest_shot, 0);
}

}  // namespace

float ScoreRollout(const Dogfight& fight, DogfightMemory memory, float seconds) {
  const Situation& real = fight.situation;
  const Vehicle& its_type = *fight.target.vehicle;
  const Envelope its_envelope = GuessEnvelope(fight);
  AirData its_air(fight.target, real.scene.air);
  its_air.load = (fight.target.acceleration - real.scene.gravity).dot(its_air.path.top) / kG;
  SimulatedAircraft own(real, real.self, real.air, fight.envelope);
  SimulatedAircraft enemy(real, fight.target, its_air, its_envelope);
  Ship target = fight.target;
  const bool opposes =
      its_type.is_fighter() && fight.Since(memory.opposed_at_s) < kForesight.opposes_for_s;
  const Setpoint steady{.lift = its_air.path.top * its_air.load,
                        .speed_mps = its_air.path.speed_mps};
  const double floor_m = real.position().z() - fight.room_m;
  const float own_round_mps = RoundSpeed(real.vehicle());
  const float its_round_mps = RoundSpeed(its_type);
  const float its_reach_m = HittingRange(real, its_type);
  const Intent plain{.way = Intent::Aim{}, .max_load = kFar};

  float own_health = 1;
  float its_health = 1;

  float angles = 0;
  for (float time_s = 0; time_s < seconds;) {
    const float dt_s =
        time_s < kForesight.fine_for_s ? kForesight.fine_step_s : kForesight.coarse_step_s;
    const Setpoint::Sight own_sight = own.SightOn(enemy, own_round_mps);
    const Setpoint::Sight its_sight = enemy.SightOn(own, its_round_mps);
    const float range_m = Distance(own.position(), enemy.position());
    const float own_off = AngleBetween(own.nose(), own_sight.direction);
    const float its_off = AngleBetween(enemy.nose(), its_sight.direction);
    const float dealt =
        std::min(own_health * Shot(own_off, range_m, fight.reach_m) * dt_s, 1.0F) * its_health;
    const float taken =
        opposes
            ? std::min(its_health * Shot(its_off, range_m, its_reach_m) * dt_s, 1.0F) * own_health
            : 0;

    own_health -= taken;
    its_health -= dealt;
    angles += (its_off - own_off) / kPi * (dt_s / seconds);

    Intent intent = plain;
    if (memory.maneuver != &TurnAndShootManeuver() && time_s < kForesight.maneuver_s) {
      target.motion = {enemy.position(), Quat::FromTwoVectors(Vec3::UnitX(), enemy.nose()),
                       enemy.velocity()};
      Dogfight then(own.situation(), target, memory, fight.reach_m, time_s,
                    static_cast<float>(own.position().z() - floor_m),
                    time_s == 0
                        ? fight.threat
                        : ThreatFrom(own.situation(), own.situation().path().ahead, target));
      if (time_s > 0 && memory.maneuver->IsDone(then)) {
        memory.maneuver = &TurnAndShootManeuver();
      } else {
        intent = then.Fly();
      }
    }
    const bool aims = std::holds_alternative<Intent::Aim>(intent.way);
    own.Fly(Guide(own.situation(), intent, aims ? std::optional(own_sight) : std::nullopt), floor_m,
            dt_s);
    enemy.Fly(opposes ? Guide(enemy.situation(), plain, its_sight) : steady, floor_m, dt_s);
    time_s += dt_s;
  }
  const float corner_m = Square(fight.envelope.corner_mps()) / (2 * kG);
  return angles + kForesight.kill_weight * (own_health - its_health) +
         kForesight.energy_weight * (own.EnergyHeight() - enemy.EnergyHeight()) / corner_m;
}

}  // namespace sortie::pilot::wing
