#include "pilot/space/piece_tree.h"

#include "pilot/space/embree.h"

namespace sortie::pilot {
namespace {

struct RayContext {
  RayQueryContext embree;  // First, so that the callback can get back to the rest.
  const uint32_t* slots;
  absl::FunctionRef<float(uint32_t)>* visit;
};

}  // namespace

void PieceTree::Rebuild(RTCDeviceTy* device, const Position& anchor,
                        const std::vector<Entry>& entries) {
  anchor_ = anchor;
  slots_.clear();
  scene_.reset();
  if (entries.empty()) return;
  std::vector<RTCBounds> boxes;
  for (const Entry& entry : entries) {
    slots_.push_back(entry.slot);
    Vec3 low = Between(anchor, entry.bounds.min());
    Vec3 high = Between(anchor, entry.bounds.max());
    low.array() -= Padded(0.01F, low);
    high.array() += Padded(0.01F, high);
    boxes.push_back({low.x(), low.y(), low.z(), 0, high.x(), high.y(), high.z(), 0});
    if (entries.size() > kWidth) continue;
    low_.Set(slots_.size() - 1, low);
    high_.Set(slots_.size() - 1, high);
  }
  if (entries.size() <= kWidth) return;
  RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
  rtcSetGeometryUserPrimitiveCount(geometry, static_cast<unsigned>(entries.size()));
  rtcSetGeometryUserData(geometry, boxes.data());  // Read only while the scene is built.
  const RTCBoundsFunction bounds = [](const RTCBoundsFunctionArguments* args) {
    *args->bounds_o = static_cast<const RTCBounds*>(args->geometryUserPtr)[args->primID];
  };
  rtcSetGeometryBoundsFunction(geometry, bounds, nullptr);
  rtcSetGeometryIntersectFunction(geometry, [](const RTCIntersectFunctionNArguments* args) {
    const auto& context = *reinterpret_cast<const RayContext*>(args->context);
    RTCRayN_tfar(RTCRayHitN_RayN(args->rayhit, 1), 1, 0) =
        (*context.visit)(context.slots[args->primID]);
  });
  scene_ = NewScene(device, geometry);
}

void PieceTree::VisitAlong(const Position& from, const Vec3& direction, float max_m,
                           absl::FunctionRef<float(uint32_t)> visit) const {
  if (slots_.empty()) return;
  if (!scene_) {
    const WideVec3 start = WideVec3::All(Between(anchor_, from));
    Wide enters_m{};
    Wide leaves_m = All(kFar);
    const auto clip = [&](Wide low, Wide high, float along) {
      const float per_m = 1 / std::copysign(std::max(std::abs(along), 1e-20F), along);
      enters_m = Max(enters_m, Min(low * per_m, high * per_m));
      leaves_m = Min(leaves_m, Max(low * per_m, high * per_m));
    };
    clip(low_.x - start.x, high_.x - start.x, direction.x());
    clip(low_.y - start.y, high_.y - start.y, direction.y());
    clip(low_.z - start.z, high_.z - start.z, direction.z());
    uint32_t met = Bits(enters_m <= leaves_m * 1.0001F) & ((1U << slots_.size()) - 1);
    while ((met &= Bits(enters_m <= max_m * 1.0001F)) != 0) max_m = visit(slots_[TakeLowest(met)]);
    return;
  }
  RayContext context{{}, slots_.data(), &visit};
  RTCRayHit query = MakeRay(Between(anchor_, from), direction, max_m);
  Intersect(scene_.get(), context.embree, query);
}

void PieceTree::VisitNear(const Position& centre, float radius_m,
                          absl::FunctionRef<float(uint32_t)> visit) const {
  if (slots_.empty()) return;
  const Vec3 local = Between(anchor_, centre);
  if (!scene_) {
    const WideVec3 point = WideVec3::All(local);
    const Wide away_m = Max(Max(low_ - point, point - high_), WideVec3{}).Norm();
    uint32_t near = (1U << slots_.size()) - 1;
    while ((near &= Bits(away_m <= Padded(radius_m, local))) != 0)
      radius_m = visit(slots_[TakeLowest(near)]);
    return;
  }
  pilot::VisitNear(scene_.get(), local, Padded(radius_m, local),
                   [&](uint32_t entry) { return Padded(visit(slots_[entry]), local); });
}

}  // namespace sortie::pilot
