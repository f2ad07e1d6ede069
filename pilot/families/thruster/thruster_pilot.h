#pragma once

#include "pilot/families/thruster/control/thruster_controller.h"
#include "pilot/families/thruster/hover_pilot.h"

namespace sortie::pilot::thruster {

// Flies hover craft, space craft and planar ships.
class ThrusterPilot final : public HoverPilot {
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
  Composure composure() const override {
    return controller_.estimator().watch().is_judged() ? HoverPilot::composure()
                                                       : Composure::kTense;
  }
  Fallback PlanFallback(float after_s) const override { return controller_.PlanFallback(after_s); }
  uint8_t TakeReversedAxes() override { return controller_.estimator().watch().TakeReversedAxes(); }
  void ForgetMotion() override {
    controller_.estimator().ForgetMotion();
    HoverPilot::ForgetMotion();
  }
  bool has_news() const override {
    return HoverPilot::has_news() || controller_.estimator().has_news();
  }
  int Confer(const Ship& self, const Clock& clock, Conference& conference) override {
    return controller_.estimator().Confer(self, clock.now_s, conference);
  }
  v1::VehicleType LearntSheet(const Ship& self) const override;
  void Save(const SaveFrame& frame, saved::Pilot& out) const override;
  void Restore(const saved::Pilot& memory, const RestoreFrame& frame) override;

 private:
  ThrusterController controller_;
};

}  // namespace sortie::pilot::thruster
