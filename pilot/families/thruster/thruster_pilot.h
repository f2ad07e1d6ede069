#pragma once

#include "pilot/families/thruster/avoidance/course_selector.h"
#include "pilot/families/thruster/avoidance/velocity_selector.h"
#include "pilot/families/thruster/control/thruster_controller.h"
#include "pilot/families/thruster/thruster_craft.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot::thruster {

// Flies hover craft, space craft and planar ships.
class ThrusterPilot final : public Pilot {
 public:
  static bool Flies(const v1::VehicleType& sheet) {
    return sheet.has_thrusters() || sheet.has_planar();
  }
  static Abilities AbilitiesOf(const v1::VehicleType& sheet);

  static std::shared_ptr<TypeKnowledge> FirstKnowledgeOf(const v1::VehicleType& sheet) {
    return std::make_shared<Learner>(sheet);
  }

  explicit ThrusterPilot(const Setup& setup);

  Controls Fly(const Inputs& inputs) override;
  Fallback PlanFallback(float after_s) const override { return controller_.PlanFallback(after_s); }
  uint8_t TakeReversedAxes() override { return controller_.estimator().watch().TakeReversedAxes(); }
  Disclosure Disclose() const override {
    return {.target = memory_.target,
            .plan = plan_,
            .wish = own_.intent.velocity,
            .ticket = memory_.ticket,
            .intercepts = gunner_.intercepts(),
            .is_withdrawn = memory_.berth || memory_.goes_home};
  }
  void ForgetMotion() override {
    controller_.estimator().ForgetMotion();
    selector_.Forget();
    courses_.Forget();
  }
  void Relocate() override;
  RouteClient* route_client() override { return &own_.navigator; }
  bool has_news() const override {
    return Pilot::has_news() || own_.navigator.has_request() || controller_.estimator().has_news();
  }
  int Confer(const Ship& self, const Clock& clock, Conference& conference) override {
    return controller_.estimator().Confer(self, clock.now_s, conference);
  }
  v1::VehicleType LearntSheet(const Ship& self) const override;
  void Save(const SaveFrame& frame, saved::Pilot& out) const override;
  void Restore(const saved::Pilot& memory, const RestoreFrame& frame) override;
  void Prefetch() const override;
  void PrefetchFurther(const Ships& ships) const override;

 private:
  void Think(const Situation& situation, const Repertoire& repertoire);
  Doing Describe(const Situation& situation) const;
  Attitude WantedAttitude(const Situation& situation) const;
  Move Avoid(const Situation& situation, const Attitude& wanted, bool thinks, HullSweep& scratch);
  void Explain(const Situation& situation, const Attitude& wanted) const;

  VelocityChange plan_{Vec3::Zero(), 1};
  bool followed_nose_ = false;
  VelocitySelector selector_;
  ThrusterController controller_;
  Memory own_;
  CourseSelector courses_;  // In place of selector_, for a craft that follows its nose.
};

}  // namespace sortie::pilot::thruster
