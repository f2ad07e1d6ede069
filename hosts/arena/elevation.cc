#include "hosts/arena/elevation.h"

#include <algorithm>
#include <cmath>

namespace sortie::arena {
namespace {

// From 0 to 1, for a corner of the lattice.
double Scatter(uint64_t seed, int64_t x, int64_t y, int64_t z) {
  uint64_t bits = seed;
  for (const int64_t part : {x, y, z}) {
    bits = (bits ^ static_cast<uint64_t>(part)) * 0x9E3779B97F4A7C15U;
    bits ^= bits >> 29U;
  }
  return std::ldexp(static_cast<double>(bits * 0xD1342543DE82EF95U >> 11U), -53);
}

}  // namespace

bool Elevation::Fill(const Tile& tile) {
  if (!IsReady(tile.places)) return false;
  std::ranges::transform(tile.places, tile.heights.begin(),
                         [this](const Vec3& place) { return SurfaceAt(place); });
  return true;
}

Scenery::Terrain SampleTerrain(Elevation& elevation, const Chart& chart, const Box& box,
                               double finest_m, int most_samples) {
  const btVector3 size = box.high - box.low;
  const double spacing_m = std::max(finest_m, std::max(size.x(), size.y()) / (most_samples - 3));
  const auto count = [&](double length_m) {
    return static_cast<uint32_t>(length_m / spacing_m) + 3;
  };
  const uint32_t rows = count(size.x());
  const uint32_t columns = count(size.y());
  Scenery::Terrain terrain{
      {box.low.x() - spacing_m, box.high.y() + spacing_m, 0}, columns, spacing_m};
  constexpr float kUnset = 1e30F;
  terrain.heights_m.assign(size_t{rows} * columns, kUnset);
  for (uint32_t row = 1; row + 1 < rows; ++row) {
    for (uint32_t column = 1; column + 1 < columns; ++column) {
      const btVector3 point = terrain.corner + btVector3(row, -1.0 * column, 0) * spacing_m;
      terrain.heights_m[size_t{row} * columns + column] =
          elevation.HeightAt(chart.PlaceOf(point)).value_or(kUnset);
    }
  }
  const float lowest_m = std::ranges::min(terrain.heights_m);
  std::ranges::replace(terrain.heights_m, kUnset, lowest_m < kUnset ? lowest_m : 0);
  return terrain;
}

double GeneratedMountains::Noise(const btVector3& point, uint64_t octave) const {
  std::array<int64_t, 3> cell{};
  btVector3 within;
  for (int axis = 0; axis < 3; ++axis) {
    cell[axis] = static_cast<int64_t>(std::floor(point[axis]));
    const double share = point[axis] - std::floor(point[axis]);
    within[axis] = share * share * (3 - 2 * share);
  }
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const std::array far = {corner % 2, corner / 2 % 2, corner / 4};
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) weight *= far[axis] == 1 ? within[axis] : 1 - within[axis];
    sum +=
        weight * Scatter(seed_ * 16 + octave, cell[0] + far[0], cell[1] + far[1], cell[2] + far[2]);
  }
  return sum;
}

std::optional<float> GeneratedMountains::HeightAt(const Vec3& place) {
  constexpr double kRangeM = 90'000;
  constexpr double kRidgeM = 14'000;
  constexpr int kOctaves = 5;
  const btVector3 point = Geocentric({place.x, place.y, 0});
  double ridges = 0;
  for (int octave = 1; octave <= kOctaves; ++octave) {
    const double scale = std::ldexp(1, octave);
    ridges += (1 - std::abs(2 * Noise(point * (scale / 2 / kRidgeM), octave) - 1)) / scale;
  }
  const double range = std::clamp(2.5 * Noise(point / kRangeM, 0) - 0.5, 0.1, 1.0);
  return static_cast<float>(highest_m_ * range * ridges * ridges);
}

}  // namespace sortie::arena
