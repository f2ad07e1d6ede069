#include "hosts/arena/height_map.h"

#include <gmock/gmock.h>

#include "absl/strings/escaping.h"
#include "tests/support/servers.h"

namespace sortie::arena {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// In base 64. Rows of 65535, 1, 2 and 3, 4, 5.
constexpr const char* kSixteenBits =
    "iVBORw0KGgoAAAANSUhEUgAAAAMAAAACEAAAAADoj+WFAAAAFklEQVR4nGP4/5+BkYGJgYGZgYWBFQAZLwIOY/wr"
    "JwAAAABJRU5ErkJggg==";
// Rows of 255, 0 and 0, 51.
constexpr const char* kEightBits =
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAAAAABX3VL4AAAADklEQVR4nGP4z8DAYAwABTQBM7HT3LEAAAAASUVO"
    "RK5CYII=";
constexpr const char* kColoured =
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAIAAAD91JpzAAAAD0lEQVR4nGNgYGD4zwADAAoEAQBbxBa+AAAAAElF"
    "TkSuQmCC";
constexpr const char* kOnePixel =
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJg"
    "gg==";

std::string Decoded(const char* base64) {
  std::string bytes;
  EXPECT_TRUE(absl::Base64Unescape(base64, &bytes));
  return bytes;
}

class HeightMap : public ::testing::Test {
 protected:
  Scenery::Terrain Load(const std::string& bytes, const MapScale& scale = {}) {
    return LoadHeightMap(dir.Write("map.png", bytes), scale).terrain.value();
  }

  testing::TempDir dir;
};

TEST_F(HeightMap, KeepsSixteenBitsWithTheTopAheadAndClosesItsEdges) {
  const Scenery::Terrain terrain = Load(Decoded(kSixteenBits), {200, 0, 65'535});
  EXPECT_EQ(terrain.spacing_m, 100);
  EXPECT_EQ(terrain.corner, btVector3(-150, 200, 0));
  EXPECT_THAT(terrain.heights_m, ElementsAre(1, 1, 1, 1, 1,      //
                                             1, 3, 4, 5, 1,      //
                                             1, 65535, 1, 2, 1,  //
                                             1, 1, 1, 1, 1));
}

TEST_F(HeightMap, StretchesEightBitsOverTheSameHeights) {
  const Scenery::Terrain terrain = Load(Decoded(kEightBits), {200, 100, 1100});
  ASSERT_EQ(terrain.columns, 4);
  EXPECT_EQ(terrain.heights_m[6], 300);
  EXPECT_EQ(terrain.heights_m[9], 1100);
}

TEST_F(HeightMap, RefusesOtherRastersByName) {
  const std::array<std::string, 3> cases[] = {{"alps.tif", "II*", "GeoTIFF"},
                                              {"alps.TIFF", {"MM\0*", 4}, "GeoTIFF"},
                                              {"renamed.png", "II*", "GeoTIFF"},
                                              {"alps.jpg", "\xFF\xD8\xFF\xE0", "JPEG"},
                                              {"alps.exr", "v/1\x01", "OpenEXR"},
                                              {"alps.asc", "ncols 2", "Esri"},
                                              {"N45E006.hgt", "\x01\x02", "elevation model"},
                                              {"alps.r16", "\x01\x02", "raw"}};
  for (const auto& file : cases) {
    EXPECT_TRUE(IsHeightMap(file[0]));
    EXPECT_THAT([&] { LoadHeightMap(dir.Write(file[0], file[1]), {}); },
                ThrowsMessage<std::runtime_error>(
                    ::testing::AllOf(HasSubstr(file[2]), HasSubstr("convert it to a grey PNG"))));
  }
}

TEST_F(HeightMap, SaysWhatIsWrongWithABadImage) {
  EXPECT_THAT([&] { LoadHeightMap(dir / "none.png", {}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("no such file")));
  const std::pair<std::string, const char*> cases[] = {
      {"", "empty"},
      {"v 0 0 0\nv 1 0 0\n", "not a PNG"},
      {Decoded(kSixteenBits).substr(0, 48), "cut short"},
      {Decoded(kColoured), "pixel 1, 0 is coloured"},
      {Decoded(kOnePixel), "1 by 1"}};
  for (const auto& bad : cases)
    EXPECT_THAT([&] { Load(bad.first); }, ThrowsMessage<std::runtime_error>(HasSubstr(bad.second)));
}

}  // namespace
}  // namespace sortie::arena
