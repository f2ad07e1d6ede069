#include "pilot/families/thruster/avoidance/course_candidates.h"

#include "pilot/families/thruster/avoidance/turn_away.h"

namespace sortie::pilot::thruster {
namespace {

struct CourseCandidatesTuning {
  // Regrets: for a course at right angles to the wanted one, for standing still, and for a course
  // at right angles to the last. With less of the first it would rather go round than slow down;
  // with less of the last it dithers between two equal ways.
  float turn_regret = 1.1F;
  float speed_regret = 0.6F;
  float change_regret = 0.12F;
  // For taking the guns off the target. Less loses the aim to any wall that is near.
  float aim_regret = 0.15F;
  // For going backwards. Less backs away from every corner.
  float backing_regret = 0.2F;

  // What is proposed; speeds are shares of the wanted one, or of the present one if that is less.
  // More entries find a closer fit for more CPU, and a motion that is not proposed is never flown.
  std::array<float, 4> speeds = {0.8F, 0.55F, 0.3F, 0};
  // Off the costliest wall: the tangent of the angle, and the speed.
  std::array<std::pair<float, float>, 4> shies = {
      {{0.12F, 1}, {0.3F, 0.75F}, {0.15F, 0.5F}, {0.7F, 0.4F}}};
  // Past a gap's edge, in shares of the change of heading.
  std::array<float, 2> gap_leads = {0.1F, 0.7F};
  // Of the nose about its own axes, as cotangents: far and a little on the spot, and creeping.
  std::array<float, 3> swings = {0.15F, 2, 4};
  float creeping_speed = 0.2F;  // Of cruise speed, forwards or backwards.
  // At least this share of cruise speed stands for its present speed. Less is slow to get going.
  float least_present_share = 0.5F;
  // Speeds begin at this multiple of the present one, and are 0 within this multiple of the least.
  float gain_factor = 1.15F;
  float least_margin = 1.05F;
  std::array<float, 2> straight_speeds = {0.6F, 0.25F};
};
constexpr CourseCandidatesTuning kCourseCandidates;

// Courses around the wanted one.
struct CourseRing {
  float angle;
  int spokes;
  float speed_share;
};
constexpr CourseRing kCourseRings[] = {{Radians(8), 4, 1},     {Radians(18), 8, 0.8F},
                                       {Radians(12), 4, 0.4F}, {Radians(38), 8, 0.6F},
                                       {Radians(30), 4, 0.2F}, {Radians(70), 8, 0.3F}};

}  // namespace

CourseCandidates::CourseCandidates(const Situation& situation, const Wish& wish)
    : situation_(situation),
      wish_(wish),
      scale_mps_(std::max(wish.speed_mps, situation.agility.cruise_mps / 2)) {}

float CourseCandidates::Regret(const Vec3& course, float speed_mps) const {
  const float least_mps = situation_.agility.least_speed_mps;
  const float lost = (std::max(speed_mps, speed_mps < 0 ? speed_mps : least_mps) -
                      std::max(wish_.speed_mps, least_mps)) /
                     scale_mps_;
  const float off = 1 - course.dot(wish_.course);
  return wish_.preference.weight *
             (kCourseCandidates.turn_regret * wish_.preference.turn_weight * off +
              kCourseCandidates.speed_regret * Square(lost)) +
         kCourseCandidates.change_regret * std::min(1 - course.dot(wish_.last_course), 1.0F) +
         (wish_.aims && off > 1e-5F ? kCourseCandidates.aim_regret : 0) +
         (speed_mps < 0 ? kCourseCandidates.backing_regret : 0);
}

void CourseCandidates::Add(const Vec3& course, float speed_mps) {
  if (size_ == list_.size()) return;
  const Vec3 unit = UnitOr(situation_.Confined(course), wish_.course);
  // Asking for less than the least speed gets it there sooner.
  if (speed_mps > 0 &&
      speed_mps < kCourseCandidates.least_margin * situation_.agility.least_speed_mps)
    speed_mps = 0;
  list_[size_++] = {unit, speed_mps, Regret(unit, speed_mps)};
}

void CourseCandidates::AddRing(const Vec3& axis, float angle, int spokes, float speed_mps) {
  const std::array<Vec3, 8> sides = Spokes(situation_, axis);
  const float cosine = std::cos(angle);
  const float sine = std::sin(angle);
  for (int i = 0; i < (situation_.plane ? 2 : spokes); ++i)
    Add(axis * cosine + sides[i] * sine, speed_mps);
}

void CourseCandidates::Propose(const Hints& hints, const std::optional<CourseCandidate>& last) {
  const Agility& agility = situation_.agility;
  const Vec3 nose = Nose(situation_.motion().world_from_body);
  const float now_mps = situation_.forecast.settled_velocity.norm();
  const float speed_mps = std::min(
      wish_.speed_mps, std::max(kCourseCandidates.gain_factor * now_mps,
                                kCourseCandidates.least_present_share * agility.cruise_mps));
  if (last) Add(last->course, last->speed_mps);
  if (!hints.missile_bearing.isZero()) {
    Add(wish_.course, wish_.speed_mps);
    AddRing(hints.missile_bearing, kPi / 2, 4, wish_.speed_mps);
  }
  for (size_t i = 0; i < std::min<size_t>(hints.gaps.size, 2); ++i) {
    for (const float further : kCourseCandidates.gap_leads)
      Add(hints.gaps.list[i] + (hints.gaps.list[i] - nose) * further, wish_.speed_mps);
  }
  if (!hints.dodge.isZero()) Add(wish_.course * scale_mps_ + hints.dodge * 2, speed_mps);
  for (size_t i = 0; i < kCourseCandidates.speeds.size(); ++i) {
    const auto [tangent, share] = kCourseCandidates.shies[i];
    if (!hints.wall_away.isZero())
      Add(wish_.course + UnitOr(Across(hints.wall_away, wish_.course), Vec3::Zero()) * tangent,
          share * speed_mps);
    Add(wish_.course, kCourseCandidates.speeds[i] * speed_mps);
  }
  const Motion& motion = situation_.motion();
  Add(Nose(Rotated(motion.world_from_body, motion.spin_body * agility.turn_lead_s)), 0);
  suggested_ = size_;

  for (const CourseRing& ring : kCourseRings)
    AddRing(wish_.course, ring.angle, ring.spokes, ring.speed_share * speed_mps);
  for (size_t i = 2; i < hints.gaps.size; ++i) Add(hints.gaps.list[i], wish_.speed_mps);
  if (!hints.missile_bearing.isZero()) AddRing(nose, kPi / 2, 8, wish_.speed_mps);
  // Straight on, and the first part of a turn each way, for when the wanted one has no room.
  for (const float share : kCourseCandidates.straight_speeds) Add(nose, share * speed_mps);
  // A flat hull swings most easily about its own axes.
  const Mat3 body = motion.world_from_body.toRotationMatrix();
  for (const Vec3& pull : Pulls(situation_)) {
    const auto ahead = [&](float cotangent) -> Vec3 {
      return body * (Vec3::UnitX() * cotangent + pull);
    };
    Add(ahead(kCourseCandidates.swings[0]), 0);
    if (pull.y() * pull.z() != 0) continue;
    Add(ahead(kCourseCandidates.swings[1]), 0);
    Add(ahead(kCourseCandidates.swings[2]), kCourseCandidates.creeping_speed * agility.cruise_mps);
  }
  if (agility.backs) Add(nose, -kCourseCandidates.creeping_speed * agility.cruise_mps);
}

const CourseCandidate* CourseCandidates::Take(float to_beat, uint32_t shuffle) {
  while (taken_ < size_) {
    if (taken_ >= suggested_) {
      // The better of two that are picked at random.
      const size_t left = size_ - taken_;
      const uint32_t mixed = (shuffle + static_cast<uint32_t>(taken_)) * 2654435761U;
      CourseCandidate& first = list_[taken_ + (mixed >> 8U) % left];
      CourseCandidate& second = list_[taken_ + (mixed >> 20U) % left];
      std::swap(list_[taken_], first.regret < second.regret ? first : second);
    }
    const CourseCandidate& candidate = list_[taken_++];
    if (candidate.regret < to_beat) return &candidate;
  }
  return nullptr;
}

}  // namespace sortie::pilot::thruster
