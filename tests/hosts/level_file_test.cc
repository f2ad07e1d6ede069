#include "hosts/arena/level_file.h"

#include <gmock/gmock.h>

#include "tests/support/servers.h"

namespace sortie::arena {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// Each holds the triangle (0, 0, 0), (1, 0, 0), (0, 2, 3).
constexpr const char* kObj = "v 0 0 0\nv 1 0 0\nv 0 2 3\nv 9 9 9\nf 1 2 3\n";
constexpr const char* kStl =
    "solid t\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 "
    "3\nendloop\nendfacet\nendsolid t\n";
constexpr const char* kPly =
    "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float "
    "z\n"
    "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 2 3\n3 0 "
    "1 2\n";
constexpr const char* kGltf =
    R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
  "nodes": [{"mesh": 0, "translation": [10, 0, 0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
  "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 2, 3]}],
  "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36,
  "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAEAAAEBA"}]})";

class LevelFile : public ::testing::Test {
 protected:
  Box Bounds(const std::string& name, const std::string& text, UpAxis up = UpAxis::kByFormat,
             double scale = 1) {
    return LoadLevel(dir.Write(name, text), up, scale).MeshBounds();
  }

  testing::TempDir dir;
};

TEST_F(LevelFile, LoadsEachFormat) {
  EXPECT_EQ(Bounds("a.obj", kObj).high, btVector3(1, 2, 3));
  EXPECT_EQ(Bounds("a.STL", kStl).high, btVector3(1, 2, 3));
  EXPECT_EQ(Bounds("a.ply", kPly).high, btVector3(1, 2, 3));
  EXPECT_EQ(Bounds("a.gltf", kGltf).high, btVector3(11, 0, 2))
      << "glTF is Y up, and its nodes move its meshes";
}

TEST_F(LevelFile, TakesAnUpAxisAndAScale) {
  EXPECT_EQ(Bounds("a.obj", kObj, UpAxis::kY, 10).high, btVector3(10, 0, 20));
  EXPECT_EQ(Bounds("a.gltf", kGltf, UpAxis::kZ).high, btVector3(11, 2, 3));
}

TEST_F(LevelFile, ReadsAnObjAsEditorsSaveIt) {
  EXPECT_EQ(Bounds("a.obj", "v .0 0 -.5\nv 1 0 0\nv 0 2 3\nv 9 9 9\nf 1 2 3 # roof\n").high,
            btVector3(1, 2, 3));
  EXPECT_EQ(Bounds("a.obj", std::string("\xEF\xBB\xBF") + kObj).high, btVector3(1, 2, 3));
  EXPECT_EQ(Bounds("a.obj", "  v 0 0 0\r\n\tv 1 0 0\r\nv 0 2 3\r\nv 9 9 9\r\nf 1 2 3").high,
            btVector3(1, 2, 3));
}

TEST_F(LevelFile, NamesWhatIsWrongWithABrokenOne) {
  const auto fails = [&](const std::string& name, const std::string& text,
                         const std::string& words) {
    EXPECT_THAT([&] { Bounds(name, text); }, ThrowsMessage<std::runtime_error>(HasSubstr(words)))
        << name;
  };
  fails("empty.obj", "", "empty");
  fails("head.ply", std::string(kPly).substr(0, 60), "cut off");
  fails("body.ply", std::string(kPly).substr(0, std::string(kPly).size() - 12), "cut off");
  fails("cut.stl", std::string(kStl).substr(0, 90), "cut off");
  fails("a.fbx", "x", ".obj, .gltf");
  fails("cut.gltf", std::string(kGltf).substr(0, 100), "cannot be loaded");
  fails("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n", "not a number");
  fails("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\nl 1 2\n", "no triangles");
}

}  // namespace
}  // namespace sortie::arena
