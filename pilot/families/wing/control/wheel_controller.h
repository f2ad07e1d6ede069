#pragma once

#include "pilot/core/memory_types.h"
#include "pilot/families/wing/control/air_data.h"

namespace sortie::pilot::wing {

// What is asked of an aircraft on its wheels, on one tick.
struct Rolling {
  enum Run { kTaxi, kTakeOff, kLanding };

  Run run = kTaxi;
  float turn_rate = 0;       // To the right.
  float speed_mps = 0;       // Over the ground. A take-off has none.
  float slowing_mps2 = 0;    // How fast that speed is falling.
  bool afterburner = false;  // It is lit once the throttle is open.
};

// Works the pedals, the brakes and the throttle on the ground, and says what attitude to hold.
//
// Steering is gain-scheduled PI control of the yaw rate. A steered wheel gives a rate of about
// speed × pedal / radius, which is fed forward, and so the gains rise as the speed falls; they fall
// with the command delay, and while the pedal hunts. The integral of a rate's error is a heading,
// so a steady swing costs a small fixed angle and no more. What the pedal cannot give goes to one
// brake.
//
// Speed is a cascade: a proportional loop asks for an acceleration, which is fed forward to the
// throttle or the brakes, and the error of acceleration is integrated to take up friction and
// slope.
class WheelController {
 public:
  struct Work {
    float pedal = 0;
    float throttle = 0;
    float brake_left = 0;
    float brake_right = 0;
    std::optional<float> pitch;
    float stick = 0;  // Without a pitch to hold; with one, the furthest forward.
    float pull = 1;   // The share of any back stick that it keeps.
    bool turns_sharply = false;
  };

  // Of the stall speed. Less lifts off on the edge of the stall; more uses more runway.
  static constexpr float kRotateSpeed = 1.12F;

  explicit WheelController(const Vehicle& vehicle);

  // `unloaded` is the angle of attack at which the wheels carry about half of the weight.
  Work Drive(const Rolling& rolling, const Ship& ship, const AirData& air, float unloaded,
             float delay_s, float dt_s);
  // On each tick that it is flown without this.
  void Rest() { run_.reset(); }

  // The tightest that it has been able to turn.
  float turn_radius_m() const { return turn_radius_m_; }

  void Save(saved::Wheels& out) const;
  void Restore(const saved::Wheels& memory);

 private:
  // Beyond 1, the rest is for a brake to do.
  float Steer(const Rolling& rolling, const Ship& ship, float speed_mps, float delay_s, float dt_s);
  void HoldSpeed(const Rolling& rolling, float speed_mps, float gaining_mps2, float dt_s,
                 Work& work);
  void SetAttitude(const Rolling& rolling, const Ship& ship, const AirData& air, float unloaded,
                   float dt_s, Work& work);

  const Vehicle& vehicle_;
  bool tail_wheel_;
  std::optional<Rolling::Run> run_;
  float rest_pitch_;
  float turn_radius_m_;
  float steering_gain_ = 1;  // Comes down if the pedals start to hunt.
  float mean_pedal_ = 0;
  float hunting_ = 0;
  float integral_ = 0;
  float effort_ = 0;
  float pitch_ = 0;
  bool is_straight_ = false;
  bool rotating_ = false;
};

}  // namespace sortie::pilot::wing
