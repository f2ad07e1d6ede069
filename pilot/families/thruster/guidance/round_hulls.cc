#include "pilot/families/thruster/guidance/round_hulls.h"

#include "pilot/families/thruster/guidance/course.h"

namespace sortie::pilot::thruster {
namespace {

struct RoundHullsTuning {
  // In its own radii: a way within the margin of a large hull is blocked, and it goes round with
  // the room. The closer the two, the more a small error blocks the way again; more is a longer
  // detour.
  float margin_radii = 2;
  float room_radii = 5;
  // The margin is at most this share of a start's or a goal's gap. From 1 up, they lie inside it.
  float end_gap_share = 0.9F;
  // A way that needs more edges is charged this many half diagonals. Less prefers it to a short
  // one.
  float detour_half_diagonals = 4;
  // Hysteresis: the share of the time forgiven the edge that it is flying at. Less dithers between
  // two.
  float momentum_share = 0.1F;
  // An obstacle below this share of cruise speed is at rest. Higher gives up a goal that would
  // clear.
  float at_rest_share = 0.002F;

  // A pilot that is holding watches for large hulls within this much flight at cruise speed.
  // Shorter notices a fast one too late.
  float look_s = 20;
  // It steps this many radii clear, starting this multiple of the time that takes before the hull
  // comes. Less may not be clear in time; more keeps it off its station for longer.
  float aside_radii = 3;
  float aside_times = 2;
};
constexpr RoundHullsTuning kRoundHulls;

// The ways past a box, in its own axes.
class Box {
 public:
  // Edges along `only_axis` alone are used, unless that is negative.
  Box(const Vec3& solid, const Vec3& roomy, int only_axis)
      : solid_(solid), roomy_(roomy), only_axis_(only_axis) {}

  bool Blocks(const Vec3& from, const Vec3& to) const {
    return CrossesBox(solid_, from, to - from);
  }

  // Visits the point of each edge that makes the shortest way, if it can be flown to.
  template <class Visit>
  void VisitEdges(const Vec3& from, const Vec3& to, Visit visit) const {
    for (int edge = 0; edge < 12; ++edge) {
      const int axis = edge / 4;
      if (only_axis_ >= 0 && axis != only_axis_) continue;
      Vec3 point = roomy_;
      if (edge % 2 == 1) point[(axis + 1) % 3] *= -1;
      if (edge % 4 >= 2) point[(axis + 2) % 3] *= -1;
      const float before_m = Across(from - point, Vec3::Unit(axis)).norm();
      const float after_m = Across(to - point, Vec3::Unit(axis)).norm();
      point[axis] =
          std::clamp(std::lerp(from[axis], to[axis], before_m / (before_m + after_m + 1e-6F)),
                     -roomy_[axis], roomy_[axis]);
      // An edge that has been reached is left for the next one.
      if (before_m > (roomy_ - solid_).maxCoeff() / 2 && !Blocks(from, point)) visit(point);
    }
  }

  // By way of at most one edge.
  float Length(const Vec3& from, const Vec3& to) const {
    if (!Blocks(from, to)) return (to - from).norm();
    float length_m = (to - from).norm() + kRoundHulls.detour_half_diagonals * roomy_.norm();
    VisitEdges(from, to, [&](const Vec3& point) {
      if (!Blocks(point, to))
        length_m = std::min(length_m, (point - from).norm() + (to - point).norm());
    });
    return length_m;
  }

 private:
  Vec3 solid_;
  Vec3 roomy_;
  int only_axis_;
};

// Returns whether the ship was in the way.
bool SteerRound(const Situation& situation, const Ship& ship, Intent& intent) {
  const Mat3 body_from_world = ship.motion.world_from_body.conjugate().toRotationMatrix();
  const Vec3& half = ship.vehicle->hull.half_size_m;
  const float speed_mps = intent.velocity.norm();
  const Vec3 carried = body_from_world * ship.motion.velocity;
  const Vec3 from = body_from_world * Between(situation.PositionOf(ship), situation.position());
  const Vec3 to =
      from + (body_from_world * intent.velocity - carried) * (intent.reach_m / speed_mps);
  // The margin is relaxed for a start or a goal that is close to the hull.
  const float hull_m = situation.vehicle().radius_m;
  const float margin_m = std::min({kRoundHulls.margin_radii * hull_m,
                                   kRoundHulls.end_gap_share * (from.cwiseAbs() - half).maxCoeff(),
                                   kRoundHulls.end_gap_share * (to.cwiseAbs() - half).maxCoeff()});
  const float goal_outside_m =
      ((from + body_from_world * intent.velocity * (intent.reach_m / speed_mps)).cwiseAbs() - half)
          .maxCoeff();
  if (margin_m <= 0 || goal_outside_m <= 0) return false;
  int normal = -1;
  if (situation.plane) (body_from_world * situation.up()).cwiseAbs().maxCoeff(&normal);
  const Box box(half.array() + margin_m, half.array() + kRoundHulls.room_radii * hull_m, normal);
  if (!box.Blocks(from, to)) return false;

  const Vec3 going = UnitOr(body_from_world * situation.motion().velocity - carried, Vec3::Zero());
  float best_s = kFar;
  box.VisitEdges(from, to, [&](const Vec3& point) {
    // Its speed past the hull, which is moving too.
    const Vec3 direction = (point - from).normalized();
    const float spare = Square(speed_mps) - Across(carried, direction).squaredNorm();
    const float past_mps = std::sqrt(std::max(spare, 0.0F)) - carried.dot(direction);
    if (spare <= 0 || past_mps <= 0 ||
        !situation.level().Sees(
            situation.position(),
            Moved(situation.position(), body_from_world.transpose() * (point - from))))
      return;
    const float time_s = ((point - from).norm() / past_mps + box.Length(point, to) / speed_mps) *
                         (1 - kRoundHulls.momentum_share * going.dot(direction));
    if (time_s >= best_s) return;
    best_s = time_s;
    intent.velocity = body_from_world.transpose() * (carried + direction * past_mps);
    intent.stops = false;
  });
  if (best_s < kFar && !intent.aim_at)
    intent.attitude.facing = TravelFacing(situation, intent.velocity.normalized());
  return true;
}

}  // namespace

bool IsBuried(const Situation& situation, const Position& point, float within_m) {
  const ShipIndex& index = situation.scene.index;
  if (!index.has_obstacles()) return false;
  const float hull_m = situation.vehicle().frontal_radius_m;
  return std::ranges::any_of(
      index.Nearest({.asker = &situation.self, .from = point, .within_m = hull_m, .count = 4}),
      [&](ShipHandle handle) {
        const Ship* ship = Find(situation.scene.ships, handle);
        if (ship == nullptr || ship->vehicle->is_ship() || situation.self.SeesShapeOf(*ship) ||
            ship->motion.velocity.norm() >
                kRoundHulls.at_rest_share * situation.vehicle().cruise_mps)
          return false;
        const Vec3 local =
            ship->motion.world_from_body.conjugate() * Between(ship->motion.position, point);
        const float inset_m = std::max(0.0F, within_m - hull_m);
        return inset_m < ship->vehicle->hull.half_size_m.minCoeff() &&
               (local - ship->vehicle->hull.Nearest(local, inset_m)).norm() <=
                   std::max(0.0F, hull_m - within_m);
      });
}

Position OutOfTheWay(const Situation& situation, const Position& station) {
  const Vehicle& vehicle = situation.vehicle();
  const ShipIndex& index = situation.scene.index;
  if (index.largest_radius_m() <= Vehicle::kDwarfed * vehicle.radius_m) return station;
  for (const ShipHandle handle : index.Nearest({.asker = &situation.self,
                                 .from = station,
                                 .within_m = kRoundHulls.look_s * vehicle.cruise_mps})) {
    const Ship* ship = situation.Known(handle);
    if (ship == nullptr || !vehicle.IsDwarfedBy(*ship->vehicle)) continue;
    const Vec3 course = UnitOr(situation.Confined(ship->motion.velocity), Vec3::Zero());
    const Vec3 offset = Between(ship->motion.position, station);
    // How far the station would have to move that way to be clear.
    const auto depth_m = [&](const Vec3& direction) {
      return ship->vehicle->hull.Extent(ship->motion.world_from_body.conjugate() * direction) +
             kRoundHulls.aside_radii * vehicle.radius_m - offset.dot(direction);
    };
    if (course.isZero() || depth_m(-course) <= 0) continue;
    const Vec3 right = situation.RightOf(course);
    const std::array<Vec3, 4> sides = {right, -right, right.cross(course), course.cross(right)};
    if (std::ranges::any_of(sides, [&](const Vec3& side) { return depth_m(side) <= 0; })) continue;
    const auto place = [&](const Vec3& side) { return Moved(station, side * depth_m(side)); };
    const Vec3& side =
        *std::min_element(sides.begin(), sides.begin() + (situation.plane ? 2 : 4),
                          [&](const Vec3& a, const Vec3& b) {
                            const auto cost = [&](const Vec3& it) {
                              return std::pair(!situation.level().Sees(station, place(it)),
                                               Distance(situation.position(), place(it)));
                            };
                            return cost(a) < cost(b);
                          });
    const float needs_s = depth_m(side) / vehicle.cruise_mps +
                          std::sqrt(2 * depth_m(side) / situation.agility.cornering_mps2);
    if (depth_m(course) + kRoundHulls.aside_times * needs_s * ship->motion.velocity.norm() > 0)
      return place(side);
  }
  return station;
}

void SteerRoundHulls(const Situation& situation, Intent& intent) {
  const Vehicle& vehicle = situation.vehicle();
  const ShipIndex& index = situation.scene.index;
  if (index.largest_radius_m() <= Vehicle::kDwarfed * vehicle.radius_m ||
      intent.velocity.norm() < 1e-3F)
    return;
  // A sphere or a disc has a true arc, whose edge leads round it.
  for (const ShipHandle handle :
       index.Nearest({.asker = &situation.self,
       .from = situation.position(),
       .span = intent.velocity.normalized() * std::min(intent.reach_m, index.largest_radius_m()),
       .within_m = index.largest_radius_m()})) {
    const Ship* ship = situation.Known(handle);
    if (ship != nullptr && vehicle.IsDwarfedBy(*ship->vehicle) &&
        !situation.self.SeesShapeOf(*ship) && ship->vehicle->hull.shape == Hull::Shape::kBox &&
        SteerRound(situation, *ship, intent)) {
      return;
    }
  }
}

}  // namespace sortie::pilot::thruster
