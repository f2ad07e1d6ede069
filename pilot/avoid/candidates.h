#pragma once

#include <array>
#include <cstdint>

#include "pilot/avoid/arcs.h"
#include "pilot/avoid/rollout.h"

namespace sortie::pilot {

// What the nose does.
enum class Stance : uint8_t {
  kAsWanted,
  kAlongPath,  // Points along the path or straight against it, whichever is nearer.
  kHeld,       // Stops turning.
  kThrust,     // Brings the main thruster to bear, and then points along the path.
};

struct Candidate {
  Vec3 velocity;
  Stance stance = Stance::kAsWanted;
  int held_steps = kHeldSteps;
  float regret = 0;  // For not being what was wanted; 1 is as bad as not moving.
};

// What a response makes of the wanted motion.
struct Preference {
  float RegretFor(const Vec3& other, float scale_mps) const;

  Vec3 velocity;
  float weight = 1;
  // A change of direction against a change of speed. Below 1, it would rather go round than wait.
  float turn_weight = 1;
  Stance stance = Stance::kAsWanted;
  float thrust_regret = 0;  // For giving up the wanted facing in order to push harder.
};

// What the dangers on the wanted path suggest.
struct Hints {
  Vec3 wall_away;  // Unit, or zero.
  Vec3 way_out;
  Vec3 dodge;
  Vec3 sidestep;  // A velocity that brings the hull in line with the way on, or zero.
  bool try_other_stances;
  Directions gaps;
  float gap_speed_mps;
  Vec3 missile_bearing;  // Unit, or zero.
};

// The motions worth trying instead of the wanted one, least regret first.
class Candidates {
 public:
  Candidates(const Situation& situation, const Preference& preference, const Candidate& previous,
             const Hints& hints);

  const Candidate* begin() const { return list_.data(); }
  const Candidate* end() const { return list_.data() + size_; }

 private:
  void Add(const Vec3& velocity, Stance stance, int held_steps = kHeldSteps);
  void AddHinted(const Hints& hints, Stance stance);
  void AddRings(const Vec3& forward);
  void AddGaps(const Hints& hints);
  void AddBreaks(const Vec3& bearing);
  // With the preferred stance, and with the main thruster.
  void AddBothWays(const Vec3& velocity);

  const Situation& situation_;
  Preference preference_;
  Vec3 wanted_;
  Candidate previous_;
  float scale_mps_;
  std::array<Candidate, 256> list_;
  size_t size_ = 0;
};

}  // namespace sortie::pilot
