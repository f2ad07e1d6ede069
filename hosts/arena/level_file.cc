#include "hosts/arena/level_file.h"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "hosts/arena/level_bytes.h"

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

// Assimp drops a glTF's faces whose indices are out of range, with only a line in its log.
class DroppedFaces final : public Assimp::LogStream {
 public:
  DroppedFaces() {
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(this, Assimp::Logger::Warn);
  }
  ~DroppedFaces() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
    Assimp::DefaultLogger::kill();
  }
  void write(const char* message) override {
    seen = seen || absl::StrContains(message, "out-of-range");
  }

  bool seen = false;
};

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
  DroppedFaces dropped;
  std::ostringstream read;
  if (!gltf) read << std::ifstream(path, std::ios::binary).rdbuf();
  std::string bytes = std::move(read).str();
  if (const std::string fault = PrepareLevelBytes(format, bytes); !fault.empty())
    throw Broken(path, fault);
  const aiScene* scene =
      gltf ? importer.ReadFile(path, kSteps)
           : importer.ReadFileFromMemory(bytes.data(), bytes.size(), kSteps, format.c_str() + 1);
  if (dropped.seen) throw Broken(path, "a face has a vertex index that is out of range");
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
