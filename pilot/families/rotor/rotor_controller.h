#pragma once

#include "pilot/families/rotor/probe.h"
#include "pilot/families/rotor/skids.h"
#include "pilot/families/thruster/control/agility.h"

namespace sortie::pilot::rotor {

using thruster::Agility;

// Turns a velocity and a heading into the collective, the cyclic and the pedals.
//
// The acceleration that is wanted gives a push, whose direction is the attitude and whose size is
// the collective. Each control is then set by incremental dynamic inversion: from where it has
// lately been, by the acceleration that is lacking over its power. So no trim has to be known.
//
// To guidance and avoidance it shows a craft that stays level and can push any way, after the time
// that it takes to tilt.
class RotorController {
 public:
  struct Wish {
    Vec3 velocity;
    Vec3 heading;         // Level.
    float turn_rate = 0;  // Of that, anticlockwise.
    // Of the nose above the horizon, for its guns. The speed ahead is then what it comes to.
    std::optional<float> pitch;
    bool is_by_the_ground = false;  // It is leaving it or coming down, with nothing to avoid.
    bool rests = false;             // On the ground, if it is there.
  };

  explicit RotorController(const Vehicle& vehicle);

  // Call once a tick, before anything else.
  void Observe(const Ship& ship, const Clock& clock, const Vec3& gravity, const Vec3& wind,
               const std::optional<Controls>& applied);
  Controls Fly(const Wish& wish, const Ship& ship, const Clock& clock);
  Fallback PlanFallback() const;

  const Agility& agility() const { return agility_; }
  const Forecast& level_forecast() const { return level_; }
  const Forecast& true_forecast() const { return true_; }
  Estimator& estimator() { return estimator_; }
  const Estimator& estimator() const { return estimator_; }
  float collective() const { return sent_[0]; }
  uint8_t TakeReversedAxes();

 private:
  void UpdateAgility(const Clock& clock);
  Vec3 PushFor(const Wish& wish, float dt_s);
  Vec3 SpinFor(const Vec3& up, const Wish& wish, float dt_s);
  float Invert(int index, float accel, float rate) const;

  Estimator estimator_;
  Agility agility_;
  Skids skids_;
  Vec3 accel_ = Vec3::Zero();
  Forecast level_{};
  Forecast true_{};
  float gravity_mps2_ = 0;
  float most_tilt_ = 0;  // Its tangent.
  float tilt_s_ = 0;
  std::array<Vec3, 2> smoothed_ = {Vec3::Zero(), Vec3::Zero()};  // The acceleration that is wanted.
  float turning_ = 0;
  float aimed_pitch_ = 0;
  float aiming_ = 0;  // The share of its pitch that is for that.
  Four rate_response_s_ = Four::Ones();
  Four angle_response_s_ = Four::Ones();
  Four sent_ = Four::Zero();
  uint8_t told_reversed_ = 0;
  bool is_on_ground_ = false;
  bool has_flown_ = false;
};

}  // namespace sortie::pilot::rotor
