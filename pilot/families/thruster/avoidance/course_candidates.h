#pragma once

#include "pilot/families/thruster/avoidance/candidates.h"

namespace sortie::pilot::thruster {

struct CourseCandidate {
  Vec3 course;
  float speed_mps;
  float regret;  // For not being what was wanted; 1 is about as bad as not moving.
};

// The courses and speeds worth trying instead of the wanted ones, for a craft that follows its
// nose.
class CourseCandidates {
 public:
  struct Wish {
    Vec3 course;
    float speed_mps;
    bool aims;  // Any other course takes the guns off the target.
    const Preference& preference;
    Vec3 last_course;
  };

  CourseCandidates(const Situation& situation, const Wish& wish);

  float Regret(const Vec3& course, float speed_mps) const;
  void Propose(const Hints& hints, const std::optional<CourseCandidate>& last);
  // One with less regret than `to_beat`, that has not been taken yet. Those that the dangers
  // suggest come first, and then the others in a mixed order that `shuffle` varies, so that a
  // search that is cut short still looks all round.
  const CourseCandidate* Take(float to_beat, uint32_t shuffle);

 private:
  void Add(const Vec3& course, float speed_mps);
  void AddRing(const Vec3& axis, float angle, int spokes, float speed_mps);

  const Situation& situation_;
  Wish wish_;
  float scale_mps_;
  std::array<CourseCandidate, 128> list_;
  size_t size_ = 0;
  size_t suggested_ = 0;
  size_t taken_ = 0;
};

}  // namespace sortie::pilot::thruster
