#include "pilot/airfield/engine_watch.h"

#include "pilot/airfield/glide.h"

namespace sortie::pilot {
namespace {

struct EngineWatchTuning {
  // Full power is asked for above this throttle, or with this multiple of its speed. Less takes a
  // descent for a failure.
  float full_throttle = 0.9F;
  float full_speed_ratio = 1.03F;
  // No aircraft glides with less drag than this, and so much more with its flaps and its gear out.
  // Less takes a weak engine for a dead one; more misses the failure of a sleek aircraft's.
  float least_drag = 0.042F;
  float flaps_drag = 0.07F;
  float gear_drag = 0.01F;
  // It judges only between these multiples of the stall speed, and under this load. Beyond them, a
  // sound engine cannot make up for the drag either.
  float slowest = 1.15F;
  float fastest = 2.2F;
  float most_load = 1.5F;
  // The engine has failed after this long, and has come back after this long with under this share
  // of that drag. Shorter takes a slow spool-up or a gust for either.
  float failed_s = 12;
  float restored_s = 3;
  float restored_share = 0.4F;
  // The drag is averaged over this long, within this share of the speed for a glide, and within
  // these bounds. Shorter follows gusts; longer plans for too long on a guess.
  float drag_memory_s = 5;
  float drag_speed_share = 0.25F;
  float least_gradient = 0.03F;
  float most_gradient = 0.4F;
  // No reading stands for longer. More lets one settle the matter after a pause.
  float longest_step_s = 0.5F;
};
constexpr EngineWatchTuning kEngineWatch;

}  // namespace

void EngineWatch::Read(const Ship& ship, const Scene& scene, bool glides) {
  const float dt_s = std::min(scene.clock.Since(std::exchange(read_at_s_, scene.clock.now_s)),
                              kEngineWatch.longest_step_s);
  const Vec3 through_air = ship.motion.velocity - scene.air.wind - ship.local_wind;
  const bool is_flat_out = throttle_ > kEngineWatch.full_throttle ||
                           asked_mps_ > kEngineWatch.full_speed_ratio * through_air.norm();
  if (!is_flat_out && !glides) {
    doubted_s_ = std::max(doubted_s_ - dt_s, 0.0F);
    return;
  }
  const Vec3 ahead = UnitOr(through_air, Vec3::UnitX());
  const Vec3 felt = (ship.acceleration - scene.gravity) / kG;
  const float load = Across(felt, ahead).norm();
  const float speed = through_air.norm() * std::sqrt(scene.air.Density(ship.motion.position.z())) /
                      ship.vehicle->least_speed_mps;
  const bool can_judge = speed > kEngineWatch.slowest && speed < kEngineWatch.fastest &&
                         load < kEngineWatch.most_load && !air_brakes_;
  if (!can_judge) {
    doubted_s_ = std::max(doubted_s_ - dt_s, 0.0F);
    return;
  }
  // What it would lose at the speed for a glide and 1 g, where the two kinds of drag are equal.
  const float pressure = Square(speed / Glider::kSpeedRatio);
  const float drag = -felt.dot(ahead) * 2 / (pressure + Square(load) / pressure);
  const bool is_gear_out = ship.vehicle->sheet.systems().retractable_gear() && !gear_up_;
  const float least = kEngineWatch.least_drag + kEngineWatch.flaps_drag * flaps_ +
                      (is_gear_out ? kEngineWatch.gear_drag : 0);
  const bool is_against =
      is_flat_out &&
      (has_failed_ ? drag < kEngineWatch.restored_share * kEngineWatch.least_drag : drag > least);
  doubted_s_ = is_against ? doubted_s_ + dt_s : 0;
  // With empty tanks, the engine is not at fault.
  if (doubted_s_ > (has_failed_ ? kEngineWatch.restored_s : kEngineWatch.failed_s) &&
      (has_failed_ || !glides)) {
    has_failed_ = !has_failed_;
    doubted_s_ = 0;
  }
  if ((glides || is_against) && flaps_ == 0 && !is_gear_out &&
      std::abs(speed / Glider::kSpeedRatio - 1) < kEngineWatch.drag_speed_share)
    Restore(has_failed_, Mix(drag_, drag, Follows(dt_s, kEngineWatch.drag_memory_s)));
}

void EngineWatch::Restore(bool has_failed, float drag) {
  has_failed_ = has_failed;
  drag_ = std::clamp(drag, kEngineWatch.least_gradient, kEngineWatch.most_gradient);
}

}  // namespace sortie::pilot
