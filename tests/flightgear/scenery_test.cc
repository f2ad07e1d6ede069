#include "hosts/flightgear/scenery.h"

#include <gmock/gmock.h>
#include <zlib.h>

#include <thread>

#include "tests/support/servers.h"

namespace sortie::flightgear {
namespace {

template <class... Value>
std::string Bytes(Value... values) {
  return (std::string(reinterpret_cast<const char*>(&values), sizeof(values)) + ...);
}

// A bucket's ground as a fan of four triangles, from sea level at its corners to a peak in the
// middle. `Count` is as wide as that version's counts and indices are.
template <class Count>
std::string Pyramid(const Bucket& bucket, double peak_m) {
  const auto block = [](const std::string& bytes) {
    return Bytes(static_cast<uint32_t>(bytes.size())) + bytes;
  };
  const auto point = [&](double north, double east, double height_m) {
    return arena::Geocentric({bucket.south_deg + north * Bucket::kHeightDeg,
                              bucket.west_deg + east * bucket.width_deg, height_m});
  };
  const btVector3 centre = point(0.5, 0.5, 0);
  std::string vertices;
  for (const btVector3& vertex :
       {point(0.5, 0.5, peak_m), point(0, 0, 0), point(0, 1, 0), point(1, 1, 0), point(1, 0, 0)}) {
    for (int axis = 0; axis < 3; ++axis)
      vertices += Bytes(static_cast<float>(vertex[axis] - centre[axis]));
  }
  std::string corners;
  for (const Count vertex : {0, 1, 2, 3, 4, 1}) corners += Bytes(vertex, Count{9}, Count{9});
  return Bytes(uint16_t{sizeof(Count) == 4 ? 10 : 7}, uint16_t{0x5347}, uint32_t{0}, Count{3}) +
         Bytes(uint8_t{0}, Count{0}, Count{1}) +
         block(Bytes(centre.x(), centre.y(), centre.z(), 1.0F)) +
         Bytes(uint8_t{1}, Count{0}, Count{1}) + block(vertices) +
         Bytes(uint8_t{12}, Count{2}, Count{1}) + Bytes(uint8_t{0}) + block("Lava") +
         Bytes(uint8_t{1}) + block(Bytes(uint8_t{0b1011})) + block(corners);
}

class SceneryFolder : public testing::TempDir {
 public:
  void Add(const Bucket& bucket, const std::string& ground) const {
    const std::filesystem::path list = bucket.ListPath();
    std::filesystem::create_directories(path() / list.parent_path());
    Write(list,
          "# Ground\r\nOBJECT_BASE ground.btg\r\nOBJECT_SHARED Models/beacon.xml 1 2 3 0\r\n");
    gzFile file = gzopen((path() / list.parent_path() / "ground.btg.gz").c_str(), "wb");
    gzwrite(file, ground.data(), ground.size());
    gzclose(file);
  }
};

TEST(Buckets, TheyAreFiledAsFlightGearFilesThem) {
  EXPECT_EQ(Bucket::At({63.985, -22.605}).ListPath(), "Terrain/w030n60/w023n63/2582136.stg");
  EXPECT_EQ(Bucket::At({37.619, -122.375}).ListPath(), "Terrain/w130n30/w123n37/942050.stg");
  EXPECT_EQ(Bucket::At({-0.01, 180}).index, Bucket::At({-0.01, -180}).index);
}

TEST(SceneryFiles, HeightsComeFromTheFirstFolderThatHasThemAndElsewhereThereAreNone) {
  const Bucket iceland = Bucket::At({64.3, -21.7});
  const Bucket fiji = Bucket::At({-16.8, 179.99});
  const SceneryFolder first;
  const SceneryFolder second;
  first.Add(iceland, Pyramid<uint32_t>(iceland, 900));
  second.Add(iceland, Pyramid<uint32_t>(iceland, 100));
  second.Add(fiji, Pyramid<uint16_t>(fiji, 1200));
  Scenery scenery({first.path(), second.path()});
  const Vec3 peak{64.3125, -21.75};
  while (!scenery.IsReady({&peak, 1})) std::this_thread::yield();
  EXPECT_NEAR(scenery.SurfaceAt(peak), 900, 3);
  EXPECT_NEAR(scenery.SurfaceAt({64.3125, -21.625}), 450, 1);
  EXPECT_NEAR(scenery.SurfaceAt({-16.8125 + 0.03125, 179.9375}), 600, 1);
  EXPECT_EQ(scenery.HeightAt({45, 10}), std::nullopt);
  EXPECT_THAT(scenery.TakeFaults(), ::testing::IsEmpty());
}

TEST(SceneryFiles, ADamagedOneIsNamed) {
  const Bucket bucket = Bucket::At({64.3, -21.7});
  const std::string good = Pyramid<uint32_t>(bucket, 900);
  for (size_t length = 0; length < good.size(); length += 13) {
    const SceneryFolder folder;
    folder.Add(bucket, good.substr(0, length));
    Scenery scenery({folder.path()});
    EXPECT_EQ(scenery.HeightAt({64.3, -21.7}), std::nullopt);
    EXPECT_THAT(scenery.TakeFaults(),
                ::testing::ElementsAre(::testing::HasSubstr("ground.btg.gz cannot be used")));
  }
}

}  // namespace
}  // namespace sortie::flightgear
