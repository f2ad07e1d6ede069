#pragma once

#include "pilot/families/wing/avoidance/point_mass.h"
#include "pilot/families/wing/routes/air_route.h"

namespace sortie::pilot::wing {

// The way out of a valley that is too narrow to turn in: along it, climbing all the while, to where
// a circle fits.
class ValleyWay {
 public:
  // From where that rollout has got to. Nothing for a dead end.
  static std::optional<ValleyWay> Find(const Situation& situation, const PointMass& from);

  // These two are for an aircraft that has `moved` from where it is now. The first advances `fix`.
  Setpoint SetpointAt(const Situation& situation, const Vec3& moved, const Path& path,
                      AirRoute::Fix& fix) const;
  // Whether it is on the way, and high enough for the rest of it.
  bool IsJoined(const Situation& situation, const Vec3& moved, const Path& path,
                const AirRoute::Fix& fix) const;

  // Call at each decision.
  void Advance(const Situation& situation) { fix_ = route_.Locate(Local(situation), fix_); }
  const AirRoute::Fix& fix() const { return fix_; }

 private:
  Vec3 Local(const Situation& situation) const {
    return Between(route_.origin, situation.self.motion.position);
  }

  AirRoute route_;
  AirRoute::Fix fix_;
  float least_mps_ = 0;
  float most_mps_ = 0;
};

}  // namespace sortie::pilot::wing
