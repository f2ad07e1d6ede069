#pragma once

#include <optional>
#include <span>

#include "hosts/arena/globe.h"
#include "hosts/arena/scenery.h"
#include "sortie/world.h"

namespace sortie::arena {

// The height of the Earth's surface, from some source. Use it from one thread at a time.
class Elevation {
 public:
  virtual ~Elevation() = default;

  // Empty where the source has nothing.
  virtual std::optional<float> HeightAt(const Vec3& place) = 0;
  // Whether HeightAt would answer for all of these without waiting. If not, it soon will.
  virtual bool IsReady(std::span<const Vec3> /*places*/) { return true; }

  // Sea level where the source has nothing.
  float SurfaceAt(const Vec3& place) { return HeightAt(place).value_or(0); }
  // As Terrain::fill_tile.
  bool Fill(const Tile& tile);
};

// The surface within a box of a chart, in no more than that many samples each way. Its outermost
// ring is at its lowest height, so that nothing can fly in under it.
Scenery::Terrain SampleTerrain(Elevation& elevation, const Chart& chart, const Box& box,
                               double finest_m, int most_samples);

// Ranges of mountains all over the Earth, with peaks of up to `highest_m`.
class GeneratedMountains final : public Elevation {
 public:
  GeneratedMountains(uint64_t seed, double highest_m) : seed_(seed), highest_m_(highest_m) {}

  std::optional<float> HeightAt(const Vec3& place) override;

 private:
  double Noise(const btVector3& point, uint64_t octave) const;

  uint64_t seed_;
  double highest_m_;
};

}  // namespace sortie::arena
