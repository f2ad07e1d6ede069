#include "pilot/families/thruster/guidance/trail.h"

namespace sortie::pilot::thruster {
namespace {

struct TrailTuning {
  // Between points. Shorter follows the corners better, and remembers less of the way.
  float interval_s = 0.5F;
  // The stuck radius is at most what the ship could cover from rest, over this. Less takes a slow
  // craft for a stuck one.
  float cover_divisor = 4;
  // A ship that means to cover fewer stuck radii than this is slow by choice. Under 1, flying
  // slowly counts as being stuck.
  float least_meant_radii = 1.2F;
  // It goes back this many stuck radii. Less may not get it out of the trap; more wastes time.
  float way_out_radii = 2;
  // Turning its way at this share of its rate is progress. Less excuses a nose that only wavers.
  float coming_round_share = 0.6F;
  // The points are kept within the first of their origin, so that rounding is under the second.
  float furthest_m = 2000;
  float same_point_m = 1e-3F;
};
constexpr TrailTuning kTrail;

float StuckRadius(const Situation& situation) {
  const v1::Flying& flying = situation.doctrine.flying();
  const float time_s = flying.stuck_after_s();
  const float could_cover_m = std::min(situation.agility.cornering_mps2 * Square(time_s) / 2,
                                       situation.vehicle().cruise_mps * time_s);
  return std::min(flying.stuck_radius_m(), could_cover_m / kTrail.cover_divisor);
}

}  // namespace

void Trail::Record(const Situation& situation, const Intent& intent) {
  const float meant_m = intent.velocity.norm() * situation.doctrine.flying().stuck_after_s();
  // A craft that goes where it points has to turn first.
  const Motion& motion = situation.motion();
  const Vec3 towards = UnitOr(Nose(motion.world_from_body).cross(intent.velocity), Vec3::Zero());
  const bool comes_round = situation.agility.follows_nose() &&
                           (motion.world_from_body * motion.spin_body).dot(towards) >
                               kTrail.coming_round_share * situation.agility.turn_rate();
  const bool by_choice =
      comes_round || intent.dwelling || meant_m < kTrail.least_meant_radii * StuckRadius(situation);
  if (by_choice || size_ == 0) Excuse(situation);
  if (size_ == 0) came_from_.reset();
  if (size_ > 0 && situation.Since(recorded_at_s_) < kTrail.interval_s - 1e-4F) return;
  recorded_at_s_ = situation.now_s();
  newest_ = (newest_ + 1) % kCapacity;
  size_ = std::min(size_ + 1, kCapacity);
  const Position& here = situation.self.motion.position;
  if (size_ == 1 || Distance(origin_, here) > kTrail.furthest_m) {
    for (int age = 1; age < size_; ++age)
      points_[(newest_ + kCapacity - age) % kCapacity] = Between(here, Point(age));
    origin_ = here;
  }
  points_[newest_] = Between(origin_, here);
  came_from_ = WayOut(situation);
}

bool Trail::IsStuck(const Situation& situation) const {
  const float time_s = situation.doctrine.flying().stuck_after_s();
  const auto start = static_cast<int>(std::lround(time_s / kTrail.interval_s));
  if (start >= size_ || recorded_at_s_ - excused_at_s_ < time_s - 1e-3F) return false;
  const float radius_m = StuckRadius(situation);
  for (int age = 0; age < start; ++age) {
    if (Distance(Point(age), Point(start)) > radius_m) return false;
  }
  return true;
}

std::optional<Position> Trail::WayOut(const Situation& situation) const {
  const float distance_m = kTrail.way_out_radii * StuckRadius(situation);
  for (int age = 0; age < size_; ++age) {
    if (Distance(Point(age), situation.self.motion.position) >= distance_m) return Point(age);
  }
  return came_from_;
}

Position Trail::NextPointBack(const Situation& situation, const Position& goal) const {
  if (situation.level().Sees(situation.position(), goal)) return goal;
  Position next = goal;
  for (int age = 0; age < size_ && Distance(Point(age), goal) > kTrail.same_point_m; ++age) {
    if (situation.level().Sees(situation.position(), Point(age))) next = Point(age);
  }
  return next;
}

}  // namespace sortie::pilot::thruster
