#include "hosts/arena/level_file.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/DefaultLogger.hpp>
#include <assimp/Importer.hpp>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <stdexcept>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "hosts/arena/gltf_extensions.h"
#include "hosts/arena/obj_importer.h"
#include "proto/text_decoding.h"

namespace sortie::arena {
namespace {

constexpr double kMaxCoordinateM = 1e7;
constexpr unsigned kSteps =
    aiProcess_Triangulate | aiProcess_JoinIdenticalVertices | aiProcess_DropNormals;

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

// Assimp aborts when it triangulates one.
bool HasEmptyFace(const aiScene& scene) {
  return std::ranges::any_of(std::span(scene.mMeshes, scene.mNumMeshes), [](const aiMesh* mesh) {
    return std::ranges::count(std::span(mesh->mFaces, mesh->mNumFaces), 0U, &aiFace::mNumIndices) >
           0;
  });
}

// Assimp drops a glTF's faces whose indices are out of range, and fills in the values that a PLY's
// row lacks, with only a line in its log.
class LoggedFault final : public Assimp::LogStream {
 public:
  LoggedFault() {
    Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0)
        ->attachStream(this, Assimp::Logger::Warn);
  }
  ~LoggedFault() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Warn);
    Assimp::DefaultLogger::kill();
  }
  void write(const char* message) override {
    if (absl::StrContains(message, "out-of-range"))
      cause = "a face has a vertex index that is out of range";
    if (absl::StrContains(message, "property instance"))
      cause = "it is cut off, or a row has too few values";
  }

  const char* cause = nullptr;
};

// Serves the level from memory, and the files that it names, such as a glTF's buffers, from disk.
class LevelFiles final : public Assimp::DefaultIOSystem {
 public:
  LevelFiles(std::string path, const std::string& content)
      : path_(std::move(path)), content_(content) {}

  bool Exists(const char* file) const override {
    return file == path_ || DefaultIOSystem::Exists(file);
  }
  Assimp::IOStream* Open(const char* file, const char* mode) override {
    if (file != path_) return DefaultIOSystem::Open(file, mode);
    return new Assimp::MemoryIOStream(reinterpret_cast<const uint8_t*>(content_.data()),
                                      content_.size());
  }

 private:
  std::string path_;
  const std::string& content_;
};

// Text is decoded. A format with a binary form keeps its bytes when they are no text.
std::string ReadContent(const std::string& path, const std::string& format) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  std::string content = std::move(bytes).str();
  const absl::Status is_text = DecodeText(content, content);
  if (!is_text.ok() && (format == ".obj" || format == ".gltf") && !content.starts_with("glTF"))
    throw Broken(path, is_text.message());
  if (format == ".stl" && is_text.ok() && !absl::StrContains(content, "endsolid"))
    throw Broken(path, "it is cut off, or is no STL file: it has no endsolid");
  if (format == ".ply" && !absl::StrContains(content, "end_header"))
    throw Broken(path, "it is cut off, or is no PLY file: it has no end_header");
  // Assimp takes a PLY's last line for every row that is missing, so that line must not be a row.
  if (format == ".ply" && is_text.ok()) content += "\nend\n";
  return content;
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
    throw Broken(
        path,
        "its name does not end in .obj, .gltf, .glb, .stl or .ply, or for a height map in .png");
  }
  if (up == UpAxis::kByFormat) up = gltf ? UpAxis::kY : UpAxis::kZ;

  const std::string content = ReadContent(path, format);
  if (const auto extension = gltf ? UnreadGltfExtension(content) : std::nullopt) {
    throw Broken(path, "it needs the glTF extension ", *extension,
                 ", which is not supported; export it without that");
  }
  const std::string name =
      format == ".obj" ? absl::StrCat(path, ".", ObjImporter::kExtension) : path;
  Assimp::Importer importer;  // It owns the next two.
  importer.RegisterLoader(new ObjImporter(content));
  importer.SetIOHandler(new LevelFiles(name, content));
  LoggedFault logged;
  const aiScene* scene = importer.ReadFile(name, aiProcess_ValidateDataStructure);
  if (scene != nullptr && HasEmptyFace(*scene))
    throw Broken(path, "it is cut off, or a face has no corners");
  scene = importer.ApplyPostProcessing(kSteps);
  if (logged.cause != nullptr) throw Broken(path, logged.cause);
  if (scene == nullptr) {
    throw Broken(
        path,
        format == ".ply" ? "it cannot be loaded, and may be cut off: " : "it cannot be loaded: ",
        importer.GetErrorString());
  }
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
