#include "pilot/families/thruster/avoidance/candidates.h"

#include <cstring>

namespace sortie::pilot::thruster {
namespace {

struct CandidatesTuning {
  // Regrets, where 1 is as bad as not moving.
  // For pointing the nose along the path, and for holding it still. Less gives up the wanted facing
  // too readily; more would rather slow down than do so.
  float along_path_regret = 0.25F;
  float held_regret = 0.3F;
  // For leaving the last choice. Less dithers between two equal ways; more clings to a worse one.
  float change_regret = 0.1F;
  // The most of that which is charged, unless it is dodging ships. More makes it slow to try a
  // wall's other side.
  float most_change_share = 0.25F;
  // For each step by which the stop comes sooner. Less, and it brakes where it could steer.
  float early_stop_regret = 0.4F;
  // The share of its regret that a sidestep bears. At 1, it does no better than standing still.
  float sidestep_regret_share = 0.35F;

  // What is proposed, in shares of the wanted speed. More entries find a closer fit for more CPU,
  // and a motion that is not proposed is never flown.
  // Straight on, down to backing away.
  std::array<float, 7> speeds = {0.85F, 0.7F, 0.5F, 0.3F, 0.15F, 0.0F, -0.3F};
  // Beside a moving piece, it may fly this many times as fast as that. At 1, it cannot draw away.
  float outrunning = 1.4F;
  // Of the sum of the present and the wanted velocity: a gentle turn that slows, if under a half.
  float blend = 0.4F;
  // Along a wall, each with each push off it.
  std::array<float, 3> slide_speeds = {1.0F, 0.65F, 0.3F};
  std::array<float, 2> slide_pushes = {0.03F, 0.15F};
  // Onwards, with a push away from all that is close.
  std::array<float, 3> way_out_speeds = {0.0F, 0.3F, 0.7F};
  float way_out_push = 0.25F;
  // Slower, with a multiple of the least dodge that would clear a ship.
  float hard_dodge_speed = 0.6F;
  float hard_dodge_factor = 2;
  // Past a gap's edge, in shares of the change of heading; and slower through the gap.
  std::array<float, 3> gap_leads = {0.0F, 0.3F, 0.8F};
  float gap_slow_speed = 0.65F;
  float gap_crawl_speed = 0.3F;
  // The last choice, moved a share of the way to the wanted one, sped up by a factor, or moved
  // aside.
  std::array<float, 2> refine_towards = {0.15F, 0.5F};
  float refine_faster = 1.15F;
  std::array<float, 2> refine_aside = {0.04F, 0.15F};
};
constexpr CandidatesTuning kCandidates;

// Velocities around the wanted one, as shares of its speed: along it, and across it. They have to
// reach far enough round to find an opening; each further spoke is one more rollout.
struct Ring {
  float along;
  float across;
  int spokes;
};
constexpr Ring kRings[] = {{1, 0.1F, 4},     {0.9F, 0.25F, 8}, {0.65F, 0.15F, 4}, {0.65F, 0.55F, 8},
                           {0.35F, 0.2F, 4}, {0, 0.35F, 4},    {0.1F, 0.9F, 8}};

}  // namespace

std::array<Vec3, 8> Spokes(const Situation& situation, const Vec3& forward) {
  constexpr float kDiagonal = 0.70710678F;
  const Vec3 right = situation.RightOf(forward);
  const Vec3 up = right.cross(forward);
  return {right,
          -right,
          up,
          -up,
          (right + up) * kDiagonal,
          (up - right) * kDiagonal,
          (right - up) * kDiagonal,
          (-right - up) * kDiagonal};
}

Candidates::Candidates(const Situation& situation, const Preference& preference,
                       const Candidate& previous, const Hints& hints, float to_beat)
    : situation_(situation),
      preference_(preference),
      wanted_(preference.velocity),
      previous_(previous),
      scale_mps_(std::max({wanted_.norm(), hints.gap_speed_mps,
                           std::min(kCandidates.outrunning * hints.body_velocity.norm(),
                                    situation.vehicle().top_speed_mps)})) {
  const Vec3& velocity = situation.forecast.settled_velocity;
  const Stance usual = preference.stance;
  Add(wanted_, usual);
  AddHinted(hints, usual);
  if (!hints.body_velocity.isZero()) AddHinted(hints, usual, hints.body_velocity);
  AddRings(UnitOr(wanted_, situation.LevelHeading()));
  Add(velocity, usual);
  Add((velocity + Limited(wanted_, velocity.norm())) * kCandidates.blend, usual);
  if (hints.gaps.size > 0) AddGaps(hints);
  if (!hints.missile_bearing.isZero()) AddBreaks(hints.missile_bearing);
  if (hints.try_other_stances) {
    for (const Stance stance : {Stance::kAlongPath, Stance::kHeld}) {
      Add(wanted_, stance);
      AddHinted(hints, stance, hints.body_velocity);
    }
  }
  if (usual != Stance::kThrust && situation.agility.must_turn()) {
    Add(wanted_, Stance::kThrust);
    AddHinted(hints, Stance::kThrust);
  }
  // A sidestep makes no headway, but is worth more than standing still.
  for (const Stance stance : {usual, Stance::kHeld}) {
    if (hints.sidestep.isZero()) break;
    Add(hints.sidestep, stance, kHeldSteps, kCandidates.sidestep_regret_share);
  }
  const Stance last = previous.stance == Stance::kAsWanted ? usual : previous.stance;
  const size_t last_choice = size_;
  Add(previous.velocity, last);
  // The way out that the last choice was sure of.
  Add(previous.velocity, previous.stance, previous.held_steps - 1);
  Rank(to_beat, last_choice);
}

void Candidates::Add(const Vec3& velocity, Stance stance, int held_steps, float regret_share) {
  if (held_steps <= 0 || size_ == kCapacity) return;
  const std::array stance_regrets = {0.0F, kCandidates.along_path_regret, kCandidates.held_regret,
                                     preference_.thrust_regret};
  Block& block = blocks_[size_ / kWidth];
  const size_t lane = size_ % kWidth;
  if (lane == 0) block = Block{};
  block.velocity.Set(lane, velocity);
  // The last term settles ties by the order of proposal, so that rounding does not.
  block.extra_regret[lane] =
      stance_regrets[static_cast<size_t>(stance)] +
      kCandidates.early_stop_regret * static_cast<float>(kHeldSteps - held_steps) +
      2e-5F * static_cast<float>(size_);
  block.regret_share[lane] = regret_share;
  stances_and_steps_[size_++] = {stance, held_steps};
}

Wide Candidates::Regrets(Block& block) const {
  const Wide speed_mps = block.velocity.Norm();
  block.velocity = block.velocity * (scale_mps_ / Max(speed_mps, scale_mps_));
  const WideVec3 off = block.velocity - WideVec3::All(wanted_);
  const WideVec3 change = block.velocity - WideVec3::All(previous_.velocity);
  const Wide of_speed = Square(Min(speed_mps, scale_mps_) - wanted_.norm());
  const Wide of_turn = off.Dot(off) - of_speed;
  const float per_scale2 = 1 / Square(scale_mps_);
  return block.regret_share *
         (preference_.weight * per_scale2 * (of_speed + preference_.turn_weight * of_turn) +
          kCandidates.change_regret *
              Min(change.Dot(change) * per_scale2,
                  preference_.turn_weight < 1 ? 1 : kCandidates.most_change_share) +
          block.extra_regret);
}

// Each one's place is the number that come before it. Counting has no branches to mispredict, and
// for so few is quicker than sorting.
void Candidates::Rank(float to_beat, size_t foremost) {
  std::array<float, kCapacity> regrets;
  // Floats above zero are in the order of their bits. The lowest eight say whose the key is.
  std::array<int32_t, kCapacity + kWidth> keys;
  for (size_t first = 0; first < size_; first += kWidth) {
    const Wide wide = Max(Regrets(blocks_[first / kWidth]), 0);
    for (size_t i = first; i < std::min(first + kWidth, size_); ++i) {
      regrets[i] = wide[i - first];
      keys[kept_] = (i == foremost ? 0 : std::bit_cast<int32_t>(regrets[i]) & ~0xFF) |
                    static_cast<int32_t>(i);
      kept_ += regrets[i] < to_beat ? 1 : 0;
    }
  }
  std::fill_n(&keys[kept_], kWidth, 0);
  for (size_t first = 0; first < kept_; first += kWidth) {
    Mask own;
    std::memcpy(&own, &keys[first], sizeof(own));
    Mask places{};
    for (size_t other = 0; other < kept_; ++other) places -= keys[other] < own;
    for (size_t lane = 0; lane < std::min(kWidth, kept_ - first); ++lane) {
      const size_t i = own[lane] & 0xFF;
      list_[places[lane]] = {blocks_[i / kWidth].velocity.At(i % kWidth),
                             stances_and_steps_[i].first, stances_and_steps_[i].second, regrets[i]};
    }
  }
}

void Candidates::AddHinted(const Hints& hints, Stance stance, const Vec3& rest) {
  const Vec3 wanted = wanted_ - rest;
  for (const float share : kCandidates.speeds) Add(rest + wanted * share, stance);
  if (!hints.wall_away.isZero()) {
    const Vec3 along_wall = wanted - hints.wall_away * std::min(0.0F, wanted.dot(hints.wall_away));
    for (const float share : kCandidates.slide_speeds) {
      for (const float push : kCandidates.slide_pushes) {
        Add(rest + along_wall * share + hints.wall_away * (push * scale_mps_), stance);
      }
    }
  }
  if (!hints.way_out.isZero()) {
    for (const float share : kCandidates.way_out_speeds) {
      Add(rest + wanted * share + hints.way_out * (kCandidates.way_out_push * scale_mps_), stance);
    }
  }
  if (!hints.dodge.isZero()) {
    Add(wanted_ + hints.dodge, stance);
    Add(wanted_ * kCandidates.hard_dodge_speed + hints.dodge * kCandidates.hard_dodge_factor,
        stance);
  }
}

void Candidates::AddRings(const Vec3& forward) {
  const std::array<Vec3, 8> spokes = Spokes(situation_, forward);
  for (const Ring& ring : kRings) {
    for (int i = 0; i < (situation_.plane ? 2 : ring.spokes); ++i) {
      Add(wanted_ * ring.along + spokes[i] * (ring.across * scale_mps_), preference_.stance);
    }
  }
}

void Candidates::AddBothWays(const Vec3& velocity) {
  Add(velocity, preference_.stance);
  if (preference_.stance != Stance::kThrust) Add(velocity, Stance::kThrust);
}

void Candidates::AddGaps(const Hints& hints) {
  const Vec3 heading = UnitOr(situation_.forecast.settled_velocity, Vec3::Zero());
  for (const Vec3& gap : hints.gaps) {
    // The arcs take the change of course as instant. A real one has to aim further round.
    for (const float further : kCandidates.gap_leads)
      AddBothWays(UnitOr(gap + (gap - heading) * further, gap) * hints.gap_speed_mps);
    AddBothWays(gap * (kCandidates.gap_slow_speed * hints.gap_speed_mps));
    Add(gap * (kCandidates.gap_crawl_speed * hints.gap_speed_mps), preference_.stance);
  }
  // Small changes to the last choice, by which it is refined from one decision to the next.
  const Vec3& last = previous_.velocity;
  AddBothWays(last);
  for (const float share : kCandidates.refine_towards) AddBothWays(last + (wanted_ - last) * share);
  AddBothWays(last * kCandidates.refine_faster);
  const std::array<Vec3, 8> spokes = Spokes(situation_, UnitOr(last, situation_.LevelHeading()));
  for (int i = 0; i < (situation_.plane ? 2 : 4); ++i) {
    for (const float share : kCandidates.refine_aside)
      Add(last + spokes[i] * (share * scale_mps_),
          previous_.stance == Stance::kThrust ? Stance::kThrust : preference_.stance);
  }
}

void Candidates::AddBreaks(const Vec3& bearing) {
  const std::array<Vec3, 8> spokes = Spokes(situation_, bearing);
  for (int i = 0; i < (situation_.plane ? 2 : 8); ++i) AddBothWays(spokes[i] * scale_mps_);
  const Vec3 reversed = -Across(situation_.forecast.settled_velocity, bearing);
  AddBothWays(UnitOr(reversed, spokes[0]) * scale_mps_);
}

}  // namespace sortie::pilot::thruster
