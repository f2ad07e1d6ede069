#include "hosts/elevation/elevation_files.h"

#include <gdal_priv.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace sortie::hosts {
namespace {

constexpr size_t kMostFiles = 500;  // Each stays open.
constexpr int64_t kCacheBytes = 32'000'000;
constexpr int kWidestVoid = 64;  // Pixels.
constexpr double kMostHeightM = 12'000;
// Other drivers may follow what a file says to other files, or to the network.
constexpr std::array<const char*, 4> kDrivers = {"GTiff", "SRTMHGT", "DTED", nullptr};

std::vector<std::string> FilesIn(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (fs::is_regular_file(path, ignored)) return {path};
  if (!fs::is_directory(path, ignored))
    throw std::runtime_error("elevation file " + path + ": there is no such file or folder");
  std::set<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    if (entry.is_regular_file() && IsElevationFile(entry.path()) &&
        !entry.path().filename().string().starts_with('.'))
      files.insert(entry.path());
  }
  if (files.empty())
    throw std::runtime_error("the folder " + path +
                             " has no .tif, .hgt or .dt1 files; unpack them into it");
  return {files.begin(), files.end()};
}

}  // namespace

class ElevationFiles::Raster {
 public:
  explicit Raster(std::string path) : path_(std::move(path)) {
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    dataset_.reset(GDALDataset::Open(std::filesystem::absolute(path_).c_str(),
                                     GDAL_OF_RASTER | GDAL_OF_READONLY, kDrivers.data()));
    if (!dataset_) {
      Fail(absl::EndsWithIgnoreCase(path_, ".hgt")
               ? "an SRTM file needs its first name, such as N45E006.hgt, and its whole length"
               : "it is not a GeoTIFF, SRTM or DTED file, or is damaged");
    }
    if (dataset_->GetRasterCount() != 1)
      Fail(absl::StrCat("it has ", dataset_->GetRasterCount(),
                        " bands, as a picture does; use a file with one band of heights"));
    const OGRSpatialReference* system = dataset_->GetSpatialRef();
    OGRSpatialReference earth;
    earth.SetWellKnownGeogCS("WGS84");
    earth.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    if (system != nullptr) {
      to_map_.reset(OGRCreateCoordinateTransformation(&earth, system));
      from_map_.reset(OGRCreateCoordinateTransformation(system, &earth));
      is_in_degrees_ = system->IsGeographic() != 0;
    }
    if (!to_map_ || !from_map_ || dataset_->GetGeoTransform(map_from_pixel_.data()) != CE_None ||
        GDALInvGeoTransform(map_from_pixel_.data(), pixel_from_map_.data()) == 0)
      Fail("it does not say where on the Earth it lies; export it with its coordinate system");
    band_ = dataset_->GetRasterBand(1);
    const std::string unit = band_->GetUnitType();
    unit_m_ = unit == "ft" || absl::StrContains(unit, "foot") || unit == "feet" ? 0.3048 : 1;
    middle_ = arena::Geocentric(PlaceOf(0.5, 0.5));
    for (const double corner : {0, 1}) {
      for (const double other : {0, 1})
        reach_m_ = std::max(reach_m_, middle_.distance(arena::Geocentric(PlaceOf(corner, other))));
    }
  }

  // The shares are of its width and its height.
  Vec3 PlaceOf(double across, double down) {
    Vec3 place;
    GDALApplyGeoTransform(map_from_pixel_.data(), across * band_->GetXSize(),
                          down * band_->GetYSize(), &place.y, &place.x);
    if (from_map_->Transform(1, &place.y, &place.x) == 0)
      Fail("its corners are not on the Earth; check its coordinate system");
    return place;
  }

  double PixelM() {
    return arena::LineBetween(PlaceOf(0.5, 0.5), PlaceOf(0.5, 0.5 + 1.0 / band_->GetYSize()))
        .length();
  }

  std::optional<float> HeightAt(const Vec3& place, const btVector3& geocentric) {
    if (middle_.distance(geocentric) > 1.5 * reach_m_) return std::nullopt;
    const CPLErrorHandlerPusher quiet(CPLQuietErrorHandler);
    double x = place.y;
    double y = place.x;
    if (to_map_->Transform(1, &x, &y) == 0) return std::nullopt;
    // A file may count its longitudes on past 180 degrees.
    if (is_in_degrees_) x -= 360 * std::floor((x - map_from_pixel_[0]) / 360);
    double column = 0;
    double row = 0;
    GDALApplyGeoTransform(pixel_from_map_.data(), x, y, &column, &row);
    if (!(column >= 0 && column <= band_->GetXSize() && row >= 0 && row <= band_->GetYSize()))
      return std::nullopt;
    return Interpolated(column - 0.5, row - 0.5);
  }

 private:
  [[noreturn]] void Fail(const std::string& what) const {
    throw std::runtime_error("elevation file " + path_ + ": " + what);
  }

  // A square of pixels in metres, as far as it is within the file, and NaN for those with no data.
  void Read(int column, int row, int side) {
    const int left = std::max(column, 0);
    const int top = std::max(row, 0);
    const int width = std::min(column + side, band_->GetXSize()) - left;
    const int height = std::min(row + side, band_->GetYSize()) - top;
    window_.assign(static_cast<size_t>(side) * side, NAN);
    if (band_->RasterIO(GF_Read, left, top, width, height,
                        &window_[(top - row) * side + left - column], width, height, GDT_Float32, 0,
                        static_cast<GSpacing>(side * sizeof(float))) != CE_None)
      Fail("it is damaged or cut short; fetch it again");
    int has_gaps = 0;
    const auto gap = static_cast<float>(band_->GetNoDataValue(&has_gaps));
    for (float& value : window_) {
      const double height_m = (value * band_->GetScale() + band_->GetOffset()) * unit_m_;
      const bool is_sound = (has_gaps == 0 || value != gap) && std::abs(height_m) < kMostHeightM;
      value = is_sound ? static_cast<float>(height_m) : NAN;
    }
  }

  // SRTM has voids on steep slopes. They get the highest ground about them, lest they be holes.
  std::optional<float> Interpolated(double column, double row) {
    const auto left = static_cast<int>(std::floor(column));
    const auto top = static_cast<int>(std::floor(row));
    Read(left, top, 2);
    const double height_m = std::lerp(std::lerp(window_[0], window_[1], column - left),
                                      std::lerp(window_[2], window_[3], column - left), row - top);
    if (!std::ranges::any_of(window_, [](float value) { return std::isnan(value); }))
      return static_cast<float>(height_m);
    for (int reach = 1; reach <= kWidestVoid; reach *= 4) {
      Read(left + 1 - reach, top + 1 - reach, 2 * reach);
      float highest_m = NAN;
      for (const float value : window_) highest_m = std::fmax(highest_m, value);
      if (!std::isnan(highest_m)) return highest_m;
    }
    return std::nullopt;
  }

  std::string path_;
  GDALDatasetUniquePtr dataset_;
  GDALRasterBand* band_ = nullptr;
  std::unique_ptr<OGRCoordinateTransformation> to_map_;
  std::unique_ptr<OGRCoordinateTransformation> from_map_;
  std::array<double, 6> map_from_pixel_{};
  std::array<double, 6> pixel_from_map_{};
  bool is_in_degrees_ = false;
  double unit_m_ = 1;
  btVector3 middle_{0, 0, 0};
  double reach_m_ = 0;
  std::vector<float> window_;
};

bool IsElevationFile(const std::string& path) {
  return std::ranges::any_of(
      std::array{".tif", ".tiff", ".geotiff", ".gtiff", ".hgt", ".dt0", ".dt1", ".dt2"},
      [&](const char* extension) { return absl::EndsWithIgnoreCase(path, extension); });
}

ElevationFiles::ElevationFiles(const std::vector<std::string>& paths) {
  GDALAllRegister();
  GDALSetCacheMax64(kCacheBytes);
  std::vector<std::string> files;
  for (const std::string& path : paths) std::ranges::move(FilesIn(path), std::back_inserter(files));
  if (files.size() > kMostFiles) {
    throw std::runtime_error(absl::StrCat("there are ", files.size(),
                                          " elevation files; use up to ", kMostFiles,
                                          ", or join them with gdal_merge.py"));
  }
  for (const std::string& file : files) rasters_.push_back(std::make_unique<Raster>(file));
}

ElevationFiles::~ElevationFiles() = default;

std::optional<float> ElevationFiles::HeightAt(const Vec3& place) {
  const btVector3 geocentric = arena::Geocentric({place.x, place.y, 0});
  for (const auto& raster : rasters_) {
    if (const auto height_m = raster->HeightAt(place, geocentric)) return height_m;
  }
  return std::nullopt;
}

arena::Scenery ElevationFiles::AsLevel() {
  constexpr int kMostSamples = 1025;
  Raster& raster = *rasters_.front();
  const arena::Chart chart(raster.PlaceOf(0.5, 0.5));
  arena::Box box{{0, 0, 0}, {0, 0, 0}};
  for (const double across : {0, 1}) {
    for (const double down : {0, 1}) {
      const btVector3 corner = chart.PointOf(raster.PlaceOf(across, down));
      box.low.setMin(corner);
      box.high.setMax(corner);
    }
  }
  return {.terrain = arena::SampleTerrain(*this, chart, box, raster.PixelM(), kMostSamples)};
}

}  // namespace sortie::hosts
