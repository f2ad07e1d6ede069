#pragma once

#include <memory>
#include <string>
#include <vector>

#include "hosts/arena/elevation.h"

namespace sortie::hosts {

// By its name: GeoTIFF, SRTM or DTED.
bool IsElevationFile(const std::string& path);

// Heights from such files, which are read piece by piece as they are needed. Where several cover a
// place, the first counts.
class ElevationFiles final : public arena::Elevation {
 public:
  // Each path is a file, or a folder of them. Throws std::runtime_error, as HeightAt does for a
  // file that turns out to be damaged.
  explicit ElevationFiles(const std::vector<std::string>& paths);
  ~ElevationFiles() override;

  std::optional<float> HeightAt(const Vec3& place) override;

  // The first file as a level for the arena, with its middle at the origin and north along +X.
  arena::Scenery AsLevel();

 private:
  class Raster;

  std::vector<std::unique_ptr<Raster>> rasters_;
};

}  // namespace sortie::hosts
