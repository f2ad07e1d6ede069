#pragma once

#include "pilot/families/thruster/model/envelope.h"

namespace sortie::pilot::thruster {

// Integrates what the model leaves unexplained: wind, undeclared gravity, a damaged thruster, a
// dead zone that is a little off. It sees the stick that was really applied, so it cannot wind up.
//
// An axis that gives way to a push shows it as an acceleration, which is kept in the world's axes
// for travel and the body's for turns. A stiff axis shows only an error in its rate, which is kept
// as a trim on its setting.
class DisturbanceObserver {
 public:
  struct Step {
    Wide miss;  // Of the mean acceleration.
    const Response::Answer& answer;
    const Mat3& world_from_body;
    uint32_t usable_axes;
    // At a speed cap, the unit direction along which nothing can be measured. Otherwise zero.
    Vec3 capped_along;
    float dt_s;
  };

  void Observe(const CraftModel& model, const Step& step);
  void Forget() { *this = {}; }
  // The model has changed, so what it has integrated is out of date.
  void Hurry(bool travel_changed);

  // The present push is no error of the model.
  void ExpectLasting() {
    age_s_ = 0;
    lasting_push_world_ = push_world_;
  }

  const Vec3& push_world() const { return push_world_; }
  // The part of that which has lasted, and so is not just an error of the model.
  const Vec3& lasting_push_world() const { return lasting_push_world_; }
  const Vec3& torque() const { return torque_; }
  Wide trim() const { return trim_; }

 private:
  StoredWide trim_{};
  Vec3 push_world_ = Vec3::Zero();
  Vec3 lasting_push_world_ = Vec3::Zero();
  Vec3 torque_ = Vec3::Zero();
  float hurried_s_ = 0;
  float age_s_ = 0;
};

}  // namespace sortie::pilot::thruster
