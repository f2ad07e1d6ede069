#include "pilot/sense/whiskers.h"

namespace sortie::pilot {
namespace {

struct WhiskersTuning {
  // Of the hull, at which rays start. At 1, one may start beyond a wall that the hull is touching.
  float edge_share = 0.9F;
  // The length of long rays, at cruise. Shorter, and walls are found too late to plan round.
  float look_ahead_s = 4;
  // The length of those to the sides, in hull radii. Shorter, and it sidesteps into unfelt walls.
  float near_radii = 5;
  // Rays along its motion, and along the one that it has chosen. More leave fewer to scan with, and
  // all the fixed rays must fit in kFewestWhiskers.
  int along_motion = 3;
  int along_choice = 2;
  // They start at least this share of the way out to the outline, and fan out by up to this
  // gradient. Further out or wider, and a pole dead ahead is missed for longer.
  float least_outline_share = 0.4F;
  float fan_slope = 0.12F;
  // How far rays to the sides, and at old points, stray from their line. Less covers less; more
  // strays from what matters.
  float side_spread = 0.8F;
  float recheck_spread = 0.3F;
  // That an old point is sought towards the target, and not on its way. Higher, and it is slower to
  // find that a way has opened.
  float recheck_target_chance = 0.5F;
  // A scan's height is flattened by the first, and it leans ahead by up to the second. Flatter or
  // further ahead, and ways above or behind are found late.
  float scan_height_ratio = 0.25F;
  float scan_lean = 1.5F;
};
constexpr WhiskersTuning kWhiskers;

// Aims one tick's whiskers. No two ticks' are the same, so over time they cover everything.
class Aim {
 public:
  Aim(const Situation& situation, Random& random, std::vector<Whisker>& whiskers)
      : situation_(situation),
        random_(random),
        whiskers_(whiskers),
        world_from_body_(situation.self.motion.world_from_body.toRotationMatrix()),
        half_size_(situation.vehicle().hull.half_size_m * kWhiskers.edge_share),
        next_position_(NextPosition(situation.self)),
        far_m_(std::max(kWhiskers.look_ahead_s * situation.vehicle().cruise_mps,
                        2 * kWhiskers.near_radii * situation.vehicle().radius_m)) {}

  // Parallel rays from the hull's outline as seen along the way, fanned out a little.
  void AlongMotion(const Vec3& direction, int count) {
    const Vec3 right = situation_.RightOf(direction);
    const Vec3 up = right.cross(direction);
    const float start = random_.Uniform(0, 2 * kPi);
    for (int i = 0; i < count; ++i) {
      const float angle = start + 2 * kPi * static_cast<float>(i) / static_cast<float>(count);
      const Vec3 out = right * std::cos(angle) + up * std::sin(angle);
      Add(Edge(out) * random_.Uniform(kWhiskers.least_outline_share, 1),
          direction + out * random_.Uniform(0, kWhiskers.fan_slope), far_m_);
    }
  }

  void AlongNose() {
    Add(world_from_body_.col(0) * half_size_.x(), world_from_body_.col(0), far_m_);
  }

  // Left, right, up, down and astern, each from some point of that side's edge.
  void Around() {
    for (const Vec3& side :
         {Vec3(0, 1, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1), Vec3(-1, 0, 0)}) {
      const Vec3 out = world_from_body_ * side;
      const Vec3 lean = world_from_body_ * Across(random_.InCube(), side);
      Add(Edge(out + lean), out + kWhiskers.side_spread * lean,
          kWhiskers.near_radii * situation_.vehicle().radius_m);
    }
  }

  void AtShip(const Ship& ship) {
    const Vec3 line = Between(next_position_, NextPosition(ship));
    Add(Vec3::Zero(), line,
        std::max(line.norm() - ship.vehicle->hull.half_size_m.minCoeff(), 0.1F));
  }

  void AtPlace(const Position& place) {
    const Vec3 line =
        Between(next_position_, place) + random_.InCube() * situation_.vehicle().frontal_radius_m;
    Add(Vec3::Zero(), line, far_m_);
  }

  // Straight at something felt earlier that is in the way, to learn whether it is still there.
  void AtOldPoint(const Position& towards) {
    const FeltMap& felt = situation_.level().felt();
    const Vec3 direction = (UnitOr(Between(next_position_, towards), Vec3::UnitX()) +
                            kWhiskers.recheck_spread * random_.InCube())
                               .normalized();
    if (const auto hit = felt.Raycast(next_position_, direction, far_m_, felt.point_radius_m())) {
      Add(Vec3::Zero(), Between(next_position_, hit->point), far_m_ + felt.cell_m());
    }
  }

  // Mostly ahead, and near the level where there is a down: that is where routes lie.
  void Scan(const Vec3& ahead) {
    Vec3 direction = random_.InCube();
    if (!situation_.plane && !situation_.scene.gravity.isZero())
      direction.z() *= kWhiskers.scan_height_ratio;
    Add(Vec3::Zero(), direction + ahead * random_.Uniform(0, kWhiskers.scan_lean), far_m_);
  }

 private:
  Position NextPosition(const Ship& ship) const {
    const float dt_s = situation_.clock.usual_dt_s;
    return Moved(ship.motion.position,
                 (ship.motion.velocity + ship.acceleration * (dt_s / 2)) * dt_s);
  }

  // The corner or edge of the hull that lies furthest along a direction.
  Vec3 Edge(const Vec3& direction) const {
    const Vec3 corner = (3 * world_from_body_.transpose() * direction).cwiseMax(-1).cwiseMin(1);
    const Hull& hull = situation_.vehicle().hull;
    return world_from_body_ * hull.Nearest(corner.cwiseProduct(hull.half_size_m)) *
           kWhiskers.edge_share;
  }

  void Add(const Vec3& offset, const Vec3& direction, float length_m) {
    whiskers_.push_back({situation_.Confined(offset),
                         UnitOr(situation_.Confined(direction), situation_.LevelHeading()),
                         length_m});
  }

  const Situation& situation_;
  Random& random_;
  std::vector<Whisker>& whiskers_;
  Mat3 world_from_body_;
  Vec3 half_size_;
  Position next_position_;
  float far_m_;
};

}  // namespace

void AimWhiskers(const Situation& situation, const Attention& attention, Random& random,
                 std::vector<Whisker>& whiskers) {
  whiskers.clear();
  const Vec3 moving = UnitOr(situation.motion().velocity, Nose(situation.motion().world_from_body));
  const Vec3 chosen = UnitOr(attention.chosen_velocity, moving);
  Aim aim(situation, random, whiskers);
  aim.AlongMotion(moving, kWhiskers.along_motion);
  aim.AlongMotion(chosen, kWhiskers.along_choice);
  aim.AlongNose();
  aim.Around();
  aim.AtPlace(attention.heading_for);
  aim.AtOldPoint(attention.target != nullptr && random.Chance(kWhiskers.recheck_target_chance)
                     ? attention.target->motion.position
                     : attention.heading_for);
  if (attention.target != nullptr) aim.AtShip(*attention.target);
  while (whiskers.size() < situation.scene.whiskers_per_ship) aim.Scan(chosen);
}

}  // namespace sortie::pilot
