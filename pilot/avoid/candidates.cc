#include "pilot/avoid/candidates.h"

namespace sortie::pilot {
namespace {

constexpr float kStanceRegret[] = {0, 0.25F, 0.3F};
// For leaving the last choice, which keeps the pilot from dithering between two equal ways.
constexpr float kChangeRegret = 0.1F;

constexpr float kSidestepRegret = 0.35F;

// Velocities around the wanted one, as shares of its speed: along it, and across it.
struct Ring {
  float along;
  float across;
  int spokes;
};
constexpr Ring kRings[] = {{1, 0.1F, 4},     {0.9F, 0.25F, 8}, {0.65F, 0.15F, 4}, {0.65F, 0.55F, 8},
                           {0.35F, 0.2F, 4}, {0, 0.35F, 4},    {0.1F, 0.9F, 8}};

}  // namespace

Candidates::Candidates(const Situation& situation, const Vec3& wanted, const Candidate& previous,
                       const Hints& hints)
    : wanted_(wanted),
      previous_(previous),
      scale_mps_(std::max(wanted.norm(), 0.5F * situation.vehicle().cruise_mps)) {
  const Vec3& velocity = situation.forecast.settled_velocity;
  AddHinted(hints, Stance::kAsWanted);
  AddRings(UnitOr(wanted, Nose(situation.motion().world_from_body)));
  Add(velocity, Stance::kAsWanted);
  Add((velocity + Limited(wanted, velocity.norm())) * 0.4F, Stance::kAsWanted);
  if (hints.try_other_stances) {
    for (const Stance stance : {Stance::kAlongPath, Stance::kHeld}) {
      Add(wanted, stance);
      AddHinted(hints, stance);
    }
  }
  // A sidestep makes no headway, but is worth more than standing still.
  for (const Stance stance : {Stance::kAsWanted, Stance::kHeld}) {
    if (hints.sidestep.isZero()) break;
    Add(hints.sidestep, stance);
    list_[size_ - 1].regret *= kSidestepRegret;
  }
  Add(previous.velocity, previous.stance);
  // The way out that the last choice was sure of.
  Add(previous.velocity, previous.stance, previous.held_steps - 1);
  std::sort(list_.begin(), list_.begin() + static_cast<ptrdiff_t>(size_),
            [](const Candidate& a, const Candidate& b) { return a.regret < b.regret; });
}

void Candidates::Add(const Vec3& velocity, Stance stance, int held_steps) {
  if (held_steps <= 0) return;
  const Vec3 possible = Limited(velocity, scale_mps_);
  const float regret = ((possible - wanted_).squaredNorm() +
                        kChangeRegret * std::min((possible - previous_.velocity).squaredNorm(),
                                                 Square(scale_mps_ / 2))) /
                           Square(scale_mps_) +
                       kStanceRegret[static_cast<size_t>(stance)] +
                       0.4F * static_cast<float>(kHeldSteps - held_steps);
  // The last term settles ties by the order of proposal, so that rounding does not.
  list_[size_] = {possible, stance, held_steps, regret + 2e-5F * static_cast<float>(size_)};
  ++size_;
}

void Candidates::AddHinted(const Hints& hints, Stance stance) {
  for (const float share : {0.85F, 0.7F, 0.5F, 0.3F, 0.15F, 0.0F, -0.3F})
    Add(wanted_ * share, stance);
  if (!hints.wall_away.isZero()) {
    const Vec3 along_wall =
        wanted_ - hints.wall_away * std::min(0.0F, wanted_.dot(hints.wall_away));
    for (const float share : {1.0F, 0.65F, 0.3F}) {
      for (const float push : {0.03F, 0.15F}) {
        Add(along_wall * share + hints.wall_away * (push * scale_mps_), stance);
      }
    }
  }
  if (!hints.way_out.isZero()) {
    for (const float share : {0.0F, 0.3F, 0.7F}) {
      Add(wanted_ * share + hints.way_out * (0.25F * scale_mps_), stance);
    }
  }
  if (!hints.dodge.isZero()) {
    Add(wanted_ + hints.dodge, stance);
    Add(wanted_ * 0.6F + hints.dodge * 2, stance);
  }
}

void Candidates::AddRings(const Vec3& forward) {
  const Vec3 right = RightOf(forward);
  const Vec3 up = right.cross(forward);
  constexpr float kDiagonal = 0.70710678F;
  const std::array<Vec3, 8> spokes = {right,
                                      up,
                                      -right,
                                      -up,
                                      (right + up) * kDiagonal,
                                      (up - right) * kDiagonal,
                                      (right - up) * kDiagonal,
                                      (-right - up) * kDiagonal};
  for (const Ring& ring : kRings) {
    for (int i = 0; i < ring.spokes; ++i) {
      Add(wanted_ * ring.along + spokes[i] * (ring.across * scale_mps_), Stance::kAsWanted);
    }
  }
}

}  // namespace sortie::pilot
