#include "server/session/time_watch.h"

namespace sortie::server {
namespace {

struct TimeWatchTuning {
  // Pilots take a longer step for a leap, and do not fly it.
  double longest_step_s = 1;
  // So many of those in a row are no hitch. Fewer, and a game that is loading is blamed.
  int long_steps = 5;
  // A move misfits at this multiple of the step, or share of it. Less, and a collision counts.
  double misfit_ratio = 4;
  // It says so after so many in a row. Fewer, and a ship that a script drags about is blamed.
  int misfits = 20;
  // A sample is this fast, and moves within this cosine of its velocity. Less of either, and
  // rounding or a slide along a wall counts.
  float least_speed_mps = 0.05F;
  // An engine may add a step's gravity or thrust to a velocity after it has moved the ship, so one
  // that hovers seems to move too little. This much is forgiven, in steps that could be seconds.
  // More hides a wrong unit until the ships are faster.
  double unapplied_mps = 2;
  double longest_hovering_step_s = 0.25;
  float least_cosine = 0.9F;
  // Slots that a tick looks through for a sample. More costs time in a world that stands still.
  size_t most_tried = 16;
};
constexpr TimeWatchTuning kTimeWatch;

// For a step that is likely to stand for 1 to 100 ms.
const char* LikelyUnit(double step) {
  if (step >= 1e6) return "nanoseconds";
  if (step >= 1e3) return "microseconds";
  return step > 4 ? "milliseconds" : "a count of frames, or milliseconds";
}

}  // namespace

void TimeWatch::Check(double time_s) {
  const double step_s = time_s - std::exchange(time_s_, time_s).value_or(time_s);
  // A host that counts whole units may send several ticks with one time.
  if (step_s != 0) long_steps_ = step_s > kTimeWatch.longest_step_s ? long_steps_ + 1 : 0;
  long_steps_ = std::min(long_steps_, kTimeWatch.long_steps);
  JudgeSample(step_s);
  TakeSample();

  constexpr const char* kRemedy = "; send the simulation time in seconds";
  if (long_steps_ == kTimeWatch.long_steps && step_s != 0) {
    context_.problems.ReportLasting(
        BadValue("time_s", "goes up by ", step_s, " a tick, and pilots cannot fly steps of over ",
                 kTimeWatch.longest_step_s, " s; it looks like ", LikelyUnit(step_s), kRemedy));
  } else if (misfits_ == kTimeWatch.misfits) {
    context_.problems.ReportLasting(
        BadValue("time_s", "goes up by ", told_s_,
                 " a tick, while ships move as far as their velocities ", "take them in ", took_s_,
                 " s", told_s_ >= 1 ? absl::StrCat("; it looks like ", LikelyUnit(told_s_)) : "",
                 kRemedy, " since any fixed moment, and velocities in units of length a second"));
  }
}

void TimeWatch::JudgeSample(double step_s) {
  const pilot::Ship* ship = pilot::Find(context_.world.ships(), sample_);
  if (ship == nullptr || !context_.world.HasMoved(sample_)) {
    misfits_ = std::min(misfits_, kTimeWatch.misfits - 1);
    return;
  }
  const Vec3 move = pilot::Between(sample_motion_.position, ship->motion.position);
  const Vec3 velocity = (sample_motion_.velocity + ship->motion.velocity) / 2;
  const bool is_plain =
      move.dot(velocity) > kTimeWatch.least_cosine * move.norm() * velocity.norm();
  told_s_ = step_s;
  took_s_ = is_plain ? move.norm() / velocity.norm() : 0;
  const double speed_mps = velocity.norm();
  const double off_mps = step_s > kTimeWatch.longest_hovering_step_s ? 0 : kTimeWatch.unapplied_mps;
  const bool misfits =
      is_plain && (move.norm() > kTimeWatch.misfit_ratio * step_s * (speed_mps + off_mps) ||
                   step_s * (speed_mps - off_mps) > kTimeWatch.misfit_ratio * move.norm());
  misfits_ = misfits ? std::min(misfits_ + 1, kTimeWatch.misfits) : 0;
}

void TimeWatch::TakeSample() {
  const pilot::Ships& ships = context_.world.ships();
  sample_ = {};
  for (size_t tried = 0; !sample_ && tried < std::min(ships.size(), kTimeWatch.most_tried);
       ++tried) {
    const pilot::Ship& ship = ships[next_slot_++ % ships.size()];
    if (!ship.present || !context_.world.HasMoved(ship.handle) ||
        !context_.world.IsPiloted(ship.handle) ||
        ship.motion.velocity.norm() < kTimeWatch.least_speed_mps)
      continue;
    sample_ = ship.handle;
    sample_motion_ = ship.motion;
  }
}

}  // namespace sortie::server
