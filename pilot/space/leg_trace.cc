#include "pilot/space/leg_trace.h"

namespace sortie::pilot {
namespace {

struct LegTraceTuning {
  // The sphere starts at this share of an end's room, and grows by so much for each metre. More of
  // either, and no leg leaves a wall at a slant.
  double end_share = 0.9;
  double widening = 0.25;
  // The shortest step, in radii. Longer lets corners in; shorter is slow along a wall.
  double least_step_radii = 0.5;
};
constexpr LegTraceTuning kLegTrace;

}  // namespace

Position LegTrace::centre() const {
  return from_.position + (to_.position - from_.position).normalized() * along_m_;
}

LegTrace::Status LegTrace::Step(const LevelView& level, Work& work) {
  const double left_m = (to_.position - from_.position).norm() - along_m_;
  const double least_step_m = kLegTrace.least_step_radii * radius_m_;
  if (left_m < least_step_m / 2) return Status::kClear;
  ++work;
  const double room_m = level.Nearest(centre(), static_cast<float>(left_m) + radius_m_).distance_m;
  const double needed_m = std::min(
      {double{radius_m_}, kLegTrace.end_share * from_.room_m + kLegTrace.widening * along_m_,
       kLegTrace.end_share * to_.room_m + kLegTrace.widening * left_m});
  if (room_m < needed_m && along_m_ > 0) return Status::kTouched;
  along_m_ +=
      std::max(std::sqrt(std::max(room_m * room_m - needed_m * needed_m, 0.0)), least_step_m);
  return Status::kTracing;
}

LegTrace::Status LegTrace::Run(const LevelView& level, int most_steps, Work& work) {
  Status status = Status::kTracing;
  for (int i = 0; i < most_steps && status == Status::kTracing; ++i) status = Step(level, work);
  return status;
}

}  // namespace sortie::pilot
