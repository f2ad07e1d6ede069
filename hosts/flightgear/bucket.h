#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "sortie/types.h"

namespace sortie::flightgear {

// One of the rectangles that FlightGear's scenery is filed by.
struct Bucket {
  static constexpr double kHeightDeg = 0.125;

  static Bucket At(const Vec3& place);
  // Of its list of files, under a folder of scenery.
  std::filesystem::path ListPath() const;

  int index;
  double south_deg;
  double west_deg;
  double width_deg;
};

// The heights of a bucket's ground.
class Relief {
 public:
  // From the first of the folders that has ground for it, if any does. Throws std::runtime_error
  // for a file that cannot be used.
  static std::optional<Relief> Load(const Bucket& bucket, const std::vector<std::string>& folders);

  float HeightAt(const Vec3& place) const;

 private:
  explicit Relief(const Bucket& bucket);
  void Add(const std::filesystem::path& file);
  // Returns false if there is nothing to fill them from.
  bool FillGaps();

  Bucket bucket_;
  int columns_;
  std::vector<uint16_t> levels_;  // Rows from the south. 0 is none.
};

}  // namespace sortie::flightgear
