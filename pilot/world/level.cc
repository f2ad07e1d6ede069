#include "pilot/world/level.h"

#include "pilot/world/embree.h"
#include "pilot/world/primitives.h"

namespace sortie::pilot {
namespace {

// Covers the rounding of a position to floats, and keeps ties from depending on the visiting order.
float Padded(float radius_m, const Vec3& centre) {
  return radius_m * 1.001F + 1e-6F * centre.cwiseAbs().maxCoeff();
}

}  // namespace

struct Level::RayContext {
  RTCIntersectContext embree;  // First, so that the callback can get back to the rest.
  const Level* level;
  const Position* from;
  const Vec3* direction;
  Solid solid;
};

std::shared_ptr<const Mesh> Level::MakeMesh(MeshData data) {
  if (!device_) device_ = NewDevice();
  return std::make_shared<const Mesh>(device_, std::move(data));
}

void Level::Place(const std::string& name, std::shared_ptr<const Mesh> mesh,
                  const Placement& placement) {
  Piece piece;
  piece.world_from_mesh = placement.orientation.toRotationMatrix() * placement.scale.asDiagonal();
  piece.mesh_from_world = placement.scale.cwiseInverse().asDiagonal() *
                          placement.orientation.conjugate().toRotationMatrix();
  piece.min_scale = placement.scale.cwiseAbs().minCoeff();
  piece.origin = placement.position + piece.world_from_mesh.cast<double>() * mesh->centre();
  const Position reach = (piece.world_from_mesh.cwiseAbs() * mesh->half_size()).cast<double>();
  piece.bounds = Bounds(piece.origin - reach, piece.origin + reach);
  piece.mesh = std::move(mesh);

  if (!scene_ && pieces_.empty()) anchor_ = piece.origin;
  edited_.push_back(piece.bounds);
  const auto [slot, is_new] = slots_.try_emplace(name, pieces_.size());
  if (is_new) {
    pieces_.push_back(std::move(piece));
  } else {
    edited_.push_back(pieces_[slot->second].bounds);
    pieces_[slot->second] = std::move(piece);
  }
}

void Level::PlaceBox(const std::string& name, const Placement& size_as_scale) {
  if (!cube_) cube_ = MakeMesh(UnitCube());
  Place(name, cube_, size_as_scale);
}

void Level::PlaceSphere(const std::string& name, const Position& centre, float radius_m) {
  const int detail = SphereDetail(radius_m);
  std::shared_ptr<const Mesh>& sphere = spheres_[detail];
  if (!sphere) sphere = MakeMesh(UnitSphere(detail));
  Place(name, sphere, {.position = centre, .scale = Vec3::Constant(radius_m)});
}

std::span<const Bounds> Level::Commit() {
  committed_.swap(edited_);
  edited_.clear();
  if (committed_.empty()) return {};

  terrain_bounds_.setEmpty();
  has_structures_ = false;
  for (const Piece& piece : pieces_) {
    if (piece.mesh->terrain()) terrain_bounds_.extend(piece.bounds);
    has_structures_ = has_structures_ || !piece.mesh->terrain();
  }
  RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(pieces_.size()));
  rtcSetGeometryUserData(geometry, this);
  const RTCBoundsFunction bounds = [](const RTCBoundsFunctionArguments* args) {
    const auto& level = *static_cast<const Level*>(args->geometryUserPtr);
    Vec3 low = Between(level.anchor_, level.pieces_[args->primID].bounds.min());
    Vec3 high = Between(level.anchor_, level.pieces_[args->primID].bounds.max());
    low.array() -= Padded(0.01F, low);
    high.array() += Padded(0.01F, high);
    *args->bounds_o = {low.x(), low.y(), low.z(), 0, high.x(), high.y(), high.z(), 0};
  };
  rtcSetGeometryBoundsFunction(geometry, bounds, nullptr);
  rtcSetGeometryIntersectFunction(geometry, [](const RTCIntersectFunctionNArguments* args) {
    const auto& context = *reinterpret_cast<const RayContext*>(args->context);
    const Piece& piece = context.level->pieces_[args->primID];
    if (!piece.Is(context.solid)) return;
    float& length_m = RTCRayN_tfar(RTCRayHitN_RayN(args->rayhit, 1), 1, 0);
    length_m = piece.mesh->Raycast(piece.mesh_from_world * Between(piece.origin, *context.from),
                                   piece.mesh_from_world * *context.direction, length_m);
  });
  scene_ = NewScene(device_.get(), geometry);
  return committed_;
}

float Level::Raycast(const Position& from, const Vec3& direction, float max_m, Solid solid) const {
  if (!has(solid)) return max_m;
  RayContext context{{}, this, &from, &direction, solid};
  rtcInitIntersectContext(&context.embree);
  RTCRayHit query = MakeRay(Between(anchor_, from), direction, max_m);
  rtcIntersect1(scene_.get(), &context.embree, &query);
  return query.ray.tfar;
}

bool Level::Sees(const Position& from, const Position& to, Solid solid) const {
  const Vec3 span = Between(from, to);
  const float length_m = span.norm();
  return length_m < 1e-4F || Raycast(from, span / length_m, length_m, solid) >= length_m;
}

double Level::GroundHeight(const Position& point) const {
  if (!has(Solid::kTerrain)) return -kFar;
  const Position above(point.x(), point.y(), terrain_bounds_.max().z() + 1);
  const auto max_m = static_cast<float>(terrain_bounds_.sizes().z() + 2);
  const float depth_m = Raycast(above, -Vec3::UnitZ(), max_m, Solid::kTerrain);
  return depth_m < max_m ? above.z() - depth_m : -kFar;
}

template <class Visit>
void Level::VisitTriangles(const Position& centre, float radius_m, Solid solid, Visit visit) const {
  if (!has(solid)) return;
  const Vec3 centre_level = Between(anchor_, centre);
  VisitNear(scene_.get(), centre_level, Padded(radius_m, centre_level), [&](uint32_t slot) {
    const Piece& piece = pieces_[slot];
    if (piece.Is(solid) && piece.bounds.exteriorDistance(centre) <= radius_m * 1.001F + 0.01F) {
      const Vec3 to_piece = Between(centre, piece.origin);
      const Vec3 centre_mesh = piece.mesh_from_world * -to_piece;
      const auto radius_mesh = [&] { return Padded(radius_m / piece.min_scale, centre_mesh); };
      piece.mesh->VisitNear(centre_mesh, radius_mesh(), [&](uint32_t index) {
        Triangle triangle = piece.mesh->triangle(index);
        for (Vec3& corner : triangle) corner = piece.world_from_mesh * corner + to_piece;
        const Vec3 low = triangle[0].cwiseMin(triangle[1]).cwiseMin(triangle[2]);
        const Vec3 high = triangle[0].cwiseMax(triangle[1]).cwiseMax(triangle[2]);
        if (low.cwiseMax(-high).cwiseMax(0).squaredNorm() <= Square(radius_m)) {
          radius_m = visit(uint64_t{slot} << 32U | index, triangle);
        }
        return radius_mesh();
      });
    }
    return Padded(radius_m, centre_level);
  });
}

Level::Surface Level::Nearest(const Position& point, float max_m, Solid solid) const {
  Surface nearest{max_m, Vec3::Zero()};
  uint64_t nearest_key = 0;
  VisitTriangles(point, max_m, solid, [&](uint64_t key, const Triangle& triangle) {
    const Vec3 to_surface = NearestToOrigin(triangle);
    const float distance_m = to_surface.norm();
    if (std::pair(distance_m, key) < std::pair(nearest.distance_m, nearest_key)) {
      nearest = {distance_m, UnitOr(-to_surface, Vec3::UnitZ())};
      nearest_key = key;
    }
    return nearest.distance_m * 1.001F + 1e-3F;
  });
  return nearest;
}

void Level::Gather(const Position& centre, float radius_m, Solid solid,
                   std::vector<NearTriangle>& found) const {
  found.clear();
  VisitTriangles(centre, radius_m, solid, [&](uint64_t key, const Triangle& triangle) {
    found.push_back({key, triangle});
    return radius_m;
  });
  std::ranges::sort(found, {}, &NearTriangle::key);
}

}  // namespace sortie::pilot
