#pragma once

#include "pilot/families/thruster/avoidance/velocity_selector.h"
#include "pilot/families/thruster/control/thruster_controller.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot {

// Flies hover craft, space craft and planar ships.
class ThrusterPilot final : public Pilot {
 public:
  ThrusterPilot(const Ship& ship, Orders& orders, FlightStrip& strip, uint64_t world_seed)
      : Pilot(ship, orders, strip, world_seed), controller_(*ship.vehicle) {}

  Controls Fly(const Inputs& inputs) override;
  Fallback PlanFallback(float after_s) const override { return controller_.PlanFallback(after_s); }
  uint8_t TakeReversedAxes() override { return controller_.TakeReversedAxes(); }
  Disclosure Disclose() const override { return {mind_.target, plan_, intent_.velocity}; }
  void ForgetMotion() override {
    controller_.ForgetMotion();
    selector_.Forget();
  }
  void Prefetch() const override;
  void PrefetchFurther(const Ships& ships) const override;

 private:
  void Think(const Situation& situation);
  Attitude WantedAttitude(const Situation& situation) const;
  void Explain(const Situation& situation, const Attitude& wanted) const;

  Intent intent_;
  VelocityChange plan_{Vec3::Zero(), 1};
  VelocitySelector selector_;
  ThrusterController controller_;
};

}  // namespace sortie::pilot
