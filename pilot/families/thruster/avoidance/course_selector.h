#pragma once

#include "pilot/families/thruster/avoidance/course_search.h"
#include "pilot/families/thruster/avoidance/responder.h"
#include "pilot/families/thruster/avoidance/turn_away.h"

namespace sortie::pilot::thruster {

// Avoidance for a craft that follows its nose. It picks the course and the speed nearest to the
// intent that keep clear of everything and leave a way out, and flies that way out if nothing
// better turns up. For a craft that cannot stop, that is a loop or a turn, or its route.
class CourseSelector {
 public:
  // `attitude` is the intent's, with any aiming worked out. `sweep` is scratch space.
  void Choose(const Situation& situation, const Intent& intent, const Attitude& attitude,
              const std::optional<RouteGuide>& guide, HullSweep& sweep);

  // The next state does not follow from the last.
  void Forget() { chosen_at_s_ = kNever; }
  bool StillHolds(const Situation& situation) const;

  // What to fly now, for the present aim.
  Move MoveFor(const Situation& situation, const Attitude& wanted) const;
  void Explain(v1::Explanation& why) const;
  const char* response() const { return responder_.name(); }

 private:
  float Caution(const Situation& situation, float since_s);
  void ReconsiderLastPlan(const Situation& situation, const Attitude& attitude,
                          const CourseCandidates& candidates, CourseSearch& search,
                          CourseSearch::Choice& best) const;

  CoursePlan plan_{Vec3::UnitX()};
  double chosen_at_s_ = kNever;
  Vec3 onward_ = Vec3::UnitX();  // Where the plan's way out led, when it was chosen.
  Allowance allowance_;
  float held_up_s_ = 0;
  uint32_t decisions_ = 0;
  bool aims_ = false;  // The nose follows the wanted attitude, and not the plan's course.
  bool is_wanted_ = false;
  Unpinning unpinning_;
  Responder responder_;
};

}  // namespace sortie::pilot::thruster
