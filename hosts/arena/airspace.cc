#include "hosts/arena/airspace.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "absl/strings/str_cat.h"

namespace sortie::arena {
namespace {

constexpr double kGroundWithinM = 2000;
constexpr double kMiddleShare = 0.6;  // Of the level's width.
constexpr double kHeadroomM = 100;
constexpr int kAirspaceTries = 500;

btVector3 Along(double heading_rad) { return {std::cos(heading_rad), std::sin(heading_rad), 0}; }

// Fingers of four, three abreast and then in trail. +X is ahead.
btVector3 Slot(int index) {
  constexpr std::array<double, 4> kFingerLeft = {0, 1, -1, -2};
  constexpr std::array<double, 3> kFlightLeft = {0, 5, -5};
  constexpr double kSpacingM = 80;
  const double left = kFingerLeft[index % 4];
  const int rank = index / 12;
  return btVector3(-std::abs(left) - 4 * rank, left + kFlightLeft[index / 4 % 3], 0) * kSpacingM;
}

double HighestNear(const Scenery::Terrain& terrain, const btVector3& place) {
  const size_t columns = terrain.columns;
  const double row = (place.x() - terrain.corner.x()) / terrain.spacing_m;
  const double column = (terrain.corner.y() - place.y()) / terrain.spacing_m;
  // A slope inside the circle may rise to a sample just outside it.
  const double reach = kGroundWithinM / terrain.spacing_m + std::sqrt(2.0);
  const auto index = [](double at, size_t count) {
    return static_cast<size_t>(std::clamp(std::ceil(at), 0.0, static_cast<double>(count)));
  };
  const size_t rows = terrain.heights_m.size() / columns;
  double highest_m = -BT_LARGE_FLOAT;
  for (size_t i = index(row - reach, rows); i < index(row + reach, rows); ++i) {
    const double half = btSqrt(std::max(0.0, reach * reach - btPow(btScalar(i) - row, 2)));
    for (size_t j = index(column - half, columns); j < index(column + half, columns); ++j)
      highest_m = std::max<double>(highest_m, terrain.heights_m[i * columns + j]);
  }
  return terrain.corner.z() + highest_m;
}

}  // namespace

Airspace::Airspace(const Scenery& level, double height_m, std::optional<double> ceiling_m)
    : terrain_(level.terrain), height_m_(height_m), ceiling_m_(ceiling_m) {
  for (size_t i = 0; i < level.indices.size(); ++i) {
    const btVector3& vertex = level.vertices[level.indices[i]];
    if (i % 3 == 0) triangles_.push_back({vertex, vertex});
    triangles_.back().low.setMin(vertex);
    triangles_.back().high.setMax(vertex);
  }
  if (!terrain_ && triangles_.empty()) return;
  const Box bounds = terrain_ ? terrain_->Bounds() : level.MeshBounds();
  floor_m_ = bounds.low.z();
  middle_ = {bounds.low.lerp(bounds.high, (1 - kMiddleShare) / 2),
             bounds.low.lerp(bounds.high, (1 + kMiddleShare) / 2)};
}

btVector3 Airspace::Anywhere(Dice& dice, double half_width_m) const {
  btVector3 place = (middle_.low + middle_.high) / 2;
  for (const int axis : {0, 1})
    place[axis] += dice.Between(-1, 1) * std::max(middle_.high[axis] - place[axis], half_width_m);
  return place;
}

btVector3 Airspace::Above(const btVector3& place, double height_m) const {
  double ground_m = terrain_ ? std::max(floor_m_, HighestNear(*terrain_, place)) : floor_m_;
  for (const Box& box : triangles_) {
    if (box.high.z() <= ground_m) continue;
    const auto outside = [&](int axis) {
      return std::max({box.low[axis] - place[axis], place[axis] - box.high[axis], 0.0});
    };
    if (std::hypot(outside(0), outside(1)) <= kGroundWithinM) ground_m = box.high.z();
  }
  return {place.x(), place.y(), ground_m + height_m};
}

bool Airspace::IsUnderCeiling(const btVector3& position) const {
  return !ceiling_m_ || position.z() <= *ceiling_m_ - kHeadroomM;
}

void Airspace::ThrowNoRoom() const {
  throw std::runtime_error(absl::StrCat("there is no room for aircraft ", height_m_,
                                        " m above the ground and ", kHeadroomM,
                                        " m under the ceiling; raise --ceiling, or lower "
                                        "--start-height-m"));
}

std::array<Airspace::Formation, 2> Airspace::PickSides(int ships, Dice& dice) const {
  const bool is_flat = !terrain_ && triangles_.empty();
  for (int attempt = 0; attempt < kAirspaceTries; ++attempt) {
    const btVector3 centre = Anywhere(dice);
    const double apart_m = dice.Between(3000, 4000);
    double inwards_rad = dice.Between(0, SIMD_2_PI);
    std::array<Formation, 2> sides;
    bool fits = true;
    for (Formation& side : sides) {
      inwards_rad += SIMD_PI;
      side.heading_rad = inwards_rad + btRadians(dice.Between(-45, 45));
      // Flat ground would otherwise start every fight dead level.
      const double height_m = height_m_ * (is_flat ? dice.Between(0.95, 1.05) : 1);
      const btVector3 leader = centre - Along(inwards_rad) * (apart_m / 2);
      for (int i = 0; fits && i < ships; ++i) {
        side.positions.push_back(
            Above(leader + Slot(i).rotate({0, 0, 1}, side.heading_rad), height_m));
        fits = IsUnderCeiling(side.positions.back());
      }
    }
    if (fits) return sides;
  }
  ThrowNoRoom();
}

std::vector<btVector3> Airspace::PickStarts(int ships, Dice& dice) const {
  constexpr double kClearM = 400;
  std::vector<btVector3> starts;
  for (int failures = 0; std::ssize(starts) < ships;) {
    const btVector3 start = Above(Anywhere(dice, kClearM * std::sqrt(ships) * 2), height_m_);
    const auto crowds = [&](const btVector3& other) { return other.distance(start) < kClearM; };
    if (IsUnderCeiling(start) && std::ranges::none_of(starts, crowds)) {
      starts.push_back(start);
      failures = 0;
    } else if (++failures == kAirspaceTries) {
      ThrowNoRoom();
    }
  }
  return starts;
}

btVector3 Airspace::PickGoal(const btVector3& from, Dice& dice) const {
  constexpr double kGentleSlope = 0.12;
  constexpr double kHeightsM = 400;
  std::optional<btVector3> gentlest;
  double least_slope = BT_LARGE_FLOAT;
  for (int attempt = 0; attempt < kAirspaceTries && least_slope > kGentleSlope; ++attempt) {
    // Heading for a place in the middle keeps a string of goals on the map.
    const btVector3 toward = Anywhere(dice, 5000) - from;
    const double distance_m = dice.Between(2000, 5000);
    btVector3 goal =
        Above(from + Along(std::atan2(toward.y(), toward.x())) * distance_m, height_m_);
    if (!IsUnderCeiling(goal)) continue;
    const btVector3 higher = goal + btVector3(0, 0, dice.Between(0, kHeightsM));
    if (IsUnderCeiling(higher)) goal = higher;
    if (const double slope = std::abs(goal.z() - from.z()) / distance_m; slope < least_slope) {
      least_slope = slope;
      gentlest = goal;
    }
  }
  if (!gentlest) ThrowNoRoom();
  return *gentlest;
}

}  // namespace sortie::arena
