#include "pilot/space/mesh.h"

#include "pilot/space/embree.h"

namespace sortie::pilot {

Mesh::Mesh(std::shared_ptr<RTCDeviceTy> device, MeshData data)
    : device_(std::move(device)), data_(std::move(data)) {
  Bounds bounds;
  for (const Vec3& vertex : data_.vertices) bounds.extend(vertex.cast<double>());
  centre_ = bounds.center();
  half_size_ = bounds.sizes().cast<float>() / 2;
  for (Vec3& vertex : data_.vertices) vertex = Between(centre_, vertex.cast<double>());
  const size_t vertex_count = data_.vertices.size();
  data_.vertices.emplace_back(Vec3::Zero());  // Embree reads 16 bytes at the last vertex.

  RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             data_.vertices.data(), 0, sizeof(Vec3), vertex_count);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                             data_.triangles.data(), 0, sizeof(data_.triangles[0]),
                             data_.triangles.size());
  scene_ = NewScene(device_.get(), geometry);
}

float Mesh::Raycast(const Vec3& from, const Vec3& direction, float max) const {
  RayQueryContext context;
  RTCRayHit query = MakeRay(from, direction, max);
  Intersect(scene_.get(), context, query);
  return query.ray.tfar;
}

void Mesh::VisitNear(const Vec3& centre, float radius,
                     absl::FunctionRef<float(uint32_t)> visit) const {
  pilot::VisitNear(scene_.get(), centre, radius, visit);
}

}  // namespace sortie::pilot
