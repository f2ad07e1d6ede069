#pragma once

#include <array>
#include <cstdint>

#include "pilot/families/thruster/avoidance/arcs.h"
#include "pilot/families/thruster/avoidance/rollout.h"

namespace sortie::pilot::thruster {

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
  Vec3 missile_bearing;               // Unit, or zero.
  Vec3 body_velocity = Vec3::Zero();  // Of the nearest moving piece.
};

// Across `forward`. A planar ship has only the first two.
std::array<Vec3, 8> Spokes(const Situation& situation, const Vec3& forward);

// The motions worth trying instead of the wanted one. The last choice comes first, since it is
// usually hard to beat, and the others follow by rising regret.
class Candidates {
 public:
  // Those with `to_beat` of regret or more are left out.
  Candidates(const Situation& situation, const Preference& preference, const Candidate& previous,
             const Hints& hints, float to_beat);

  std::span<const Candidate> all() const { return {list_.data(), kept_}; }

 private:
  static constexpr size_t kCapacity = 256;

  // Eight proposals.
  struct Block {
    WideVec3 velocity;
    Wide extra_regret;  // Beyond that of the velocity.
    Wide regret_share;
  };

  void Add(const Vec3& velocity, Stance stance, int held_steps = kHeldSteps,
           float regret_share = 1);
  // `rest` is the velocity that counts as standing still.
  void AddHinted(const Hints& hints, Stance stance, const Vec3& rest = Vec3::Zero());
  void AddRings(const Vec3& forward);
  void AddGaps(const Hints& hints);
  void AddBreaks(const Vec3& bearing);
  // With the preferred stance, and with the main thruster.
  void AddBothWays(const Vec3& velocity);
  // Limits the velocities too.
  Wide Regrets(Block& block) const;
  void Rank(float to_beat, size_t foremost);

  const Situation& situation_;
  Preference preference_;
  Vec3 wanted_;
  Candidate previous_;
  float scale_mps_;
  std::array<Block, kCapacity / kWidth> blocks_;
  std::array<std::pair<Stance, uint8_t>, kCapacity> stances_and_steps_;
  size_t size_ = 0;
  std::array<Candidate, kCapacity> list_;
  size_t kept_ = 0;
};

}  // namespace sortie::pilot::thruster
