#include "pilot/space/hull_sweep.h"

namespace sortie::pilot {

namespace {

struct HullSweepTuning {
  // A moving body gets as much more room as it passes the ship by in this time. Less counts on the
  // ship's being exactly on time; more refuses gaps that it could pass.
  float timing_s = 0.1F;
};
constexpr HullSweepTuning kHullSweep;

}  // namespace

HullBox HullBox::Tumbling(const Vehicle& vehicle, const Quat& attitude) {
  return {attitude.toRotationMatrix(), Vec3::Constant(vehicle.radius_m), true};
}

HullBox HullBox::Turning(const Vehicle& vehicle, const Quat& from, const Quat& to) {
  const Quat middle((from.coeffs() + to.coeffs() * (from.dot(to) < 0 ? -1.0F : 1.0F)).normalized());
  const Hull& hull = vehicle.hull;
  if (hull.shape == Hull::Shape::kSphere || (hull.shape == Hull::Shape::kDisc && vehicle.planar))
    return Tumbling(vehicle, middle);
  const Mat3 swing = (middle.conjugate() * to).toRotationMatrix().cwiseAbs();
  Vec3 half_size = hull.half_size_m.cwiseMax(swing * hull.half_size_m)
                       .cwiseMax(swing.transpose() * hull.half_size_m);
  // A planar ship's walls are pressed flat, and the way out of one is never over the top.
  if (vehicle.planar) half_size.z() = 4 * vehicle.radius_m;
  return {middle.toRotationMatrix(), half_size};
}

void HullSweep::Gather(const LevelView& level, const Position& ship, const Vec3& centre,
                       float radius_m, float ahead_s, float until_s) {
  blocks_.clear();
  groups_.clear();
  ship_ = ship;
  ahead_s_ = ahead_s;
  body_velocity_.setZero();
  const Position middle = Moved(ship, centre);
  float nearest_m = kFar;
  level.bodies().VisitNear(middle, radius_m, [&](uint32_t index, const Body& body) {
    if (body.comes_back) return;
    const LevelView pieces = level.OnlyBody(index);
    const Vec3 shift = Between(middle, body.Rewound(middle, ahead_s + until_s)) / 2;
    const size_t begin = blocks_.size();
    AddBlocks(pieces, centre + shift, radius_m + shift.norm());
    if (begin == blocks_.size()) return;
    groups_.push_back({&body, begin, blocks_.size()});
    if (body.lasts_s < Body::kForeseenS) return;
    const Level::Surface near = pieces.Nearest(ship, nearest_m);
    if (near.piece == nullptr) return;
    nearest_m = near.distance_m;
    // Far from a spinning body, the speed of its surface says more than that of its frame.
    body_velocity_ = body.VelocityAt(Moved(ship, near.away * -near.distance_m));
  });
  AddBlocks(level.Without(kMoving), centre, radius_m + body_velocity_.norm() * until_s / 2);
}

void HullSweep::AddBlocks(const LevelView& level, const Vec3& centre, float radius_m) {
  level.Gather(Moved(ship_, centre), radius_m, Solid::kAll, triangles_);
  const size_t first = blocks_.size();
  blocks_.resize(first + (triangles_.size() + kWidth - 1) / kWidth);
  for (size_t i = 0; first + i < blocks_.size(); ++i) {
    Block& block = blocks_[first + i];
    for (size_t lane = 0; lane < kWidth; ++lane) {
      // The last triangle fills the spare lanes.
      const NearTriangle& near = triangles_[std::min(i * kWidth + lane, triangles_.size() - 1)];
      for (size_t k = 0; k < 3; ++k) block.corners[k].Set(lane, near.corners[k] + centre);
    }
    const auto& [a, b, c] = block.corners;
    block.low = Min(Min(a, b), c);
    block.high = Max(Max(a, b), c);
    block.normal = UnitOr((b - a).Cross(c - b), WideVec3{});
    block.offset_m = block.normal.Dot(a);
    // A sliver's normal is no more than rounding, and its corners do not lie in one plane along it.
    const Mask sound = Abs(block.normal.Dot(b - a)) + Abs(block.normal.Dot(c - a)) < 1e-3F;
    block.normal = Choose(sound, block.normal, WideVec3{});
    block.offset_m = sound ? block.offset_m : Wide{};
  }
}

template <class Visit>
void HullSweep::VisitGaps(std::span<const Block> blocks, const HullBox& hull, const Vec3& from,
                          const Vec3& to, float enough_m, Visit visit) {
  const Vec3 reach =
      (hull.is_ball ? hull.half_size : hull.world_from_body.cwiseAbs() * hull.half_size).array() +
      enough_m;
  const WideVec3 low = WideVec3::All(from.cwiseMin(to) - reach);
  const WideVec3 high = WideVec3::All(from.cwiseMax(to) + reach);
  const Vec3 middle = (from + to) / 2;
  const Vec3 half_move = hull.world_from_body.transpose() * (to - middle);
  const Vec3 half_size = hull.is_ball ? Vec3::Zero() : hull.half_size;
  const float ball_m = hull.is_ball ? hull.half_size.x() : 0;
  for (const Block& block : blocks) {
    uint32_t near = Bits(Max(block.low - high, low - block.high).Largest() <= 0);
    if (near == 0) continue;
    const auto body = Axes<Wide>::All(hull.world_from_body);
    const WideVec3 normal = body.ToBody(block.normal);
    const Wide off_plane_m = Abs(block.normal.Dot(middle) - block.offset_m) -
                             Abs(normal).Dot(half_size) - Abs(normal.Dot(half_move));
    near &= Bits((off_plane_m < enough_m + ball_m) | (off_plane_m == 0));
    if (near == 0) continue;

    Triangles corners;
    for (size_t k = 0; k < 3; ++k)
      corners[k] = body.ToBody(block.corners[k] - WideVec3::All(middle));
    Gaps gaps = SweptBoxGaps(half_size, half_move, corners, enough_m + ball_m, near);
    uint32_t rough = hull.is_ball ? near & Bits(gaps.size_m < enough_m + ball_m) : 0;
    while (rough != 0) {
      const int i = TakeLowest(rough);
      const Gap exact =
          SweptPointGap(half_move, {corners[0].At(i), corners[1].At(i), corners[2].At(i)},
                        {gaps.size_m[i], gaps.away.At(i)});
      gaps.size_m[i] = exact.size_m;
      gaps.away.Set(i, exact.away);
    }
    gaps.size_m -= ball_m;
    near &= Bits(gaps.size_m < enough_m);
    if (near != 0) enough_m = visit(gaps, near);
  }
}

template <class Visit>
void HullSweep::VisitAllGaps(const HullBox& hull, const Vec3& from, const Vec3& to, Times times,
                             float enough_m, Visit visit) const {
  for (const auto& [body, begin, end] : groups_) {
    const auto rewound = [&, it = body](const Vec3& at, float time_s) {
      return Between(ship_, it->Rewound(Moved(ship_, at), ahead_s_ + time_s));
    };
    const Vec3 start = rewound(from, times.from_s);
    const Vec3 finish = rewound(to, times.to_s);
    const float middle_s = std::min(ahead_s_ + (times.from_s + times.to_s) / 2, body->lasts_s);
    HullBox turned = hull;
    turned.world_from_body = Rotation(body->rates.spin * -middle_s) * hull.world_from_body;
    // Only the part of their relative motion that is the body's is in doubt.
    const float doubt_m = kHullSweep.timing_s *
                          std::min((finish - start).norm(), (finish - start - to + from).norm()) /
                          (times.to_s - times.from_s + 1e-3F);
    VisitGaps(std::span(blocks_).subspan(begin, end - begin), turned, start, finish,
              enough_m + doubt_m, [&](Gaps& gaps, uint32_t lanes) {
                gaps.size_m -= doubt_m;
                enough_m = visit(gaps, lanes);
                return enough_m + doubt_m;
              });
  }
  VisitGaps(std::span(blocks_).subspan(groups_.empty() ? 0 : groups_.back().end), hull, from, to,
            enough_m, visit);
}

Gap HullSweep::Sweep(const HullBox& hull, const Vec3& from, const Vec3& to, float enough_m,
                     Times times) const {
  Gap smallest{enough_m, Vec3::Zero()};
  if (empty()) return smallest;
  VisitAllGaps(hull, from, to, times, enough_m, [&](const Gaps& gaps, uint32_t lanes) {
    const int i = LeastLane(gaps.size_m, lanes);
    smallest = {gaps.size_m[i], hull.world_from_body * gaps.away.At(i)};
    return smallest.size_m;
  });
  return smallest;
}

Vec3 HullSweep::WayOut(const HullBox& hull, float enough_m) const {
  // The strongest push each way, so that a wall of many triangles counts as one.
  Vec3 high = Vec3::Zero();
  Vec3 low = Vec3::Zero();
  VisitAllGaps(
      hull, Vec3::Zero(), Vec3::Zero(), {}, enough_m, [&](const Gaps& gaps, uint32_t lanes) {
        while (lanes != 0) {
          const int i = TakeLowest(lanes);
          const Vec3 push = hull.world_from_body * gaps.away.At(i) * (enough_m - gaps.size_m[i]);
          high = high.cwiseMax(push);
          low = low.cwiseMin(push);
        }
        return enough_m;
      });
  return Limited((high + low) / enough_m, 1);
}

}  // namespace sortie::pilot
