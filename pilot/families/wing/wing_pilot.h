#pragma once

#include "pilot/families/wing/avoidance/ground_guard.h"
#include "pilot/families/wing/avoidance/missile_run.h"
#include "pilot/families/wing/avoidance/speed_limits.h"
#include "pilot/families/wing/avoidance/traffic.h"
#include "pilot/families/wing/control/wing_controller.h"
#include "pilot/families/wing/guidance/bombsight.h"
#include "pilot/families/wing/wing_craft.h"
#include "pilot/tactics/pilot.h"

namespace sortie::pilot::wing {

// Flies aircraft.
class WingPilot final : public Pilot {
 public:
  static bool Flies(const v1::VehicleType& sheet) { return sheet.has_fixed_wing(); }
  static Abilities AbilitiesOf(const v1::VehicleType& sheet);

  explicit WingPilot(const Setup& setup)
      : Pilot(setup),
        controller_(*setup.ship.vehicle),
        has_brakes_(setup.ship.vehicle->sheet.systems().wheel_brakes()) {}

  Controls Fly(const Inputs& inputs) override;
  Composure composure() const override { return is_calm_ ? Composure::kCalm : Composure::kTense; }
  Fallback PlanFallback(float after_s) const override;
  uint8_t TakeReversedAxes() override { return controller_.TakeReversedAxes(); }
  Disclosure Disclose() const override;
  void ForgetMotion() override { controller_.ForgetMotion(); }
  void Relocate() override;
  v1::VehicleType LearntSheet(const Ship& self) const override;
  void Save(const SaveFrame& frame, saved::Pilot& out) const override;
  void Restore(const saved::Pilot& memory, const RestoreFrame& frame) override;
  void AddMilestones(Digest& digest) const override;

 private:
  bool IsInCombat() const;
  bool MayBurn(const Situation& situation) const;
  void Think(const Situation& situation, const Repertoire& repertoire);
  bool IsAtEase(const Situation& situation) const;
  Controls Roll(const Situation& situation);
  Controls FlyInTheAir(const Situation& situation, bool thinks);
  uint32_t WorkWeapons(const Situation& situation, const std::optional<Bombsight>& bombsight);
  // Avoidance looks ahead only when the pilot `thinks`.
  Setpoint MakeSafe(const Situation& situation, Setpoint setpoint, bool thinks);
  void Explain(const Situation& situation, const Setpoint& wanted, const Setpoint& chosen) const;

  Memory own_;
  SpeedLimits limits_;
  MissileRun missile_run_;
  Traffic traffic_;
  GroundGuard ground_;
  const char* response_ = nullptr;
  WingController controller_;
  Systems systems_;
  float strain_ = 0;  // See GTolerance.
  bool has_brakes_;
  bool is_calm_ = false;
  bool rolls_ = false;
};

}  // namespace sortie::pilot::wing
