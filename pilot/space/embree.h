// Ownership of Embree's objects, and its queries with lambdas.
#pragma once

#if SORTIE_EMBREE_MAJOR == 3
#include <embree3/rtcore.h>
#else
#include <embree4/rtcore.h>
#endif

#include <memory>
#include <stdexcept>

#include "pilot/core/math.h"

namespace sortie::pilot {

inline std::shared_ptr<RTCDeviceTy> NewDevice() {
  RTCDevice device = rtcNewDevice(nullptr);
  if (device == nullptr) throw std::runtime_error("Embree could not start on this processor");
  return {device, rtcReleaseDevice};
}

inline std::shared_ptr<RTCSceneTy> NewScene(RTCDevice device, RTCGeometry geometry) {
  std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene.get(), geometry);
  rtcReleaseGeometry(geometry);
  rtcCommitScene(scene.get());
  if (rtcGetDeviceError(device) != RTC_ERROR_NONE) {
    throw std::runtime_error("Embree could not index the level");
  }
  return scene;
}

// Covers the rounding of a position to floats, and keeps ties from depending on the visiting order.
inline float Padded(float radius, const Vec3& centre) {
  return radius * 1.001F + 1e-6F * centre.cwiseAbs().maxCoeff();
}

inline RTCRayHit MakeRay(const Vec3& from, const Vec3& direction, float max_length) {
  RTCRayHit query{};
  query.ray = {from.x(),   from.y(), from.z(), 0, direction.x(), direction.y(), direction.z(), 0,
               max_length, ~0U,      0,        0};
  query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
  return query;
}

// Intersect() finds the ray's nearest hit. It fills in `context`, and hands its address on to the
// callbacks of user geometry.
#if SORTIE_EMBREE_MAJOR == 3
using RayQueryContext = RTCIntersectContext;

inline void Intersect(RTCScene scene, RayQueryContext& context, RTCRayHit& query) {
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &query);
}
#else
using RayQueryContext = RTCRayQueryContext;

inline void Intersect(RTCScene scene, RayQueryContext& context, RTCRayHit& query) {
  rtcInitRayQueryContext(&context);
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  arguments.context = &context;
  rtcIntersect1(scene, &query, &arguments);
}
#endif

// Calls `visit(primitive)` for each primitive that may be within the sphere, in no fixed order. It
// returns the radius that is still of interest.
template <class Visit>
void VisitNear(RTCScene scene, const Vec3& centre, float radius, Visit visit) {
  RTCPointQuery query{centre.x(), centre.y(), centre.z(), 0, radius};
  RTCPointQueryContext context;
  rtcInitPointQueryContext(&context);
  const RTCPointQueryFunction call = [](RTCPointQueryFunctionArguments* args) {
    const float wanted = (*static_cast<Visit*>(args->userPtr))(args->primID);
    if (wanted >= args->query->radius) return false;
    args->query->radius = wanted;
    return true;
  };
  rtcPointQuery(scene, &query, &context, call, &visit);
}

}  // namespace sortie::pilot
