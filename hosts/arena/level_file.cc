#include "hosts/arena/level_file.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"

namespace sortie::arena {
namespace {

constexpr double kMaxCoordinateM = 1e7;
constexpr unsigned kSteps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                            aiProcess_JoinIdenticalVertices | aiProcess_DropNormals;

template <class... Text>
std::runtime_error Broken(const std::string& path, const Text&... text) {
  return std::runtime_error(absl::StrCat("level ", path, ": ", text...));
}

btVector3 ZUp(const aiVector3D& v, UpAxis up) {
  if (up == UpAxis::kY) return {v.x, -v.z, v.y};
  return up == UpAxis::kX ? btVector3(v.y, v.z, v.x) : btVector3(v.x, v.y, v.z);
}

void AddNode(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent, UpAxis up,
             Scenery& level) {
  const aiMatrix4x4 world_from_node = parent * node.mTransformation;
  for (unsigned i = 0; i < node.mNumMeshes; ++i) {
    const aiMesh& mesh = *scene.mMeshes[node.mMeshes[i]];
    const auto first = static_cast<uint32_t>(level.vertices.size());
    for (unsigned v = 0; v < mesh.mNumVertices; ++v)
      level.vertices.push_back(ZUp(world_from_node * mesh.mVertices[v], up));
    for (unsigned f = 0; f < mesh.mNumFaces; ++f) {
      if (mesh.mFaces[f].mNumIndices != 3) continue;
      for (unsigned corner = 0; corner < 3; ++corner)
        level.indices.push_back(first + mesh.mFaces[f].mIndices[corner]);
    }
  }
  for (unsigned i = 0; i < node.mNumChildren; ++i)
    AddNode(scene, *node.mChildren[i], world_from_node, up, level);
}

// Assimp skips an OBJ line that is indented or starts with a byte-order mark. When that line is a
// vertex, every face after it silently joins the wrong corners.
std::string PlainObj(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  const std::string text = std::move(bytes).str();
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw Broken(path, "it is UTF-16; save it as UTF-8");
  std::string plain;
  bool line_start = true;
  for (size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    const char c = text[i] == '\r' ? '\n' : text[i];
    if (line_start && (c == ' ' || c == '\t' || c == '\n')) continue;
    plain += c;
    line_start = c == '\n';
  }
  return plain + '\n';
}

}  // namespace

Scenery LoadLevel(const std::string& path, UpAxis up, double scale) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) {
    throw Broken(
        path, std::filesystem::exists(path, error) ? "it is not a file" : "there is no such file");
  }
  if (!std::ifstream(path)) throw Broken(path, "it cannot be read; check its permissions");
  if (std::filesystem::file_size(path, error) == 0) throw Broken(path, "the file is empty");
  const std::string format =
      absl::AsciiStrToLower(std::filesystem::path(path).extension().string());
  const bool gltf = format == ".gltf" || format == ".glb";
  if (!gltf && format != ".obj" && format != ".stl" && format != ".ply") {
    throw Broken(path, "its name does not end in .obj, .gltf, .glb, .stl or .ply");
  }
  if (up == UpAxis::kByFormat) up = gltf ? UpAxis::kY : UpAxis::kZ;

  Assimp::Importer importer;
  const std::string obj = format == ".obj" ? PlainObj(path) : "";
  const aiScene* scene = obj.empty()
                             ? importer.ReadFile(path, kSteps)
                             : importer.ReadFileFromMemory(obj.data(), obj.size(), kSteps, "obj");
  if (scene == nullptr) throw Broken(path, "it cannot be loaded: ", importer.GetErrorString());
  Scenery level;
  if (scene->mRootNode != nullptr) AddNode(*scene, *scene->mRootNode, {}, up, level);
  if (level.indices.empty()) throw Broken(path, "it has no triangles");
  for (btVector3& vertex : level.vertices) {
    vertex *= scale;
    if (!(vertex.length() <= kMaxCoordinateM)) {
      throw Broken(path, "it has a vertex that is not a number, or is beyond ", kMaxCoordinateM,
                   " m; check --scale");
    }
  }
  return level;
}

}  // namespace sortie::arena
