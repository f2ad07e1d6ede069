#include "hosts/arena/level_file.h"

#include <gmock/gmock.h>

#include <bit>

#include "absl/strings/str_replace.h"
#include "tests/support/saved_forms.h"
#include "tests/support/servers.h"

namespace sortie::arena {
namespace {

using ::testing::HasSubstr;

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

std::string Word(uint32_t value) {
  std::string bytes;
  for (; bytes.size() < 4; value >>= 8U) bytes += static_cast<char>(value & 0xFFU);
  return bytes;
}

std::string BinaryCorners() {
  std::string bytes;
  for (const int value : {0, 0, 0, 1, 0, 0, 0, 2, 3})
    bytes += Word(std::bit_cast<uint32_t>(static_cast<float>(value)));
  return bytes;
}

std::string BinaryPly() {
  const std::string text = absl::StrReplaceAll(kPly, {{"ascii", "binary_little_endian"}});
  return text.substr(0, text.find("0 0 0")) + BinaryCorners() + '\3' + Word(0) + Word(1) + Word(2);
}

std::string Glb(const std::string& gltf) {
  std::string json = gltf.substr(0, gltf.rfind(",\n")) + "}]}";  // Without the buffer's "uri".
  json.resize((json.size() + 3) / 4 * 4, ' ');
  const std::string chunks =
      Word(json.size()) + "JSON" + json + Word(36) + "BIN" + '\0' + BinaryCorners();
  return "glTF" + Word(2) + Word(12 + chunks.size()) + chunks;
}

std::string Requiring(const std::string& extension) {
  const std::string list = "[\"" + extension + "\"], ";
  return R"({"extensionsUsed": )" + list + R"("extensionsRequired": )" + list + (kGltf + 1);
}

class LevelFile : public ::testing::Test {
 protected:
  Box Bounds(const std::string& name, const std::string& text, UpAxis up = UpAxis::kByFormat,
             double scale = 1) {
    return LoadLevel(dir.Write(name, text), up, scale).MeshBounds();
  }

  std::string Error(const std::string& name, const std::string& text) {
    try {
      Bounds(name, text);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "no error";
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

TEST_F(LevelFile, ReadsEveryKindOfObjVertexAndCorner) {
  for (const char* text :
       {"v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 2 3 1 1 1\nf 1 2 3\n",
        "v 0 0 0 1\nv 2 0 0 2\nv 0 1 1.5 0.5\nf 1 2 3\n",
        "v 0,0 0,0 0,0\nv 1,0 0 0\nv 0 0,2e1 +3.\nf 1 2 3\n",
        "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 2 3\nf -3 -2 -1\nv 8 8 8\n",
        "v 0 0 0\nv 1 0 0\nv 0 2 \\\n3\nvt 7 7\nvn 0 0 1\nf 1/1/1 2//1 3/1\n",
        "mtllib gone.mtl\no T\xFCr # 90\xB0\nf 1 2 3\nv 0 0 0\nv 1 0 0\nv 0 2 3"}) {
    EXPECT_EQ(Bounds("a.obj", text).high, btVector3(1, 2, 3)) << text;
  }
}

TEST_F(LevelFile, LeavesTheNotchOfAConcaveFaceOpen) {
  const Scenery level = LoadLevel(
      dir.Write("l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6"),
      UpAxis::kZ, 1);
  const auto corner = [&](size_t i) { return level.vertices[level.indices[i]]; };
  double area_m2 = 0;
  for (size_t i = 0; i < level.indices.size(); i += 3)
    area_m2 += (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i)).length() / 2;
  EXPECT_EQ(area_m2, 3);
}

TEST_F(LevelFile, ReadsEachTextFormatHoweverItWasSaved) {
  for (const auto& [name, text] :
       {std::pair{"a.obj", kObj}, {"a.stl", kStl}, {"a.ply", kPly}, {"a.gltf", kGltf}}) {
    for (const auto& [form, bytes] : testing::SavedForms(text))
      EXPECT_EQ(Bounds(name, bytes).high, Bounds(name, text).high) << name << ", " << form;
  }
}

TEST_F(LevelFile, RefusesAPlyWhereverItIsCut) {
  const std::string text = kPly;
  for (const std::string& whole : {text.substr(0, text.size() - 1), BinaryPly()}) {
    EXPECT_EQ(Bounds("a.ply", whole).high, btVector3(1, 2, 3));
    for (size_t size = 1; size < whole.size(); ++size)
      EXPECT_THAT(Error("a.ply", whole.substr(0, size)), HasSubstr("cut off")) << size;
  }
  EXPECT_THAT(Error("a.ply", absl::StrReplaceAll(kPly, {{"face 1", "face 2"}})),
              HasSubstr("cut off"));
}

TEST_F(LevelFile, FindsAGltfsBufferBesideIt) {
  dir.Write("corners.bin", BinaryCorners());
  const std::string text = kGltf;
  EXPECT_EQ(Bounds("a.gltf", text.substr(0, text.find("data:")) + "corners.bin\"}]}").high,
            btVector3(11, 0, 2));
}

TEST_F(LevelFile, RefusesByNameAGltfExtensionThatChangesShapes) {
  const std::string quantized =
      absl::StrReplaceAll(Requiring("KHR_mesh_quantization"), {{"5126", "5122"}});
  const std::string optional_instances = absl::StrReplaceAll(
      kGltf, {{R"("mesh": 0)", R"("mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {}})"}});
  for (const auto& [extension, text] : std::vector<std::pair<std::string, std::string>>{
           {"KHR_mesh_quantization", quantized},
           {"EXT_mesh_gpu_instancing", Requiring("EXT_mesh_gpu_instancing")},
           {"EXT_mesh_gpu_instancing", optional_instances},
           {"EXT_meshopt_compression", Requiring("EXT_meshopt_compression")},
           {"ACME_folded_space", Requiring("ACME_folded_space")}}) {
    EXPECT_THAT(Error("a.gltf", text), HasSubstr("the glTF extension " + extension));
    EXPECT_THAT(Error("a.glb", Glb(text)), HasSubstr("the glTF extension " + extension));
  }
}

TEST_F(LevelFile, ReadsAGltfWhoseExtensionsLeaveItsShapesAlone) {
  for (const char* extension : {"KHR_materials_unlit", "KHR_texture_transform", "EXT_texture_webp",
                                "KHR_lights_punctual", "KHR_mesh_quantization"}) {
    EXPECT_EQ(Bounds("a.gltf", Requiring(extension)).high, btVector3(11, 0, 2)) << extension;
    EXPECT_EQ(Bounds("a.glb", Glb(Requiring(extension))).high, btVector3(11, 0, 2)) << extension;
  }
}

TEST_F(LevelFile, NamesWhatIsWrongWithABrokenOne) {
  const auto fails = [&](const std::string& name, const std::string& text,
                         const std::string& words) {
    EXPECT_THAT(Error(name, text), HasSubstr(words)) << name;
  };
  fails("empty.obj", "", "empty");
  fails("head.ply", std::string(kPly).substr(0, 60), "cut off");
  fails("body.ply", std::string(kPly).substr(0, std::string(kPly).size() - 12), "cut off");
  fails("cut.stl", std::string(kStl).substr(0, 90), "cut off");
  fails("a.fbx", "x", ".obj, .gltf");
  fails("cut.gltf", std::string(kGltf).substr(0, 100), "cannot be loaded");
  fails("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n", "not a number");
  fails("short.obj", "v 0 0 0\nv 1 0\nv 0 2 3\nv 9 9 9\nf 1 2 3\n", "line 2: a vertex needs");
  fails("typo.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3m\nf 1 2 3\n", "line 3: \"3m\" is not a number");
  fails("minus.obj", "v \u22121 0 0\nv 1 0 0\nv 0 2 3\nv 9 9 9\nf 1 2 3\n", "line 1: ");
  fails("index.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 0 1 2\n", "line 4: a vertex index is out of");
  fails("binary.obj", BinaryPly(), "save it as UTF-8");
  fails("lines.obj", "v 0 0 0\nv 1 0 0\nv 0 2 3\nl 1 2\n", "no triangles");
}

}  // namespace
}  // namespace sortie::arena
