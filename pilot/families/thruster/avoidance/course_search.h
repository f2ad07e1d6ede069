#pragma once

#include "pilot/families/thruster/avoidance/allowance.h"
#include "pilot/families/thruster/avoidance/course_candidates.h"
#include "pilot/families/thruster/avoidance/course_rollout.h"
#include "pilot/families/thruster/avoidance/missile_danger.h"
#include "pilot/families/thruster/avoidance/ship_danger.h"

namespace sortie::pilot::thruster {

// The dangers of one decision of a CourseSelector, and the plans that it tries against them.
class CourseSearch {
 public:
  struct Choice {
    CoursePlan plan;
    float cost = kFar;
    CourseRollout::Verdict walls;
    float traffic_cost = 0;
  };
  struct Wish {
    const Intent& intent;
    const std::optional<RouteGuide>& guide;
    Vec3 course;
    Escape last_escape;
    float caution;  // As for CourseRollout.
  };

  CourseSearch(const Situation& situation, const Wish& wish, HullSweep& sweep);

  const MissileDanger& missiles() const { return missiles_; }
  const ShipDanger& ships() const { return ships_; }
  bool has_walls() const { return walls_.any(); }

  CoursePlan PlanFor(const Vec3& course, float speed_mps, bool is_wanted) const;
  // Tries ways out until one is good, the most likely first.
  Choice WithEscape(CoursePlan plan, float give_up_cost, size_t most_tries);
  ShipDanger::Verdict JudgeShips(const Move& move);
  float JudgeMissiles(const Move& move);
  // Takes a plan that has its way out already in place of `best`, if it is better. `now` is its
  // move.
  void Reconsider(const CoursePlan& plan, const Move& now, float regret, Choice& best);
  // Tries other courses, for as long as the allowance lasts.
  void Improve(CourseCandidates& candidates, uint32_t shuffle, Allowance& allowance, Choice& best);
  // Notes what the wanted motion would meet.
  void Explain(const CoursePlan& wanted);
  // Last of all: notes that, the chosen one, and the first others that were tried.
  void ExplainOptions(const CoursePlan& wanted, float wanted_regret, const Choice& chosen,
                      bool is_wanted);

 private:
  int spent() const;

  const Situation& situation_;
  Escape last_escape_;
  bool has_route_;
  bool minds_ships_;
  int tracks_ = 0;
  MissileDanger missiles_;
  ShipDanger ships_;
  WallDanger walls_;
  CourseRollout rollout_;
  std::vector<CourseCandidate> tried_;  // Only for an explanation.
};

}  // namespace sortie::pilot::thruster
