#include "pilot/families/thruster/control/strain_watch.h"

#include "pilot/families/thruster/model/sheet_suspects.h"

namespace sortie::pilot::thruster {
namespace {

struct StrainWatchTuning {
  // A ship cannot hold itself up with under this multiple of its weight, once it has had to strain
  // for this long. Shorter reports a downdraught; longer reports it after the crash.
  float least_lift = 1.1F;
  float lifting_s = 0.35F;
  // It is not failing while it climbs at this share of cruise speed. Higher takes drag for weight.
  float climbing_share = 0.05F;

  // It has reached its top speed when that stays within this share of the cruise speed for this
  // long, and for the time in which its sheet would gain this share. Less reports a slow ship.
  float steady_share = 0.02F;
  float pushing_s = 2;
  float gained_share = 0.3F;
  // It must have begun at under this share of that speed. Near 1, it reports a ship that is towed.
  float began_share = 0.8F;
};
constexpr StrainWatchTuning kStrainWatch;

}  // namespace

// With gravity declared, a push that is left over is lift that the ship lacks. Otherwise it is the
// weight itself, and the lift can only be taken from the sheet.
void StrainWatch::WatchLift(const Step& step, const ModelWatch& watch) {
  if ((found_ & kLift) != 0) return;
  const CraftModel& model = watch.model();
  const Response& response = model.response();
  const float net_mps2 =
      std::min(response.gain[2], response.limit[2]) + step.felt_push.z() + step.gravity.z();
  const bool is_declared = !step.gravity.isZero();
  lift_mps2_ = is_declared ? net_mps2 - step.gravity.z() : model.sheet(2).accel;
  weight_mps2_ = lift_mps2_ - net_mps2;
  const bool fails = step.actuators[2] >= kStraining &&
                     lift_mps2_ < kStrainWatch.least_lift * weight_mps2_ &&
                     step.velocity.z() < kStrainWatch.climbing_share * model.cruise_mps();
  lifting_s_ = fails ? lifting_s_ + step.dt_s : 0;
  if (lifting_s_ > kStrainWatch.lifting_s * model.slowness() && watch.is_judged()) found_ |= kLift;
}

void StrainWatch::WatchSpeed(const Step& step, const ModelWatch& watch) {
  const CraftModel& model = watch.model();
  if ((found_ & kSpeed) != 0 || model.sheet(0).commands_rate) return;
  const float cruise_mps = model.cruise_mps();
  const float speed_mps = step.velocity.norm();
  const bool pushes = step.actuators[0] >= kStraining && step.is_steady &&
                      step.gravity.x() > -model.sheet(0).accel / 10;
  if (!pushes || std::abs(speed_mps - steady_mps_) > kStrainWatch.steady_share * cruise_mps) {
    steady_mps_ = speed_mps;
    pushing_s_ = 0;
    return;
  }
  pushing_s_ += step.dt_s;
  const float needed_s = std::max(kStrainWatch.pushing_s,
                                  kStrainWatch.gained_share * cruise_mps / model.sheet(0).accel);
  const bool moves = speed_mps > kStrainWatch.climbing_share * cruise_mps;
  if (pushing_s_ > needed_s && moves && kWrongFactor * speed_mps < cruise_mps &&
      slowest_mps_ < kStrainWatch.began_share * speed_mps && watch.is_judged()) {
    steady_mps_ = speed_mps;
    found_ |= kSpeed;
  }
}

std::optional<Discrepancy> StrainWatch::Take(const CraftModel& model) {
  if ((found_ & ~taken_ & kLift) != 0) {
    taken_ |= kLift;
    return Discrepancy{.field = "thrusters.strafe_up.accel_mps2",
                       .declared = model.sheet(2).accel,
                       .measured = lift_mps2_,
                       .needed = kStrainWatch.least_lift * weight_mps2_};
  }
  if (!has_news()) return std::nullopt;
  taken_ |= kSpeed;
  return Discrepancy{
      .field = model.sheet(2).moves ? "thrusters.cruise_speed_mps" : "planar.cruise_speed_mps",
      .declared = model.cruise_mps(),
      .measured = steady_mps_};
}

}  // namespace sortie::pilot::thruster
