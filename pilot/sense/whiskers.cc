#include "pilot/sense/whiskers.h"

namespace sortie::pilot {
namespace {

// Just inside the hull, so that no ray starts beyond a wall that the hull is touching.
constexpr float kEdge = 0.9F;
constexpr float kLookAheadS = 4;
constexpr float kNearRadii = 5;

// Aims one tick's whiskers. No two ticks' are the same, so over time they cover everything.
class Aim {
 public:
  Aim(const Situation& situation, Random& random, std::vector<Whisker>& whiskers)
      : situation_(situation),
        random_(random),
        whiskers_(whiskers),
        world_from_body_(situation.self.motion.world_from_body.toRotationMatrix()),
        half_size_(situation.vehicle().hull.half_size_m * kEdge),
        next_position_(NextPosition(situation.self)),
        far_m_(std::max(kLookAheadS * situation.vehicle().cruise_mps,
                        2 * kNearRadii * situation.vehicle().radius_m)) {}

  // Parallel rays from the hull's outline as seen along the way, fanned out a little.
  void AlongMotion(const Vec3& direction, int count) {
    const Vec3 right = situation_.RightOf(direction);
    const Vec3 up = right.cross(direction);
    const float start = random_.Uniform(0, 2 * kPi);
    for (int i = 0; i < count; ++i) {
      const float angle = start + 2 * kPi * static_cast<float>(i) / static_cast<float>(count);
      const Vec3 out = right * std::cos(angle) + up * std::sin(angle);
      Add(Edge(out) * random_.Uniform(0.4F, 1), direction + out * random_.Uniform(0, 0.12F),
          far_m_);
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
      Add(Edge(out + lean), out + 0.8F * lean, kNearRadii * situation_.vehicle().radius_m);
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
    const Vec3 direction =
        (UnitOr(Between(next_position_, towards), Vec3::UnitX()) + 0.3F * random_.InCube())
            .normalized();
    if (const auto hit = felt.Raycast(next_position_, direction, far_m_, felt.point_radius_m())) {
      Add(Vec3::Zero(), Between(next_position_, hit->point), far_m_ + felt.cell_m());
    }
  }

  // Mostly ahead, and near the level where there is a down: that is where routes lie.
  void Scan(const Vec3& ahead) {
    Vec3 direction = random_.InCube();
    if (!situation_.plane && !situation_.scene.gravity.isZero()) direction.z() *= 0.25F;
    Add(Vec3::Zero(), direction + ahead * random_.Uniform(0, 1.5F), far_m_);
  }

 private:
  Position NextPosition(const Ship& ship) const {
    const float dt_s = situation_.scene.clock.usual_dt_s;
    return Moved(ship.motion.position,
                 (ship.motion.velocity + ship.acceleration * (dt_s / 2)) * dt_s);
  }

  // The corner or edge of the hull that lies furthest along a direction.
  Vec3 Edge(const Vec3& direction) const {
    const Vec3 corner = (3 * world_from_body_.transpose() * direction).cwiseMax(-1).cwiseMin(1);
    const Hull& hull = situation_.vehicle().hull;
    return world_from_body_ * hull.Nearest(corner.cwiseProduct(hull.half_size_m)) * kEdge;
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
  aim.AlongMotion(moving, 3);
  aim.AlongMotion(chosen, 2);
  aim.AlongNose();
  aim.Around();
  aim.AtPlace(attention.heading_for);
  aim.AtOldPoint(attention.target != nullptr && random.Chance(0.5F)
                     ? attention.target->motion.position
                     : attention.heading_for);
  if (attention.target != nullptr) aim.AtShip(*attention.target);
  while (whiskers.size() < situation.scene.whiskers_per_ship) aim.Scan(chosen);
}

}  // namespace sortie::pilot
