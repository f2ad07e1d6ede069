#include "pilot/families/wing/avoidance/missile_run.h"

#include "pilot/families/wing/control/g_tolerance.h"
#include "pilot/families/wing/guidance/guidance.h"
#include "pilot/sense/missiles.h"

namespace sortie::pilot::wing {
namespace {

struct MissileRunTuning {
  // It runs away if, once it had turned, the missile would need this long to catch it. Few fly for
  // longer. Less runs straight ahead of one that will arrive.
  float outlasted_s = 15;
  // Once it runs, it goes on while the missile is within this multiple of the time at which it
  // starts, and for this long after. Less turns back into it.
  float keep_running_ratio = 3;
  float linger_s = 3;
};
constexpr MissileRunTuning kMissileRun;

}  // namespace

void MissileRun::Check(const Situation& situation) {
  const v1::Dodging& dodging = situation.doctrine.dodging();
  const bool runs = response_ != nullptr;
  if (situation.Since(threatened_at_s_) > kMissileRun.linger_s) response_ = nullptr;
  if (dodging.evade_missiles_s() == 0) return;
  const float within_s =
      dodging.run_from_missiles_s() * (runs ? kMissileRun.keep_running_ratio : 1);
  for (const Incoming::Missile& missile : Incoming(situation, within_s)) {
    if (!missile.homing || missile.in_s > within_s ||
        (!runs && missile.in_s < dodging.evade_missiles_s()))
      continue;
    const Path& path = situation.path();
    const Vec3 away = UnitOr(Flat(-missile.position), path.heading());
    const float its_mps = missile.ship->motion.velocity.norm();
    const float turn_s = AngleBetween(path.heading(), away) * path.speed_mps /
                         (kG * situation.envelope.MaxLoad(path.speed_mps));
    const bool outlasts = missile.position.norm() - its_mps * turn_s >
                          std::max(its_mps - path.speed_mps, 0.0F) * kMissileRun.outlasted_s;
    // Having begun to run, it does not give up the distance that it has gained.
    const bool flees =
        outlasts ||
        (runs && std::string_view(response_ != nullptr ? response_ : "") == "outrun_missile" &&
         missile.in_s > dodging.evade_missiles_s());
    heading_ = flees ? away : RightOf(away) * Sign(RightOf(away).dot(path.ahead));
    response_ = flees ? "outrun_missile" : "beam_missile";
    threatened_at_s_ = situation.now_s();
    return;
  }
}

Setpoint MissileRun::Run(const Situation& situation) const {
  const Envelope& envelope = situation.envelope;
  const Path& path = situation.path();
  // It needs its speed for the last dodge.
  const float load =
      path.speed_mps > envelope.corner_mps()
          ? std::min(envelope.max_g, ToleranceOf(situation.doctrine).MostLoad(situation.strain))
          : std::max(envelope.SustainedLoad(path.speed_mps),
                     0.7F * envelope.MaxLoad(path.speed_mps));
  return {.lift = LiftFor({.heading = heading_}, path, load, envelope, situation.scene.gravity),
          .holds_height = true,
          .max_load = load};
}

}  // namespace sortie::pilot::wing
