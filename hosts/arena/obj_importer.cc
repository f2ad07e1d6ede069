#include "hosts/arena/obj_importer.h"

#include <assimp/fast_atof.h>
#include <assimp/importerdesc.h>
#include <assimp/scene.h>

#include <span>
#include <stdexcept>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"

namespace sortie::arena {
namespace {

struct ObjFault : std::runtime_error {
  template <class... Text>
  explicit ObjFault(const Text&... text) : std::runtime_error(absl::StrCat(text...)) {}
};

struct ObjFace {
  int line;
  std::vector<int64_t> corners;  // From 0.
};

// Three numbers, and then a weight or a colour.
aiVector3D ReadObjVertex(std::span<const std::string> words) {
  if (words.size() < 3 || words.size() == 5) throw ObjFault("a vertex needs x, y and z");
  std::vector<ai_real> numbers;
  for (const std::string& word : words) {
    if (*Assimp::fast_atoreal_move<ai_real, ObjFault>(word.c_str(), numbers.emplace_back()) != '\0')
      throw ObjFault("\"", word.substr(0, 40), "\" is not a number");
  }
  return aiVector3D(numbers[0], numbers[1], numbers[2]) / (words.size() == 4 ? numbers[3] : 1);
}

// A corner is "vertex/texture/normal". A negative vertex counts back from the latest.
int64_t ReadObjCorner(const std::string& word, int64_t vertices_so_far) {
  int index = 0;
  if (!absl::SimpleAtoi(word.substr(0, word.find('/')), &index))
    throw ObjFault("\"", word.substr(0, 40), "\" is not a vertex index");
  return index < 0 ? vertices_so_far + index : index - 1;
}

void FillMesh(const std::vector<aiVector3D>& vertices, const std::vector<ObjFace>& faces,
              aiMesh& mesh) {
  size_t corners = 0;
  for (const ObjFace& face : faces) corners += face.corners.size();
  mesh.mVertices = new aiVector3D[corners];
  mesh.mFaces = new aiFace[faces.size()];
  for (const ObjFace& face : faces) {
    aiFace& added = mesh.mFaces[mesh.mNumFaces++];
    added.mIndices = new unsigned[face.corners.size()];
    for (const int64_t corner : face.corners) {
      if (corner < 0 || corner >= std::ssize(vertices)) {
        throw ObjFault("line ", face.line, ": a vertex index is out of range; the file has ",
                       vertices.size(), " vertices, counted from 1");
      }
      added.mIndices[added.mNumIndices++] = mesh.mNumVertices;
      mesh.mVertices[mesh.mNumVertices++] = vertices[corner];
    }
  }
}

}  // namespace

bool ObjImporter::CanRead(const std::string& file, Assimp::IOSystem* /*files*/,
                          bool /*by_content*/) const {
  return file.ends_with(kExtension);
}

const aiImporterDesc* ObjImporter::GetInfo() const {
  static constexpr aiImporterDesc kInfo{.mName = "OBJ faces", .mFileExtensions = kExtension};
  return &kInfo;
}

void ObjImporter::InternReadFile(const std::string& /*file*/, aiScene* scene,
                                 Assimp::IOSystem* /*files*/) {
  std::vector<aiVector3D> vertices;
  std::vector<ObjFace> faces;
  std::string statement;
  int line = 0;
  for (const absl::string_view row : absl::StrSplit(text_, '\n')) {
    ++line;
    statement += std::string(row.substr(0, row.find('#')));
    if (statement.ends_with('\\')) {
      statement.back() = ' ';
      continue;
    }
    const std::vector<std::string> words =
        absl::StrSplit(std::exchange(statement, {}), absl::ByAnyChar(" \t"), absl::SkipEmpty());
    if (words.empty()) continue;
    const auto values = std::span(words).subspan(1);
    try {
      if (words[0] == "v") vertices.push_back(ReadObjVertex(values));
      if (words[0] != "f" || values.size() < 3) continue;
      faces.push_back({line});
      for (const std::string& word : values)
        faces.back().corners.push_back(ReadObjCorner(word, std::ssize(vertices)));
    } catch (const ObjFault& error) {
      throw ObjFault("line ", line, ": ", error.what());
    }
  }
  if (faces.empty()) throw ObjFault("it has no triangles");
  scene->mMeshes = new aiMesh* [1] { new aiMesh };
  scene->mRootNode = new aiNode;
  scene->mRootNode->mMeshes = new unsigned[1]{0};
  scene->mNumMeshes = scene->mRootNode->mNumMeshes = 1;
  FillMesh(vertices, faces, *scene->mMeshes[0]);
}

}  // namespace sortie::arena
