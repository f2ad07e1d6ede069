#pragma once

#include "pilot/families/rotor/fault_watch.h"
#include "pilot/families/rotor/rotor_craft.h"
#include "pilot/families/thruster/hover_pilot.h"

namespace sortie::pilot::rotor {

// Flies helicopters and multirotors.
class RotorPilot final : public thruster::HoverPilot {
 public:
  static bool Flies(const v1::VehicleType& sheet) { return sheet.has_rotorcraft(); }
  static Abilities AbilitiesOf(const v1::VehicleType& sheet);

  explicit RotorPilot(const Setup& setup) : HoverPilot(setup), controller_(*setup.ship.vehicle) {}

  Controls Fly(const Inputs& inputs) override;
  Composure composure() const override {
    const bool is_calm =
        HoverPilot::composure() == Composure::kCalm && !selector_.is_among_walls() &&
        controller_.estimator().knows_all() &&
        (rotor_.stage == Memory::Stage::kFlying || rotor_.stage == Memory::Stage::kResting);
    return is_calm ? Composure::kCalm : Composure::kTense;
  }
  Fallback PlanFallback(float /*after_s*/) const override { return controller_.PlanFallback(); }
  uint8_t TakeReversedAxes() override { return controller_.TakeReversedAxes(); }
  void ForgetMotion() override {
    controller_.estimator().ForgetMotion();
    HoverPilot::ForgetMotion();
  }
  void Relocate() override;
  bool has_news() const override { return HoverPilot::has_news() || faults_.has_news(); }
  int Confer(const Ship& self, const Clock& clock, Conference& conference) override;
  v1::VehicleType LearntSheet(const Ship& self) const override { return self.vehicle->sheet; }
  void Save(const SaveFrame& frame, saved::Pilot& out) const override;
  void Restore(const saved::Pilot& memory, const RestoreFrame& frame) override;

 private:
  Doing Describe(const Situation& situation) const override;
  RotorController::Wish WishFor(const Situation& situation, const thruster::Move& move,
                                const thruster::Attitude& wanted,
                                const std::optional<RocketShot>& rocket) const;

  RotorController controller_;
  FaultWatch faults_;
  Memory rotor_;
  uint32_t orders_edition_ = 0;
};

}  // namespace sortie::pilot::rotor
