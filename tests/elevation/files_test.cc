#include <gdal_priv.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "hosts/elevation/elevation_files.h"
#include "tests/support/servers.h"

namespace sortie::hosts {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class Files : public ::testing::Test {
 protected:
  static constexpr int kSide = 200;

  // Each pixel's height is 1,000 m, plus its column, plus twice its row.
  GDALDatasetUniquePtr Tiff(const std::string& name, int epsg, std::array<double, 6> map_from_pixel,
                            int bands = 1) {
    GDALAllRegister();
    GDALDatasetUniquePtr file(GetGDALDriverManager()->GetDriverByName("GTiff")->Create(
        (dir / name).c_str(), kSide, kSide, bands, GDT_Float32, nullptr));
    if (OGRSpatialReference system; epsg != 0 && system.importFromEPSG(epsg) == OGRERR_NONE) {
      file->SetSpatialRef(&system);
      file->SetGeoTransform(map_from_pixel.data());
    }
    std::vector<float> heights;
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column)
        heights.push_back(static_cast<float>(1000 + column + 2 * row));
    }
    EXPECT_EQ(file->GetRasterBand(1)->RasterIO(GF_Write, 0, 0, kSide, kSide, heights.data(), kSide,
                                               kSide, GDT_Float32, 0, 0),
              CE_None);
    return file;
  }

  // Big-endian, from the north-west: a metre higher for each row, with a void at row and column
  // 600.
  std::string Srtm(const std::string& name) {
    std::string bytes;
    for (int row = 0; row < 1201; ++row) {
      for (int column = 0; column < 1201; ++column) {
        const bool is_void = std::abs(row - 600) < 3 && std::abs(column - 600) < 3;
        bytes += is_void ? std::string{'\x80', 0}
                         : std::string{static_cast<char>(row / 256), static_cast<char>(row % 256)};
      }
    }
    return dir.Write(name, bytes);
  }

  testing::TempDir dir;
};

TEST_F(Files, SrtmLiesWhereItsNameSaysAndItsVoidsAreNoHoles) {
  ElevationFiles files({Srtm("S34W071.hgt")});
  EXPECT_NEAR(files.SurfaceAt({-33.25, -70.9}), 300, 0.01);
  EXPECT_NEAR(files.SurfaceAt({-34, -70}), 1200, 0.01);
  EXPECT_NEAR(files.SurfaceAt({-33.5, -70.5}), 603, 3);
  EXPECT_EQ(files.HeightAt({-32.9, -70.5}), std::nullopt);
}

TEST_F(Files, AGeoTiffMayBeProjectedOrInFeetOrOverTheDateLine) {
  // Zone 32's middle meridian, 9 degrees east, meets 46 north at this northing.
  Tiff("utm.tif", 32632, {497'000, 30, 0, 5'094'047.5 + 1500, 0, -30});
  Tiff("pacific.TIFF", 4326, {179, 0.01, 0, -16, 0, -0.01})->GetRasterBand(1)->SetUnitType("ft");
  dir.Write("notes.txt", "other files are left alone");
  ElevationFiles files({dir.path()});
  EXPECT_NEAR(files.SurfaceAt({46, 9}), 1000 + 99.5 + 2 * 49.5, 0.1);
  EXPECT_NEAR(files.SurfaceAt({-16.105, -179.495}), (1000 + 150 + 2 * 10) * 0.3048, 0.1);
}

TEST_F(Files, WhatCannotBeUsedIsRefusedWithItsCause) {
  Tiff("plain.tif", 0, {});
  Tiff("photo.tif", 4326, {6, 0.01, 0, 46, 0, -0.01}, 3);
  Tiff("cut.tif", 4326, {6, 0.01, 0, 46, 0, -0.01});
  std::filesystem::resize_file(dir / "cut.tif", 50'000);
  std::filesystem::create_directory(dir / "empty");
  for (const auto& [path, words] : std::vector<std::pair<std::string, const char*>>{
           {dir / "none.tif", "no such file"},
           {dir / "empty", "has no .tif"},
           {dir / "plain.tif", "where on the Earth"},
           {dir / "photo.tif", "3 bands"},
           {dir / "cut.tif", "damaged"},
           {Srtm("alps.hgt"), "N45E006.hgt"},
           {dir.Write("N45E006.hgt", "short"), "whole length"},
           {dir.Write("list.tif", "<VRTDataset rasterXSize='1' rasterYSize='1'/>"),
            "not a GeoTIFF"}}) {
    EXPECT_THAT(
        [&path = path] {
          ElevationFiles({path}).HeightAt({44.1, 7});
        },
        ThrowsMessage<std::runtime_error>(::testing::AllOf(HasSubstr(path), HasSubstr(words))));
  }
}

TEST_F(Files, AsALevelNorthIsAheadAndMetresAreMetres) {
  Tiff("utm.tif", 32632, {497'000, 30, 0, 5'100'000, 0, -30});
  const arena::Scenery::Terrain terrain =
      ElevationFiles({dir / "utm.tif"}).AsLevel().terrain.value();
  const arena::Box bounds = terrain.Bounds();
  EXPECT_NEAR(bounds.high.x() - bounds.low.x(), 6000, 100);
  EXPECT_NEAR(bounds.high.z(), 1597, 4);
  const auto at = [&](size_t row, size_t column) {
    return terrain.heights_m[row * terrain.columns + column];
  };
  EXPECT_NEAR(at(100, 100) - at(110, 100), 20, 0.5);
  EXPECT_NEAR(at(100, 110) - at(100, 100), 10, 0.5);
}

TEST_F(Files, TheHostsFlyOverThem) {
  const std::string file = Srtm("N45E006.hgt");
  const testing::Output ferry = testing::RunProgram(
      "sortie-jsbsim",
      "ferry --json --from 45.03,6.2 --to 44.97,6.2 --altitude-ft 6000 --terrain " + file);
  EXPECT_THAT(ferry.err, HasSubstr("have nothing under 4 km"));
  EXPECT_NEAR(nlohmann::json::parse(ferry.out)["least_clearance_m"], 6000 * 0.3048 - 1200, 30);
  Tiff("utm.tif", 32632, {497'000, 100, 0, 5'100'000, 0, -100});
  const testing::Output race = testing::RunProgram(
      "sortie-arena",
      "race --json --vehicle fighter --ships 1 --seconds 10 --level " + dir / "utm.tif");
  EXPECT_EQ(race.status, 0) << race.err;
}

}  // namespace
}  // namespace sortie::hosts
