#include "pilot/families/thruster/avoidance/neighbour.h"

namespace sortie::pilot::thruster {
namespace {

struct NeighbourTuning {
  // Halvings of a move, to find where it is nearest a large hull. Fewer misplace that point.
  int bisections = 8;
  // A planar ship leaves an overlap only by a direction with more than this share of its square in
  // the plane. Lower counts on ways out that it can hardly move along.
  float least_in_plane_share = 0.25F;
};
constexpr NeighbourTuning kNeighbour;

// The share of a move at which it is nearest to a hull, and the way from the hull to there. The
// distance to a convex hull has one minimum along a line.
std::pair<float, Vec3> NearestToHull(const Hull& hull, const Vec3& start, const Vec3& span) {
  const auto from_hull = [&](float at) -> Vec3 {
    const Vec3 point = start + span * at;
    return point - hull.Nearest(point);
  };
  float low = 0;
  float high = 1;
  for (int i = 0; i < kNeighbour.bisections; ++i)
    (from_hull((low + high) / 2).dot(span) < 0 ? low : high) = (low + high) / 2;
  const float share = low == 0 ? 0 : high;
  return {share, from_hull(share).isZero() ? Vec3(start + span * share) : from_hull(share)};
}

}  // namespace

Pass Neighbour::PassBy(const Situation& situation, const Vec3& start, const Vec3& span,
                       float enough_m) const {
  const float share = NearestShare(start, span);
  const float gap_m =
      (start + span * share).norm() - situation.vehicle().radius_m - ship->vehicle->radius_m;
  if (gap_m >= enough_m) return {gap_m, share, Vec3::Zero()};
  const Passes passes = PassBy(situation, WideVec3::All(start), WideVec3::All(span), enough_m, 1);
  return {passes.gap_m[0], passes.share[0], passes.away.At(0)};
}

[[gnu::flatten]] Passes Neighbour::PassBy(const Situation& situation, const WideVec3& start,
                                          const WideVec3& span, float enough_m,
                                          uint32_t lanes) const {
  const Vehicle& own = situation.vehicle();
  const Vehicle& other = *ship->vehicle;
  const Mat3 world_from_other = ship->motion.world_from_body.toRotationMatrix();
  Passes pass{.share = NearestShare(start, span)};
  WideVec3 apart = start + span * pass.share;
  pass.gap_m = apart.Norm() - own.radius_m - other.radius_m;

  // A giant's centre says little.
  const bool is_sphere = other.hull.shape == Hull::Shape::kSphere;
  for (uint32_t left = !is_sphere && own.IsDwarfedBy(other) ? lanes : 0; left != 0;) {
    const int i = TakeLowest(left);
    const auto [share, from_hull] =
        NearestToHull(other.hull, world_from_other.transpose() * start.At(i),
                      world_from_other.transpose() * span.At(i));
    pass.share[i] = share;
    apart.Set(i, world_from_other * from_hull);
  }

  // Any direction gives a gap that the hulls keep at least. These are the likeliest to be widest.
  const WideVec3 along = UnitOr(span, WideVec3{});
  WideVec3 likeliest = UnitOr(apart, WideVec3{});
  for (uint32_t left = lanes & Bits(likeliest.Dot(likeliest) == 0); left != 0;) {
    const int i = TakeLowest(left);
    likeliest.Set(i, situation.RightOf(along.At(i)));
  }
  pass.away = likeliest;
  const auto own_body = Axes<Wide>::All(situation.motion().world_from_body.toRotationMatrix());
  const auto body = Axes<Wide>::All(world_from_other);
  const WideVec3 nearest = start + span * pass.share;
  const Vec3 free_axes = situation.Confined(Vec3::Ones());
  const std::array<WideVec3, 4> axes = {likeliest, body.up, body.forward, body.left};
  const size_t count = is_sphere ? 1 : other.hull.shape == Hull::Shape::kBox ? 4 : 2;
  for (size_t i = 0; i < count; ++i) {
    WideVec3 away = Choose(axes[i].Dot(nearest) < 0, -axes[i], axes[i]);
    const Wide onward = away.Dot(along);
    away = Choose((pass.share < 1) & ((pass.share > 0) | (onward < 0)),
                  UnitOr(away - along * onward, likeliest), away);
    const Wide gap_m = away.Dot(start) + Min(away.Dot(span), 0) -
                       own.hull.Extent(own_body.ToBody(away)) -
                       other.hull.Extent(body.ToBody(away));
    // A planar ship cannot leave by the top, however little that would take.
    const Wide free2 = WideVec3{Square(away.x), Square(away.y), Square(away.z)}.Dot(free_axes);
    const Mask wider =
        (gap_m > pass.gap_m) & ((gap_m > 0) | (free2 > kNeighbour.least_in_plane_share));
    pass.gap_m = wider ? gap_m : pass.gap_m;
    pass.away = Choose(wider, away, pass.away);
    if ((Bits(pass.gap_m < enough_m) & lanes) == 0) break;
  }
  return pass;
}

}  // namespace sortie::pilot::thruster
