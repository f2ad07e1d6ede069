#include "pilot/avoid/hull_sweep.h"

namespace sortie::pilot {
namespace {

Eigen::Vector4f Lanes(const Vec3& v) { return {v.x(), v.y(), v.z(), 0}; }

bool Overlap(const Eigen::AlignedBox<float, 4>& a, const Eigen::AlignedBox<float, 4>& b) {
  return (a.min() - b.max()).cwiseMax(b.min() - a.max()).maxCoeff() <= 0;
}

}  // namespace

HullBox HullBox::Tumbling(const Vehicle& vehicle, const Quat& attitude) {
  return {attitude.toRotationMatrix(), Vec3::Constant(vehicle.radius_m), true};
}

HullBox HullBox::Turning(const Vehicle& vehicle, const Quat& from, const Quat& to) {
  const Quat middle((from.coeffs() + to.coeffs() * (from.dot(to) < 0 ? -1.0F : 1.0F)).normalized());
  const Hull& hull = vehicle.hull;
  if (hull.shape == Hull::Shape::kSphere || (hull.shape == Hull::Shape::kDisc && vehicle.planar()))
    return Tumbling(vehicle, middle);
  const Mat3 swing = (middle.conjugate() * to).toRotationMatrix().cwiseAbs();
  Vec3 half_size = hull.half_size_m.cwiseMax(swing * hull.half_size_m)
                       .cwiseMax(swing.transpose() * hull.half_size_m);
  // A planar ship's walls are pressed flat, and the way out of one is never over the top.
  if (vehicle.planar()) half_size.z() = 4 * vehicle.radius_m;
  return {middle.toRotationMatrix(), half_size};
}

void HullSweep::Gather(const LevelView& level, const Position& ship, const Vec3& centre,
                       float radius_m) {
  level.Gather(Moved(ship, centre), radius_m, Solid::kAll, triangles_);
  boxes_.clear();
  block_boxes_.clear();
  for (NearTriangle& triangle : triangles_) {
    if (boxes_.size() % kBlock == 0) block_boxes_.emplace_back();
    Box& box = boxes_.emplace_back();
    for (Vec3& corner : triangle.corners) {
      corner += centre;
      box.extend(Lanes(corner));
    }
    block_boxes_.back().extend(box);
  }
}

template <class Visit>
void HullSweep::VisitGaps(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m,
                          Visit visit) const {
  const Vec3 reach =
      (hull.is_ball ? hull.half_size : hull.world_from_body.cwiseAbs() * hull.half_size).array() +
      enough_m;
  const Box swept(Lanes(from.cwiseMin(to) - reach), Lanes(from.cwiseMax(to) + reach));
  const Mat3 body_from_world = hull.world_from_body.transpose();
  const Vec3 middle = (from + to) / 2;
  const Vec3 half_move = body_from_world * (to - middle);
  for (size_t block = 0; block < block_boxes_.size(); ++block) {
    if (!Overlap(block_boxes_[block], swept)) continue;
    for (size_t i = block * kBlock; i < std::min((block + 1) * kBlock, boxes_.size()); ++i) {
      if (!Overlap(boxes_[i], swept)) continue;
      Triangle triangle = triangles_[i].corners;
      for (Vec3& corner : triangle) corner = body_from_world * (corner - middle);
      Gap gap = hull.is_ball ? SweptPointGap(half_move, triangle)
                             : SweptBoxGap(hull.half_size, half_move, triangle, enough_m);
      if (hull.is_ball) gap.size_m -= hull.half_size.x();
      if (gap.size_m < enough_m) enough_m = visit(Gap{gap.size_m, hull.world_from_body * gap.away});
    }
  }
}

Gap HullSweep::Sweep(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m) const {
  Gap smallest{enough_m, Vec3::Zero()};
  VisitGaps(hull, from, to, enough_m, [&](const Gap& gap) { return (smallest = gap).size_m; });
  return smallest;
}

Vec3 HullSweep::WayOut(const HullBox& hull, float enough_m) const {
  // The strongest push each way, so that a wall of many triangles counts as one.
  Vec3 high = Vec3::Zero();
  Vec3 low = Vec3::Zero();
  VisitGaps(hull, Vec3::Zero(), Vec3::Zero(), enough_m, [&](const Gap& gap) {
    const Vec3 push = gap.away * (enough_m - gap.size_m);
    high = high.cwiseMax(push);
    low = low.cwiseMin(push);
    return enough_m;
  });
  return Limited((high + low) / enough_m, 1);
}

}  // namespace sortie::pilot
