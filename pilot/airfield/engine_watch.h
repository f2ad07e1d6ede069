#pragma once

#include "pilot/core/controls.h"
#include "pilot/space/scene.h"

namespace sortie::pilot {

// Tells from an aircraft's motion that its engine gives no thrust, which no host reports.
class EngineWatch {
 public:
  void NoteControls(const Controls& controls) {
    throttle_ = controls.stick[0];
    asked_mps_ = controls.bank_and_load ? controls.bank_and_load->speed_mps : 0;
    flaps_ = controls.systems.flaps;
    gear_up_ = controls.systems.gear_up;
    air_brakes_ = controls.systems.air_brakes > 0;
  }
  // While it is in the air. `glides` is whether it is known to have no power.
  void Read(const Ship& ship, const Scene& scene, bool glides);
  bool has_failed() const { return has_failed_; }
  // Over its weight, at the speed for a glide: the gradient of that.
  float drag() const { return drag_; }

  void Restore(bool has_failed, float drag);
  // It may have been repaired.
  void Forget() { *this = {}; }

 private:
  float throttle_ = 0;
  float asked_mps_ = 0;
  float flaps_ = 0;
  bool gear_up_ = false;
  bool air_brakes_ = false;
  bool has_failed_ = false;
  float doubted_s_ = 0;  // For how long the signs have been against what it believes.
  float drag_ = 0.1F;    // Most aircraft's, until it has glided.
  double read_at_s_ = kNever;
};

}  // namespace sortie::pilot
