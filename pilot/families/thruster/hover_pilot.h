#pragma once

#include "pilot/families/thruster/avoidance/course_selector.h"
#include "pilot/families/thruster/avoidance/velocity_selector.h"
#include "pilot/families/thruster/thruster_craft.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot::thruster {

// Guidance and avoidance for any craft that an Agility describes: from a goal down to a Move. What
// derives from it learns that Agility, and works the controls.
class HoverPilot : public Pilot {
 public:
  Disclosure Disclose() const override {
    return {.target = memory_.target,
            .plan = plan_,
            .wish = own_.intent.velocity,
            .ticket = memory_.ticket,
            .intercepts = gunner_.intercepts(),
            .is_withdrawn = memory_.berth || memory_.goes_home};
  }
  Composure composure() const override {
    return followed_nose_ || memory_.berth ? Composure::kTense : selector_.composure();
  }
  void ForgetMotion() override {
    selector_.Forget();
    courses_.Forget();
  }
  void Relocate() override;
  RouteClient* route_client() override { return &own_.navigator; }
  bool has_news() const override { return Pilot::has_news() || own_.navigator.has_request(); }

 protected:
  using Pilot::Pilot;

  // A tick is these four in turn. The first returns whether it has taken a decision.
  bool Plan(const Situation& situation, const Inputs& inputs, Craft& craft);
  Attitude WantedAttitude(const Situation& situation) const;
  Move Avoid(const Situation& situation, const Attitude& wanted, bool thinks, HullSweep& scratch);
  void FinishTick(const Situation& situation, const Inputs& inputs, const Move& move,
                  const Attitude& wanted);

  virtual Doing Describe(const Situation& situation) const;

  VelocityChange plan_{Vec3::Zero(), 1};
  bool followed_nose_ = false;
  VelocitySelector selector_;
  Memory own_;
  CourseSelector courses_;  // In place of selector_, for a craft that follows its nose.

 private:
  void Think(const Situation& situation, const Repertoire& repertoire, Craft& craft);
  void Explain(const Situation& situation, const Attitude& wanted) const;
};

}  // namespace sortie::pilot::thruster
