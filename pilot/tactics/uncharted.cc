#include "pilot/tactics/uncharted.h"

namespace sortie::pilot {
namespace {

float RoomOverGround(const Situation& situation) {
  constexpr float kHoverRadii = 4;
  const Vehicle& vehicle = situation.vehicle();
  return vehicle.hovers ? kHoverRadii * vehicle.radius_m
                        : situation.doctrine.airmanship().ground_clearance_m();
}

Position* PlaceIn(Goal& goal) {
  if (auto* reach = std::get_if<Goal::Reach>(&goal.what)) return &reach->point;
  if (auto* orbit = std::get_if<Goal::Orbit>(&goal.what)) return &orbit->centre;
  auto* hold = std::get_if<Goal::Hold>(&goal.what);
  return hold != nullptr && hold->point ? &*hold->point : nullptr;
}

double SafeOverRough(const Situation& situation, const Position& point) {
  constexpr float kOnGroundM = 1;
  const Level& level = situation.scene.level;
  const double ground_m = level.GroundHeight(point);
  const double safe_m = ground_m + RoomOverGround(situation);
  if (point.z() >= safe_m) return -kFar;
  const Piece* piece =
      level.Nearest({point.x(), point.y(), ground_m}, kOnGroundM, Solid::kTerrain).piece;
  return piece != nullptr && piece->placement.is_rough ? safe_m : -kFar;
}

}  // namespace

double SafeOverUncharted(const Situation& situation) {
  return situation.self.uncharted_m + RoomOverGround(situation);
}

bool KeepAboveUncharted(const Situation& situation, Goal& goal) {
  if (situation.self.uncharted_m == -kFar && !situation.scene.level.has_rough()) return false;
  Position* point = PlaceIn(goal);
  if (point == nullptr || situation.vehicle().planar) return false;
  const double least_m = std::max(SafeOverUncharted(situation), SafeOverRough(situation, *point));
  return std::exchange(point->z(), std::max(point->z(), least_m)) < least_m;
}

}  // namespace sortie::pilot
