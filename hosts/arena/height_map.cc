#include "hosts/arena/height_map.h"

#include <stb_image.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <memory>
#include <stdexcept>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace sortie::arena {
namespace {

// Bullet's triangles take about 300 bytes a pixel.
constexpr int64_t kMostPixels = int64_t{2049} * 2049;

// What heights also come in. They are known only so that they can be refused by name.
struct OtherRaster {
  const char* name;
  std::vector<std::string> extensions;
  std::vector<std::string> signatures;
};

const std::vector<OtherRaster>& OtherRasters() {
  static const std::vector<OtherRaster> kRasters = {
      {"a TIFF or GeoTIFF", {".tif", ".tiff", ".geotiff", ".gtiff"}, {"II*", "II+", {"MM\0", 3}}},
      {"a JPEG", {".jpg", ".jpeg"}, {"\xFF\xD8\xFF"}},
      {"a JPEG 2000", {".jp2"}, {}},
      {"a BMP", {".bmp"}, {"BM"}},
      {"a GIF", {".gif"}, {"GIF8"}},
      {"a WebP", {".webp"}, {"RIFF"}},
      {"a TGA", {".tga"}, {}},
      {"a PGM", {".pgm"}, {"P2", "P5"}},
      {"an OpenEXR image", {".exr"}, {"v/1\x01"}},
      {"an Esri ASCII grid", {".asc"}, {"ncols", "NCOLS"}},
      {"an elevation model", {".hgt", ".dem", ".bil", ".dt0", ".dt1", ".dt2"}, {}},
      {"a raw height field", {".raw", ".r16", ".r32"}, {}}};
  return kRasters;
}

// By its first bytes, or else by its name. Null for none.
const char* OtherRasterName(const std::string& path, const std::string& start) {
  const char* by_name = nullptr;
  for (const OtherRaster& raster : OtherRasters()) {
    for (const std::string& signature : raster.signatures) {
      if (start.starts_with(signature)) return raster.name;
    }
    for (const std::string& extension : raster.extensions) {
      if (absl::EndsWithIgnoreCase(path, extension)) by_name = raster.name;
    }
  }
  return by_name;
}

template <class... Text>
std::runtime_error BrokenMap(const std::string& path, const Text&... text) {
  return std::runtime_error(absl::StrCat("level ", path, ": ", text...));
}

void CheckIsPng(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw BrokenMap(
        path, std::filesystem::exists(path, error) ? "it is not a file" : "there is no such file");
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BrokenMap(path, "it cannot be read; check its permissions");
  std::string signature(8, '\0');
  file.read(signature.data(), std::ssize(signature));
  if (file.gcount() == 0) throw BrokenMap(path, "the file is empty");
  if (signature == "\x89PNG\r\n\x1a\n") return;
  const char* other = OtherRasterName(path, signature);
  if (other == nullptr) throw BrokenMap(path, "it is not a PNG image");
  throw BrokenMap(path, "it is ", other,
                  ", which is not supported; convert it to a grey PNG of 16 bits, such as with "
                  "gdal_translate -of PNG -ot UInt16 -scale LOW HIGH 0 65535");
}

}  // namespace

bool IsHeightMap(const std::string& path) {
  return absl::EndsWithIgnoreCase(path, ".png") || OtherRasterName(path, "") != nullptr;
}

Scenery LoadHeightMap(const std::string& path, const MapScale& scale) {
  constexpr const char* kDamaged = "the image is damaged or cut short; export it again";
  CheckIsPng(path);
  int width = 0;
  int height = 0;
  int channels = 0;
  if (stbi_info(path.c_str(), &width, &height, &channels) == 0) throw BrokenMap(path, kDamaged);
  if (std::min(width, height) < 2 || int64_t{width} * height > kMostPixels) {
    throw BrokenMap(path, "it is ", width, " by ", height,
                    " pixels; resize it to between 2 by 2 and 2049 by 2049");
  }
  const std::unique_ptr<stbi_us[], decltype(&stbi_image_free)> pixels(
      stbi_load_16(path.c_str(), &width, &height, &channels, STBI_rgb), stbi_image_free);
  if (!pixels) throw BrokenMap(path, kDamaged);

  const size_t rows = height + 2;
  const size_t columns = width + 2;
  const double spacing_m = scale.size_m / (std::max(width, height) - 1);
  constexpr float kUnset = -1e30F;
  std::vector<float> heights_m(rows * columns, kUnset);
  float lowest_m = -kUnset;
  for (size_t y = 0; y + 2 < rows; ++y) {
    for (size_t x = 0; x + 2 < columns; ++x) {
      const stbi_us* pixel = &pixels[3 * (y * width + x)];
      if (pixel[0] != pixel[1] || pixel[0] != pixel[2]) {
        throw BrokenMap(path, "pixel ", x, ", ", y,
                        " is coloured; a height map is grey, from black for low to white for high");
      }
      const auto height_m =
          static_cast<float>(scale.black_m + (scale.white_m - scale.black_m) * pixel[0] / 65'535);
      heights_m[(rows - 2 - y) * columns + x + 1] = height_m;
      lowest_m = std::min(lowest_m, height_m);
    }
  }
  std::ranges::replace(heights_m, kUnset, lowest_m);
  return {.terrain =
              Scenery::Terrain{btVector3(-(height + 1), width + 1, 0) * (spacing_m / 2),
                               static_cast<uint32_t>(columns), spacing_m, std::move(heights_m)}};
}

}  // namespace sortie::arena
