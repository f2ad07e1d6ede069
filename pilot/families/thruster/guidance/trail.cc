#include "pilot/families/thruster/guidance/trail.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kIntervalS = 0.5F;

// No more than a quarter of what the ship could cover from rest.
float StuckRadius(const Situation& situation) {
  const v1::Flying& flying = situation.doctrine.flying();
  const float time_s = flying.stuck_after_s();
  const float could_cover_m = std::min(situation.agility.cornering_mps2 * Square(time_s) / 2,
                                       situation.vehicle().cruise_mps * time_s);
  return std::min(flying.stuck_radius_m(), could_cover_m / 4);
}

}  // namespace

void Trail::Record(const Situation& situation, const Intent& intent) {
  const float meant_m = intent.velocity.norm() * situation.doctrine.flying().stuck_after_s();
  const bool by_choice = intent.dwelling || meant_m < 1.2F * StuckRadius(situation);
  if (by_choice || size_ == 0) Excuse(situation);
  if (size_ == 0) came_from_.reset();
  if (size_ > 0 && situation.Since(recorded_at_s_) < kIntervalS - 1e-4F) return;
  recorded_at_s_ = situation.now_s();
  newest_ = (newest_ + 1) % kCapacity;
  size_ = std::min(size_ + 1, kCapacity);
  points_[newest_] = situation.self.motion.position;
  came_from_ = WayOut(situation);
}

bool Trail::IsStuck(const Situation& situation) const {
  const float time_s = situation.doctrine.flying().stuck_after_s();
  const auto start = static_cast<int>(std::lround(time_s / kIntervalS));
  if (start >= size_ || recorded_at_s_ - excused_at_s_ < time_s - 1e-3F) return false;
  const float radius_m = StuckRadius(situation);
  for (int age = 0; age < start; ++age) {
    if (Distance(Point(age), Point(start)) > radius_m) return false;
  }
  return true;
}

std::optional<Position> Trail::WayOut(const Situation& situation) const {
  const float distance_m = 2 * StuckRadius(situation);
  for (int age = 0; age < size_; ++age) {
    if (Distance(Point(age), situation.self.motion.position) >= distance_m) return Point(age);
  }
  return came_from_;
}

Position Trail::NextPointBack(const Situation& situation, const Position& goal) const {
  if (situation.level().Sees(situation.position(), goal)) return goal;
  Position next = goal;
  for (int age = 0; age < size_ && Point(age) != goal; ++age) {
    if (situation.level().Sees(situation.position(), Point(age))) next = Point(age);
  }
  return next;
}

}  // namespace sortie::pilot::thruster
