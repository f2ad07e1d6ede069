#include "pilot/families/wing/foresight/habits.h"

#include <numeric>

namespace sortie::pilot::wing {
namespace {

struct HabitsTuning {
  // The time constant with which the fits are forgotten. Shorter
  // takes a roll for a change of mind; longer is slow to see it break off.
  float memory_s = 2.5F;
  // A wrong throttle counts for this much of a wrong pull.
  float throttle_weight = 0.4F;
  // The misfit that is charged to going on as it is, which would otherwise always fit.
  float steady_misfit = 0.35F;
  // A guess that fits worse by this is less likely by a factor of e. Less bets all on one.
  float doubt = 0.12F;
  // An enemy that fights back is given at least this chance of turning on the pilot now. Less,
  // and it counts on each lull in a pursuit to last.
  float least_hostile = 0.8F;
  // A guess under this weight is not worth its rollouts.
  float least_weight = 0.15F;
  // The slow guess, as a share of the corner speed.
  float slow_share = 0.7F;
  // One that goes on as it is has its throttle open above this, is turning above this, and holds
  // its climb within these. Off, and a bomber's level turn is taken for a loop.
  float full_power = 0.8F;
  float turning_g = 0.5F;
  float level_sine = 0.25F;
  float level_g = 0.3F;
};
constexpr HabitsTuning kHabits;

// The guesses before kLevel are pursuits.
enum Lane : size_t { kAtCorner, kFlatOut, kSlow, kMatching, kPureFlatOut, kLevel, kSteady, kRuns };

}  // namespace

Habits::Guesses Habits::Watch(const Engagements& now, Matchup& matchup, float since_s) {
  const Fighters& enemy = now.enemy;
  const Performance& can = matchup.enemy;
  const float corner_mps = can.envelope.corner_mps();
  const Vec3 ahead = enemy.ahead.At(0);
  const Vec3 lift = enemy.top.At(0) * enemy.load[0];
  const Vec3 turning = Across(lift - Vec3::UnitZ() * (matchup.gravity_mps2 / kG), ahead);
  const View view = enemy.See(now.own, can, matchup.gravity_mps2);
  const float power = enemy.power[0];
  const float steady_mps = power > kHabits.full_power ? kFar : enemy.speed_mps[0];

  std::array<Steering, kWidth> guesses;
  guesses[kAtCorner] = {.speed_mps = corner_mps, .follows = true};
  guesses[kFlatOut] = {.follows = true};
  guesses[kSlow] = {.speed_mps = kHabits.slow_share * corner_mps, .follows = true};
  guesses[kMatching] = {
      .lead = 0, .speed_mps = std::max(now.own.speed_mps[0], corner_mps), .follows = true};
  guesses[kPureFlatOut] = {.lead = 0};
  guesses[kLevel] = {.way = Steering::kTurning,
                     .side = Sign(view.line.At(0).dot(RightOf(ahead))),
                     .speed_mps = steady_mps};
  guesses[kSteady] =
      turning.norm() < kHabits.turning_g
          ? Steering{.way = Steering::kTowards, .direction = ahead, .speed_mps = steady_mps}
          : Steering{.way = Steering::kAround,
                     .direction = ahead.cross(lift).normalized(),
                     .max_load = lift.norm(),
                     .speed_mps = steady_mps};
  if (std::abs(ahead.z()) < kHabits.level_sine && std::abs(turning.z()) < kHabits.level_g &&
      turning.norm() >= kHabits.turning_g) {
    guesses[kSteady].way = Steering::kTurning;
    guesses[kSteady].angle = std::asin(ahead.z());
    guesses[kSteady].side = Sign(turning.dot(RightOf(ahead)));
  }
  guesses[kRuns] = {.way = Steering::kTowards, .direction = -view.line.At(0)};

  const Fighters::Demand demand = enemy.Steer(Steerings(guesses), view, now.own, can,
                                              matchup.gravity_mps2, Outlook::kStageS / 8);
  const Wide most = Max(enemy.MostLoad(can), 2);
  const WideVec3 wanted = demand.lift * Min(most / Max(demand.lift.Norm(), 1e-3F), 1);
  Wide pull_misfit = (wanted - WideVec3::All(lift)).Norm() / most;
  pull_misfit[kSteady] = kHabits.steady_misfit;
  const Wide misfit =
      pull_misfit + kHabits.throttle_weight *
                        Abs(enemy.PowerFor(demand, can.envelope, matchup.gravity_mps2) - power);

  std::array<float, kWidth> weights{};
  const float share = Follows(since_s, kHabits.memory_s);
  for (size_t i = 0; i < kWidth; ++i) {
    misfits_[i] += (misfit[i] - misfits_[i]) * share;
    weights[i] = std::exp(-misfits_[i] / kHabits.doubt);
  }
  const auto sum = [&](size_t from, size_t to) {
    return std::accumulate(weights.begin() + from, weights.begin() + to, 1e-30F);
  };
  matchup.hurries = (weights[kFlatOut] + weights[kPureFlatOut]) / sum(0, kLevel);

  // Pursuits differ little within a stage, so the likeliest two stand for them all.
  const float hostile =
      matchup.opposes > 0 ? std::max(sum(0, kLevel) / sum(0, kWidth), kHabits.least_hostile) : 0;
  std::array<size_t, kWidth> order{};
  std::iota(order.begin(), order.end(), 0);
  const auto likelier = [&](size_t a, size_t b) {
    return std::pair(-weights[a], a) < std::pair(-weights[b], b);
  };
  std::sort(order.begin(), order.begin() + kLevel, likelier);
  std::sort(order.begin() + kLevel, order.end(), likelier);
  const float second = weights[order[1]] / (weights[order[0]] + weights[order[1]] + 1e-30F);
  Guesses chosen;
  float total = 0;
  for (const Guess& guess :
       {Guess{guesses[order[0]], hostile * (1 - second)},
        Guess{guesses[order[1]], hostile * second}, Guess{guesses[order[kLevel]], 1 - hostile}}) {
    if (guess.weight < kHabits.least_weight) continue;
    chosen.likeliest[chosen.count++] = guess;
    total += guess.weight;
  }
  for (Guess& guess : chosen.likeliest) guess.weight /= total;
  return chosen;
}

}  // namespace sortie::pilot::wing
