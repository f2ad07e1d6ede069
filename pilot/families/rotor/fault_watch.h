#pragma once

#include "pilot/families/rotor/rotor_controller.h"
#include "pilot/sense/situation.h"

namespace sortie::pilot::rotor {

// Notices what keeps the craft from flying, that only its host can mend.
class FaultWatch {
 public:
  // After the controller has flown. `climb_mps` is what was wanted.
  void Observe(const pilot::Situation& situation, const RotorController& controller,
               float climb_mps);

  // The full collective has not held it up, or lifted it, for some seconds.
  bool is_too_weak() const { return is_too_weak_; }
  // It may have been lightened.
  void TryAgain() { is_too_weak_ = false; }

  bool has_news() const { return untold_ != nullptr; }
  std::optional<Discrepancy> Take(ShipId ship);

 private:
  float strained_s_ = 0;
  float floating_s_ = 0;
  float standing_s_ = 0;
  const char* untold_ = nullptr;
  bool is_too_weak_ = false;
  bool has_told_slip_ = false;
};

}  // namespace sortie::pilot::rotor
