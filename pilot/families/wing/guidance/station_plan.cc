#include "pilot/families/wing/guidance/station_plan.h"

#include <Eigen/Cholesky>

#include "pilot/families/wing/guidance/airway.h"
#include "pilot/families/wing/guidance/formation.h"

namespace sortie::pilot::wing {
namespace {

// Costs are in metres of error from the place.
struct StationPlanTuning {
  // It plans once it would be the first time of flight out of place after the third, and until it
  // would be within the second. Less plans in easy flight, which is dearer and less exact than
  // holding the place; more lets the error grow first.
  float begin_s = 0.1F;
  float end_s = 0.04F;
  float drift_s = 2;
  // It also plans while a turn swings its place round at this share of its speed. Less plans turns
  // that the throttle could meet; more begins a tight one late.
  float swing_share = 0.06F;
  // It does not plan while it waits, or closes fast, further than this time of flight from its
  // place. More lets the leader go by.
  float waiting_s = 0.6F;
  // Beyond this time of flight from its place, or this sine of climb, the plan is too short or too
  // plain to be of use.
  float furthest_s = 4;
  float steepest = 0.6F;
  // A plan that is older than this is begun afresh. It has this many rounds of improvement then,
  // and this many at other decisions. Fewer lag behind the leader; more cost time.
  float stale_s = 1;
  int first_rounds = 4;
  int rounds = 3;

  // The leader's change of speed, its pull, its roll and its turn die away in these times. Longer
  // trusts what is passing; shorter is late to follow.
  float speeding_lasts_s = 10;
  float pulling_lasts_s = 1.5F;
  float rolling_lasts_s = 3.5F;
  float turning_lasts_s = 30;
  // Its roll is taken to stop at this bank. More jumps away from every brisk roll.
  float steepest_bank = Radians(60);
  // Its acceleration is known this late. Less turns after it.
  float seen_late_s = 0.4F;
  // Errors count for less by e in this time, since the leader may do something else by then. Longer
  // gives up the present for a turn that may end; shorter runs out of speed.
  float trust_s = 25;
  // The cost of each m/s that is off the place's at the end. Less ends the plan in an overshoot.
  float end_speed_cost = 1;
  // An error of height counts for more by its own worth at this distance from the place. More dives
  // after a leader, for speed that it cannot keep.
  float height_doubles_m = 300;

  // The share of the wing's load, and the least speed as a multiple of the stall speed, and the
  // costs of each g and each m/s beyond those. Nearer the limits leaves nothing for a gust or a
  // dodge.
  float load_share = 0.95F;
  float least_speed = 1.2F;
  float load_cost = 200;
  float speed_cost = 15;
  // It turns with at most this many g aside more than the leader. More throws it about beside the
  // leader, only to lose some speed; less cannot cut inside a turn.
  float most_extra_aside_g = 1.2F;
  // The least upward lift, in g. Less rolls on its side to go down.
  float least_upward_g = 0.4F;
  // The costs of a change from knot to knot, of a g and of full power, and of a g of pull or push.
  // Less flies abruptly; more is late.
  float aside_cost = 8;
  float upward_cost = 8;
  float power_cost = 8;
  float pull_cost = 8;
  // What holds one round's change back, in the same units. Less jumps past a limit and back.
  float damping = 15;

  // It keeps this share of the doctrine's separation from its neighbours' hulls, at this cost for
  // each metre short. Less sets off avoidance; more cannot hold a close formation.
  float separation_share = 0.35F;
  float crowding_cost = 6;
  // A neighbour goes on drifting through the formation for this long. Less is surprised by it.
  float neighbour_drift_s = 2;
  // It sinks at most this far, less what the ground takes, at this cost for each metre more.
  float most_sink_m = 300;
  float sinking_cost = 5;

  // The throttle is asked for the speed that is planned for this far ahead, and for this much more
  // or less when the plan has it on a stop. Less leaves it short of the plan.
  float speed_lead_s = 5;
  float stop_mps = 5;
  // What its hand adds to the engine's lag. Less overshoots its place; more is timid with power.
  float throttle_lag_s = 0.7F;
  // The throttle counts as on a stop within this share of it. Less flicks on and off it.
  float stop_share = 0.1F;
  // With the throttle closed, it slips by up to this for the drag, in full when it would be this
  // far past its place after this time. More slip is ugly and risks a spin; less overshoots.
  float slip = Radians(8);
  float slip_past_m = 6;
  float slip_lead_s = 4;
  // What it flies follows the plan with this lag. Less stirs the stick at each decision; more is
  // late.
  float hands_s = 0.08F;
};
constexpr StationPlanTuning kStationPlan;

constexpr std::array<float, StationPlan::kKnots> kKnotTimesS = {0, 1.5F, 3.5F, 7, 12};
constexpr std::array kStepEndsS = {0.5F, 1.0F, 1.5F, 2.2F, 3.0F,  4.0F,
                                   5.0F, 6.2F, 7.5F, 9.0F, 10.5F, 12.0F};
constexpr int kSteps = kStepEndsS.size();
constexpr size_t kNeighbours = 3;
enum Lever { kAside, kUpward, kPower };

using Levers = StationPlan::Controls;
constexpr int kUnknowns = Levers::SizeAtCompileTime;
constexpr int kCostsPerStep = 6;
using Costs = Eigen::Matrix<float, kCostsPerStep * kSteps + 3 + 4 * StationPlan::kKnots, 1>;

Vec3 LeversAt(const Levers& levers, float time_s) {
  int knot = 0;
  while (knot + 2 < StationPlan::kKnots && time_s > kKnotTimesS[knot + 1]) ++knot;
  return levers.col(knot) + (levers.col(knot + 1) - levers.col(knot)) *
                                Ramp(time_s, kKnotTimesS[knot], kKnotTimesS[knot + 1]);
}

// A point that flies through the air.
struct Flier {
  Flier(const Vec3& from, const Vec3& velocity)
      : at(from),
        heading(UnitOr(Flat(velocity), Vec3::UnitX())),
        speed_mps(std::max(velocity.norm(), 1.0F)),
        rise(velocity.z() / speed_mps) {}

  float level_share() const { return std::sqrt(1 - Square(rise)); }
  Vec3 right() const { return {heading.y(), -heading.x(), 0}; }
  Vec3 velocity() const { return (heading * level_share() + Vec3::UnitZ() * rise) * speed_mps; }

  // The acceleration is along its path, to its right and upwards.
  void Step(const Vec3& accel, float dt_s) {
    const float mean_mps = std::max(speed_mps + accel.x() * dt_s / 2, 1.0F);
    const float half = std::clamp(accel.y() * dt_s / (2 * mean_mps * level_share()), -1.0F, 1.0F);
    const auto [cosine, sine_share] = CosineAndSineShare(Square(half));
    const float half_rise = accel.z() * level_share() * dt_s / (2 * mean_mps);
    const auto turn_half = [&, cosine = cosine, sine = sine_share * half] {
      heading = heading * cosine + right() * sine;
      rise = std::clamp(rise + half_rise, -0.9F, 0.9F);
    };
    turn_half();
    at += (heading * (level_share() * sine_share) + Vec3::UnitZ() * rise) * (mean_mps * dt_s);
    turn_half();
    speed_mps = std::max(speed_mps + accel.x() * dt_s, 1.0F);
  }

  Vec3 at;
  Vec3 heading;
  float speed_mps;
  float rise;  // The sine of its climb.
};

// Between the world's axes and a formation's: ahead, to the left and up.
Vec3 FromFormation(const Vec3& ahead, const Vec3& v) {
  return {ahead.x() * v.x() - ahead.y() * v.y(), ahead.y() * v.x() + ahead.x() * v.y(), v.z()};
}
Vec3 ToFormation(const Vec3& ahead, const Vec3& v) {
  return FromFormation({ahead.x(), -ahead.y(), 0}, v);
}

// A body that turns with its nose up or down also spins about that nose, at a steady bank.
float BankRateOf(const Ship& ship) {
  const Vec3 nose = Nose(ship.motion.world_from_body);
  const Vec3 spin = ship.motion.world_from_body * ship.motion.spin_body;
  return Flat(spin).dot(nose) / std::max(Flat(nose).squaredNorm(), 0.25F);
}

// The next seconds, in the moving air and from where the aircraft is now.
class Outlook {
 public:
  Outlook(const Situation& situation, const Ship& leader, const Vec3& place, const MovingPlace& now)
      : situation_(situation),
        start_(Vec3::Zero(), situation.path().ahead * situation.path().speed_mps),
        floor_m_(-std::max(RoomBelow(situation, kStationPlan.most_sink_m) -
                               situation.doctrine.airmanship().ground_clearance_m(),
                           0.0F)),
        height_cost_(1 + now.error.norm() / kStationPlan.height_doubles_m) {
    const Vec3& wind = situation.air.wind;
    Flier flier(Between(situation.position(), situation.PositionOf(leader)),
                leader.motion.velocity - wind);
    const Vec3 along = flier.velocity() / flier.speed_mps;
    const Vec3 accel(leader.acceleration.dot(along), leader.acceleration.dot(flier.right()),
                     leader.acceleration.dot(flier.right().cross(along)));
    std::array<Vec3, kSteps> leader_at;
    std::array<Vec3, kSteps> ahead;
    const float bank = std::atan(accel.y() / kG);
    const float roll_rate = leader.vehicle->hovers ? 0 : BankRateOf(leader);
    const float steepest_bank = std::max(std::abs(bank), kStationPlan.steepest_bank);
    float aside_mps2 = 0;
    float time_s = 0;
    for (int i = 0; i < kSteps; ++i) {
      const float dt_s = kStepEndsS[i] - time_s;
      const float middle_s = time_s + dt_s / 2;
      const float rolled =
          roll_rate * kStationPlan.rolling_lasts_s *
          Follows(middle_s + kStationPlan.seen_late_s, kStationPlan.rolling_lasts_s);
      aside_mps2 = kG * std::tan(std::clamp(bank + rolled, -steepest_bank, steepest_bank)) *
                   std::exp(-middle_s / kStationPlan.turning_lasts_s);
      flier.Step({accel.x() * std::exp(-middle_s / kStationPlan.speeding_lasts_s), aside_mps2,
                  accel.z() * std::exp(-middle_s / kStationPlan.pulling_lasts_s)},
                 dt_s);
      time_s = kStepEndsS[i];
      leader_at[i] = flier.at;
      ahead[i] = UnitOr(Flat(flier.velocity() + wind), flier.heading);
      steps_[i].place = flier.at + FromFormation(ahead[i], place);
      steps_[i].weight = std::sqrt(dt_s * std::exp(-middle_s / kStationPlan.trust_s));
      steps_[i].dt_s = dt_s;
      most_aside_g_ =
          std::max(most_aside_g_, std::abs(aside_mps2) / kG + kStationPlan.most_extra_aside_g);
      floor_m_ = std::min(floor_m_, steps_[i].place.z());
    }
    end_velocity_ = flier.velocity();
    end_spin_ = -aside_mps2 / flier.speed_mps;
    end_leader_ = flier.at;
    NoteNeighbours(leader, now, place, leader_at, ahead);
  }

  // The plan is the best when the sum of their squares is least.
  Costs CostsOf(const Levers& levers) const {
    const Envelope& envelope = situation_.envelope;
    const Path& path = situation_.path();
    const float gravity_g = situation_.scene.gravity.norm() / kG;
    const float roll_lag_s = 1 / envelope.bank_gain + envelope.roll_lag_s / 2;
    const float least_mps = kStationPlan.least_speed * envelope.stall_mps();
    const Vec3 lift = path.top * situation_.air.load;
    float aside = lift.dot(path.level_right());
    float upward = lift.dot(path.level_top());
    const float speed_mps = start_.speed_mps;
    const float engine_lag_s = envelope.engine_lag_s + kStationPlan.throttle_lag_s;
    float power = std::clamp((situation_.air.push + envelope.Drag(speed_mps, situation_.air.load)) /
                                 std::max(envelope.Thrust(speed_mps), 1e-3F),
                             0.0F, 1.0F);
    Flier flier = start_;
    Costs costs;
    int row = 0;
    for (int i = 0; i < kSteps; ++i) {
      const Step& step = steps_[i];
      const Vec3 asked = LeversAt(levers, kStepEndsS[i] - step.dt_s / 2);
      // Returns the mean over the step.
      const auto lag = [&](float& value, float wanted, float lag_s) {
        const float mean = Mix(value, wanted, step.dt_s / (step.dt_s + 2 * lag_s));
        value = Mix(value, wanted, std::min(step.dt_s / (step.dt_s / 2 + lag_s), 1.0F));
        return mean;
      };
      const float mean_aside = lag(aside, asked[kAside], roll_lag_s);
      const float mean_upward = lag(upward, asked[kUpward], envelope.load_lag_s);
      const float load = std::sqrt(Square(mean_aside) + Square(mean_upward));
      const float push =
          lag(power, asked[kPower], engine_lag_s) * envelope.Thrust(flier.speed_mps) -
          envelope.Drag(flier.speed_mps, load) - gravity_g * flier.rise;
      flier.Step(Vec3(push, mean_aside, mean_upward - gravity_g * flier.level_share()) * kG,
                 step.dt_s);

      const Vec3 error = flier.at - step.place;
      float crowding_m = std::max(floor_m_ - flier.at.z(), 0.0F) * kStationPlan.sinking_cost;
      for (size_t n = 0; n < neighbours_; ++n)
        crowding_m += kStationPlan.crowding_cost *
                      std::max(room_m_[n] - (flier.at - step.neighbours[n]).norm(), 0.0F);
      const float beyond_g = std::sqrt(Square(asked[kAside]) + Square(asked[kUpward])) -
                             kStationPlan.load_share * envelope.MaxLoad(flier.speed_mps);
      for (const float cost :
           {error.x(), error.y(), error.z() * height_cost_, crowding_m,
            kStationPlan.load_cost *
                std::max({beyond_g, std::abs(asked[kAside]) - most_aside_g_, 0.0F}),
            kStationPlan.speed_cost * std::max(least_mps - flier.speed_mps, 0.0F)})
        costs[row++] = cost * step.weight;
    }
    const Vec3 drift = flier.velocity() - end_velocity_ -
                       (Vec3::UnitZ() * end_spin_).cross(flier.at - end_leader_);
    for (const float mps : drift) costs[row++] = kStationPlan.end_speed_cost * mps;
    Vec3 before(lift.dot(path.level_right()), lift.dot(path.level_top()), levers(kPower, 0));
    for (int knot = 0; knot < StationPlan::kKnots; ++knot) {
      const Vec3 change = levers.col(knot) - before;
      costs[row++] = kStationPlan.aside_cost * change[kAside];
      costs[row++] = kStationPlan.upward_cost * change[kUpward];
      costs[row++] = kStationPlan.power_cost * change[kPower];
      costs[row++] = kStationPlan.pull_cost * (levers(kUpward, knot) - gravity_g);
      before = levers.col(knot);
    }
    return costs;
  }

 private:
  struct Step {
    Vec3 place;
    float weight;
    float dt_s;
    std::array<Vec3, kNeighbours> neighbours;
  };

  // They are taken to stay with the leader, about where they are now.
  void NoteNeighbours(const Ship& leader, const MovingPlace& now, const Vec3& place,
                      const std::array<Vec3, kSteps>& leader_at,
                      const std::array<Vec3, kSteps>& ahead) {
    const float separation_m =
        kStationPlan.separation_share * situation_.doctrine.airmanship().separation_m();
    for (const ShipHandle handle :
         situation_.scene.index.Nearest({.asker = &situation_.self,
         .from = situation_.position(),
         .within_m = kStationPlan.furthest_s * situation_.path().speed_mps,
         .side = ShipIndex::Side::kNotEnemies,
         .count = kNeighbours})) {
      const Ship* ship = Find(situation_.scene.ships, handle);
      if (ship == nullptr || ship->motion.velocity.dot(now.ahead) <= 0) continue;
      const Vec3 out = Between(leader.motion.position, ship->motion.position);
      const Vec3 offset = ToFormation(now.ahead, out);
      const Vec3 drift =
          ToFormation(now.ahead, ship->motion.velocity - leader.motion.velocity -
                                     (Vec3::UnitZ() * TurnRateOf(leader)).cross(out));
      for (int i = 0; i < kSteps; ++i) {
        const float drifts_s =
            kStationPlan.neighbour_drift_s * Follows(kStepEndsS[i], kStationPlan.neighbour_drift_s);
        steps_[i].neighbours[neighbours_] =
            leader_at[i] + FromFormation(ahead[i], offset + drift * drifts_s);
      }
      const float hulls_m = situation_.vehicle().radius_m + ship->vehicle->radius_m;
      // A place that was ordered nearer than that is still its place.
      room_m_[neighbours_++] =
          std::clamp((offset - place).norm(), hulls_m + separation_m / 2, hulls_m + separation_m);
    }
  }
  static float TurnRateOf(const Ship& ship) {
    const Vec3 level = Flat(ship.motion.velocity);
    return level.cross(ship.acceleration).z() / std::max(level.squaredNorm(), 1.0F);
  }

  const Situation& situation_;
  Flier start_;
  float floor_m_;
  float height_cost_;
  float most_aside_g_ = 0;
  std::array<Step, kSteps> steps_;
  Vec3 end_leader_;
  Vec3 end_velocity_;
  float end_spin_;
  std::array<float, kNeighbours> room_m_{};
  size_t neighbours_ = 0;
};

Levers WithinStops(Levers levers) {
  levers.row(kUpward) = levers.row(kUpward).cwiseMax(kStationPlan.least_upward_g);
  levers.row(kPower) = levers.row(kPower).cwiseMax(0).cwiseMin(1);
  return levers;
}

// One damped step of Gauss and Newton's method. A lever that presses on its stop is left there.
void Improve(const Outlook& outlook, Levers& levers) {
  constexpr float kNudge = 0.01F;
  constexpr int kHalvings = 4;
  const Costs costs = outlook.CostsOf(levers);
  Eigen::Matrix<float, Costs::RowsAtCompileTime, kUnknowns> slopes;
  Eigen::Matrix<float, kUnknowns, 1> downhill;
  for (int i = 0; i < kUnknowns; ++i) {
    Levers nudged = levers;
    nudged(i) += kNudge;
    slopes.col(i) = (outlook.CostsOf(nudged) - costs) / kNudge;
    downhill[i] = -slopes.col(i).dot(costs);
    nudged(i) = levers(i) + Sign(downhill[i]) * kNudge;
    if (WithinStops(nudged)(i) != levers(i)) continue;
    slopes.col(i).setZero();
    downhill[i] = 0;
  }
  Eigen::Matrix<float, kUnknowns, kUnknowns> curvature;
  for (int i = 0; i < kUnknowns; ++i) {
    for (int j = 0; j <= i; ++j)
      curvature(i, j) = curvature(j, i) = slopes.col(i).dot(slopes.col(j));
    curvature(i, i) += Square(kStationPlan.damping);
  }
  const Eigen::Matrix<float, kUnknowns, 1> solved = curvature.llt().solve(downhill);
  Levers change = Eigen::Map<const Levers>(solved.data());
  for (int i = 0; i <= kHalvings; ++i, change /= 2) {
    const Levers tried = WithinStops(levers + change);
    if (!(outlook.CostsOf(tried).squaredNorm() < costs.squaredNorm())) continue;
    levers = tried;
    return;
  }
}

}  // namespace

std::optional<Intent> StationPlan::Fly(const Situation& situation, const Ship& leader,
                                       const Vec3& place) {
  const Path& path = situation.path();
  const MovingPlace now(situation, leader, place);
  const float age_s = situation.Since(std::exchange(planned_at_s_, kNever));
  const bool is_fresh = age_s > kStationPlan.stale_s;
  const Vec3 drift = now.velocity - path.ahead * path.speed_mps;
  const float out_m = std::max(now.error.norm(), (now.error + drift * kStationPlan.drift_s).norm());
  const bool swings = (now.velocity + situation.air.wind - leader.motion.velocity).norm() >
                      kStationPlan.swing_share * path.speed_mps;
  // One that waits for its leader to come up takes longer to gather speed than the plan looks.
  const float behind_m = now.error.dot(now.ahead);
  const bool waits =
      !swings && behind_m < -path.speed_mps * kStationPlan.waiting_s && drift.dot(now.ahead) > 0;
  // And one that comes up fast from far behind takes longer to lose it.
  const float closing_mps = std::max(-drift.dot(now.ahead), 0.0F);
  const bool overtakes =
      !swings && behind_m > path.speed_mps * kStationPlan.waiting_s &&
      closing_mps > kG * situation.envelope.Drag(path.speed_mps, 1) * kStepEndsS.back();
  if (waits || overtakes ||
      (!swings &&
       out_m < (is_fresh ? kStationPlan.begin_s : kStationPlan.end_s) * path.speed_mps) ||
      now.error.norm() > kStationPlan.furthest_s * path.speed_mps ||
      now.ahead.dot(path.ahead) < 0 ||
      std::max(std::abs(path.ahead.z()), std::abs(UnitOr(now.velocity, path.ahead).z())) >
          kStationPlan.steepest)
    return std::nullopt;

  planned_at_s_ = situation.now_s();
  const Levers last = controls_;
  for (int knot = 0; knot < kKnots; ++knot) {
    controls_.col(knot) = is_fresh ? Vec3(now.leader_accel.dot(RightOf(now.ahead)) / kG, 1, 0.5F)
                                   : LeversAt(last, kKnotTimesS[knot] + age_s);
  }
  const Outlook outlook(situation, leader, place, now);
  for (int round = 0; round < (is_fresh ? kStationPlan.first_rounds : kStationPlan.rounds); ++round)
    Improve(outlook, controls_);

  const Vec3 planned = LeversAt(controls_, kStepEndsS[0] / 2 + kStationPlan.hands_s);
  flown_ += (planned - flown_) * (is_fresh ? 1 : Follows(age_s, kStationPlan.hands_s));
  return Carry(situation, -(now.error + drift * kStationPlan.slip_lead_s).dot(path.ahead));
}

Intent StationPlan::Carry(const Situation& situation, float past_m) {
  const Path& path = situation.path();
  const Envelope& envelope = situation.envelope;
  const float gravity_g = situation.scene.gravity.norm() / kG;
  const float level_share = Flat(path.ahead).norm();
  const float push = flown_[kPower] * envelope.Thrust(path.speed_mps) -
                     envelope.Drag(path.speed_mps, situation.air.load) - gravity_g * path.ahead.z();
  const float open = Ramp(flown_[kPower], 1 - kStationPlan.stop_share, 1);
  const float closed = Ramp(flown_[kPower], kStationPlan.stop_share, 0);
  const float braking = closed * Ramp(past_m, 0, kStationPlan.slip_past_m);
  // Towards the low wing, since a skid would spin it if it stalled.
  if (braking == 0 || path.bank() * slip_side_ < -kStationPlan.slip) slip_side_ = Sign(path.bank());
  return {.way = Intent::Course{.heading = path.heading(),
                                .climb = path.climb(),
                                .turn_rate = kG * flown_[kAside] / (path.speed_mps * level_share),
                                .climb_rate = kG * (flown_[kUpward] - gravity_g * level_share) /
                                              path.speed_mps,
                                .min_speed_mps = -1},
          .speed_mps = std::max(path.speed_mps + kG * push * kStationPlan.speed_lead_s +
                                    kStationPlan.stop_mps * (open - closed),
                                envelope.stall_mps()),
          .sideslip = slip_side_ * kStationPlan.slip * braking,
          .air_brakes = braking == 1};
}

}  // namespace sortie::pilot::wing
