#pragma once

#include <array>
#include <cstdint>

#include "pilot/avoid/rollout.h"

namespace sortie::pilot {

// What the nose does.
enum class Stance : uint8_t {
  kAsWanted,
  kAlongPath,  // Points along the path or straight against it, whichever is nearer.
  kHeld,       // Stops turning.
};

struct Candidate {
  Vec3 velocity;
  Stance stance = Stance::kAsWanted;
  int held_steps = kHeldSteps;
  float regret = 0;  // For not being what was wanted; 1 is as bad as not moving.
};

// What the dangers on the wanted path suggest.
struct Hints {
  Vec3 wall_away;  // Unit, or zero.
  Vec3 way_out;
  Vec3 dodge;
  Vec3 sidestep;  // A velocity that brings the hull in line with the way on, or zero.
  bool try_other_stances;
};

// The motions worth trying instead of the wanted one, least regret first.
class Candidates {
 public:
  Candidates(const Situation& situation, const Vec3& wanted, const Candidate& previous,
             const Hints& hints);

  const Candidate* begin() const { return list_.data(); }
  const Candidate* end() const { return list_.data() + size_; }

 private:
  void Add(const Vec3& velocity, Stance stance, int held_steps = kHeldSteps);
  void AddHinted(const Hints& hints, Stance stance);
  void AddRings(const Vec3& forward);

  Vec3 wanted_;
  Candidate previous_;
  float scale_mps_;
  std::array<Candidate, 128> list_;
  size_t size_ = 0;
};

}  // namespace sortie::pilot
