#include "tools/fit_value/sparring.h"

#include "pilot/families/wing/foresight/outlook.h"
#include "tools/fit_value/draw.h"

namespace sortie::pilot::wing {
namespace {

struct SparringTuning {
  float decide_every_s = 1;
  int most_decisions = 100;
  // The chance of a random choice, without which it never sees where the others lead.
  float exploring = 0.04F;
  // The share of a return that is what happened next, and not the value of it.
  float lambda = 0.8F;
  // It flies each plan up to this far out of its plane, in radians. Less, and it learns to live on
  // a knife edge.
  float tilt_error = 0.3F;
};
constexpr SparringTuning kSparring;

// As the pilot searches: over planes first, and then over the speed and the pull of the best.
Steering Search(const Engagements& now, const Matchup& matchup, const Steering& enemy,
                const Steering& last, const ValueWeights& weights, bool explores, Random& random) {
  const Guess guess{enemy};
  const Outlook outlook(now, matchup, {&guess, 1}, weights);
  const Vec3 ahead = now.own.ahead.At(0);
  const Vec3 right = ahead.cross(now.own.top.At(0));
  const float corner_mps = BestTurnSpeed(matchup.own, now.own.strain[0]);
  std::array<Steering, 2 * kWidth> planes = {
      last,
      Steering{},
      Steering{.way = Steering::kTowards, .direction = ahead},
      Steering{.way = Steering::kTurning, .side = -1},
      Steering{.way = Steering::kTurning, .side = 1},
      Steering{.way = Steering::kRolling, .side = Sign(random.Uniform(-1, 1))}};
  size_t count = 6;
  for (const float tilt : {-1.6F, -0.7F, 0.7F, 1.6F}) planes[count++] = {.tilt = tilt};
  for (const float roll : {0.0F, 0.8F, -0.8F, 1.7F, -1.7F, kPi})
    planes[count++] = {.way = Steering::kAround, .direction = Rotation(ahead * roll) * right};
  const auto set_speed = [](Steering& steering, float speed_mps) {
    steering.speed_mps = speed_mps;
    steering.follows =
        speed_mps == kFar && steering.way == Steering::kAtOther && steering.tilt == 0;
  };
  for (Steering& plane : planes) set_speed(plane, last.speed_mps);

  const auto best_of = [&](std::span<const Steering> steerings) {
    if (explores)
      return steerings[static_cast<size_t>(random.Uniform(0, 0.999F) * steerings.size())];
    std::pair<float, size_t> best(-kFar, 0);
    for (size_t from = 0; from < steerings.size(); from += kWidth) {
      const Wide worth = outlook.Worth(steerings.subspan(from, kWidth), Outlook::kStageS);
      const int lane = LeastLane(-worth, kAllLanes);
      best = std::max(best, {worth[lane], from + lane});
    }
    return steerings[best.second];
  };
  std::array<Steering, kWidth> efforts;
  efforts.fill(best_of(planes));
  const float most = now.own.MostLoad(matchup.own)[0];
  const std::array<float, kWidth> speeds = {kFar, corner_mps, 0, kFar, kFar, corner_mps, kFar, 0};
  const std::array<float, kWidth> loads = {kFar, kFar, kFar, 0.8F, 0.6F, 0.7F, 0.35F, 0.6F};
  for (size_t i = 0; i < kWidth; ++i) {
    set_speed(efforts[i], speeds[i]);
    efforts[i].max_load = loads[i] == kFar ? kFar : std::max(loads[i] * most, 1.2F);
  }
  return best_of(efforts);
}

// The other side of a fight.
class Opponent {
 public:
  Opponent(Matchup& matchup, Random& random) {
    const float kind = random.Uniform(0, 1);
    searches_ = kind < 0.15F;
    is_passive_ = kind > 0.92F;
    const float throttle = random.Uniform(0, 1);
    matches_ = throttle < 0.2F;
    hunt_ = {.lead = random.Chance(0.7F) ? 1.0F : 0,
             .speed_mps = throttle > 0.75F
                              ? kFar
                              : matchup.enemy.envelope.corner_mps() * random.Uniform(0.7F, 1.15F),
             .follows = random.Chance(0.9F)};
    way_ = hunt_;
    jinks_ = random.Chance(0.35F);
    whims_per_s_ = is_passive_ ? 1 : random.Chance(0.4F) ? random.Uniform(0, 0.12F) : 0;
    trades_ = random.Chance(0.4F);
    slope_ = random.Chance(0.25F) ? random.Uniform(-0.5F, 0.5F) : 0;
    matchup.opposes = is_passive_ ? 0 : 1;
    matchup.hurries = hunt_.speed_mps == kFar ? random.Uniform(0.6F, 1) : random.Uniform(0, 0.5F);
    if (random.Chance(0.25F)) matchup.hurries = random.Uniform(0, 1);
    if (is_passive_) matchup.enemy.kills_per_s = 0;
  }

  // What the pilot would guess: it sees a whim only once that has begun.
  const Steering& expected() const { return busy_s_ > 0 ? way_ : hunt_; }

  const Steering& Decide(const Engagements& now, const Matchup& matchup, const Steering& pilots,
                         const ValueWeights& weights, Random& random) {
    const Fighters& self = now.enemy;
    const Vec3 ahead = self.ahead.At(0);
    const Vec3 apart = now.own.position.At(0) - self.position.At(0);
    const Vec3 line = apart.normalized();
    if (matches_)
      hunt_.speed_mps = std::max(now.own.speed_mps[0], matchup.enemy.envelope.corner_mps());
    if (searches_) {
      return way_ = Search({now.enemy, now.own}, {matchup.enemy, matchup.own},
                           {.speed_mps = pilots.speed_mps, .follows = true}, way_, weights, false,
                           random);
    }
    const bool has_shot =
        !is_passive_ && ahead.dot(line) > 0.85F && apart.norm() < 2 * matchup.enemy.reach_m;
    busy_s_ = has_shot ? 0 : busy_s_ - kSparring.decide_every_s;
    if (busy_s_ > 0) return way_;
    const bool is_tracked =
        now.own.ahead.At(0).dot(line) < -0.9F && apart.norm() < 1.5F * matchup.own.reach_m;
    const Vec3 right = ahead.cross(self.top.At(0));
    way_ = hunt_;
    if (has_shot) return way_;
    if (jinks_ && is_tracked) {
      busy_s_ = random.Uniform(1, 3);
      way_.way = Steering::kAround;
      way_.direction = Rotation(ahead * random.Uniform(-2, 2)) * right;
    } else if (random.Chance(whims_per_s_ * kSparring.decide_every_s)) {
      busy_s_ = random.Uniform(3, is_passive_ ? 30 : 9);
      way_.way = random.Chance(0.5F) ? Steering::kTowards : Steering::kTurning;
      way_.direction = (UnitOr(Flat(ahead), right) +
                        Vec3::UnitZ() * random.Uniform(-0.3F, is_passive_ ? 0.2F : 2))
                           .normalized();
      way_.side = Sign(random.Uniform(-1, 1));
      way_.angle = random.Uniform(-0.3F, 0.3F) * (is_passive_ ? 0.2F : 1);
      if (is_passive_) {
        way_.max_load = random.Uniform(1.2F, 4);
        way_.speed_mps = matchup.enemy.envelope.stall_mps() * random.Uniform(1.4F, 3);
        way_.follows = false;
      }
    } else if (ahead.dot(line) < 0.6F) {
      const float spare = self.speed_mps[0] / matchup.enemy.envelope.corner_mps() - 1;
      way_.tilt = (slope_ - (trades_ ? std::clamp(2 * spare, -0.6F, 0.6F) : 0)) *
                  Sign(self.top.At(0).dot(RightOf(ahead)));
    }
    return way_;
  }

 private:
  Steering hunt_;
  Steering way_;
  bool searches_;
  bool is_passive_;
  bool matches_;  // The pilot's speed.
  bool jinks_;
  bool trades_;        // Spare speed for height, as it turns.
  float whims_per_s_;  // At which it breaks off, to turn level or to fly straight.
  float slope_;        // It turns nose high or nose low.
  float busy_s_ = 0;
};

Sample SampleOf(const Engagements& now, const Matchup& matchup, const ValueWeights& weights) {
  const Features features = FeaturesOf(now, matchup);
  Sample sample{.worth = weights.Value(features)[0]};
  for (size_t i = 0; i < kFeatures; ++i) sample.features[i] = features[i][0];
  return sample;
}

void FlyOne(Turns turns, const ValueWeights& weights, Random& random, Sparring& sparring) {
  struct Step {
    float gained;
    float open;
    bool explored;
  };
  Matchup believed = DrawMatchup(turns, random);
  Opponent opponent(believed, random);
  const Matchup truth = DrawTruth(believed, random);
  Engagements now = DrawStart(believed, random);
  std::vector<Step> steps;
  Steering plan;
  while ((steps.empty() || steps.back().open > 0) && std::ssize(steps) < kSparring.most_decisions) {
    sparring.samples.push_back(SampleOf(now, believed, weights));
    const bool explores = random.Chance(kSparring.exploring);
    plan = Search(now, believed, opponent.expected(), plan, weights, explores, random);
    const Steering& its = opponent.Decide(now, believed, plan, weights, random);
    Steering flown = plan;
    if (plan.way != Steering::kAtOther || plan.tilt != 0)
      flown.tilt += random.Uniform(-1, 1) * kSparring.tilt_error;
    flown.max_load =
        std::min(flown.max_load, truth.own.envelope.max_g * random.Uniform(0.92F, 1.05F));
    now.Fly(Steerings({&flown, 1}), Steerings({&its, 1}), truth, kSparring.decide_every_s);
    steps.push_back({now.gained[0], now.open[0], explores});
    now = {now.own, now.enemy};
  }
  float later = SampleOf(now, believed, weights).worth;
  for (size_t back = 1; back <= steps.size(); ++back) {
    const Step& step = steps[steps.size() - back];
    Sample& sample = sparring.samples[sparring.samples.size() - back];
    const float valued = sample.worth;
    // What followed a random choice says nothing of the best one.
    if (!step.explored) sample.worth = step.gained + step.open * later;
    later = Mix(valued, sample.worth, kSparring.lambda);
  }
  ++sparring.fights;
  if (now.own.health[0] <= 0) {
    ++sparring.losses;
  } else if (now.enemy.health[0] <= 0) {
    ++sparring.kills;
  }
}

}  // namespace

Sparring Spar(Turns turns, const ValueWeights& weights, size_t samples, Random random) {
  Sparring sparring;
  while (sparring.samples.size() < samples) FlyOne(turns, weights, random, sparring);
  return sparring;
}

}  // namespace sortie::pilot::wing
