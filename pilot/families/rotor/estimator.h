#pragma once

#include <array>

#include "pilot/core/clock.h"
#include "pilot/core/ship.h"
#include "pilot/core/stick_history.h"
#include "pilot/families/rotor/channel.h"

namespace sortie::pilot::rotor {

// The collective, and then the sticks about the body's x, y and z; or what goes with each.
using Four = Eigen::Array4f;

// All that the controller knows of its craft: what each control does, and what the craft is doing
// with the controls where they are.
class Estimator {
 public:
  struct Causes {
    Four control = Four(0.5F, 0, 0, 0);
    Four rate = Four::Zero();
    Four tilt = Four::Zero();
  };
  // The causes as far as they have taken effect, and the effect, all through one more lag.
  struct Recent : Causes {
    Four accel = Four::Zero();  // Along the craft's up without gravity, and about its axes.
  };

  Estimator();

  // Call once a tick. `applied` is the host's echo, if it gave one.
  void Observe(const Ship& ship, const Clock& clock, const Vec3& gravity, const Vec3& wind,
               const std::optional<Four>& applied);
  void NoteSent(const Four& controls, const Clock& clock);
  void ForgetMotion();

  const Channel& channel(int index) const { return channels_[index]; }
  bool knows_all() const { return std::ranges::all_of(channels_, &Channel::is_known); }
  const Recent& recent() const { return recent_; }
  // These three are as they are now.
  const Four& rate() const { return rate_; }
  const Four& tilt() const { return tilt_; }
  Four accel() const;
  // Drag, and all else that does not act along the craft's up. In the world's axes.
  const Vec3& side_push() const { return side_push_; }
  // The push that the full collective would give.
  float most_push() const { return most_push_; }
  // In the air, without a break.
  float flown_s() const { return flown_s_; }
  // In the air, since it last began to learn.
  float learnt_s() const { return learnt_s_; }
  // The controls that hold it in the air, as they have lately been. It has none until it has flown.
  const std::optional<Four>& trim() const { return trim_; }

  void Save(saved::Rotor& out) const;
  void Restore(const saved::Rotor& memory);

 private:
  void Learn(const Causes& causes, const Vec3& airflow, const Four& accel, float dt_s);

  std::array<Channel, 4> channels_;
  std::optional<Motion> last_;
  StickHistory<Four> sent_;
  Causes effect_;  // Through the lag of each control.
  Four rate_ = Four::Zero();
  Four tilt_ = Four::Zero();
  Recent recent_;
  Vec3 side_push_ = Vec3::Zero();
  std::optional<Four> trim_;
  float most_push_ = 0;
  Four last_sent_ = Four::Zero();
  Four travel_per_s_ = Four::Zero();
  float more_doubt_ = 1;
  float flown_s_ = 0;
  float learnt_s_ = 0;
  float struck_s_ = 0;
  bool was_on_ground_ = false;
  bool is_held_ = false;
  bool has_sent_ = false;
};

}  // namespace sortie::pilot::rotor
