#include "hosts/arena/gltf_extensions.h"

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"

namespace sortie::arena {
namespace {

constexpr std::string_view kInstancing = "EXT_mesh_gpu_instancing";
constexpr std::string_view kQuantization = "KHR_mesh_quantization";

// By a part of their names: those that only change how it looks, and two that Assimp reads.
constexpr std::array kHarmlessExtensions = {"_materials_",
                                            "_texture_",
                                            "_lights_",
                                            "_technique",
                                            "_xmp",
                                            "KHR_binary_glTF",
                                            "KHR_draco_mesh_compression"};

// A .glb has 20 bytes before its JSON, and its buffer after it.
nlohmann::json GltfDocument(std::string_view file) {
  constexpr size_t kGlbHeaderBytes = 20;
  if (file.starts_with("glTF") && file.size() >= kGlbHeaderBytes) {
    size_t length = 0;
    for (size_t i = 15; i >= 12; --i) length = 256 * length + static_cast<unsigned char>(file[i]);
    file = file.substr(kGlbHeaderBytes, length);
  }
  return nlohmann::json::parse(file, nullptr, /*allow_exceptions=*/false);
}

bool HasQuantizedPositions(nlohmann::json& gltf) {
  constexpr int kFloat = 5126;
  for (nlohmann::json& mesh : gltf["meshes"]) {
    for (nlohmann::json& primitive : mesh["primitives"]) {
      const nlohmann::json& accessor = primitive["attributes"]["POSITION"];
      if (accessor.is_number() &&
          gltf["accessors"].at(accessor.get<size_t>())["componentType"] != kFloat)
        return true;
    }
  }
  return false;
}

}  // namespace

std::optional<std::string> UnreadGltfExtension(std::string_view file) {
  nlohmann::json gltf = GltfDocument(file);
  try {
    for (const std::string name : gltf["extensionsRequired"]) {
      const auto has = [&](const char* part) { return absl::StrContains(name, part); };
      if (name != kQuantization && std::ranges::none_of(kHarmlessExtensions, has)) return name;
    }
    // These two do their harm whether or not the file says that it requires them.
    if (HasQuantizedPositions(gltf)) return std::string(kQuantization);
    for (nlohmann::json& node : gltf["nodes"]) {
      if (node["extensions"].contains(kInstancing)) return std::string(kInstancing);
    }
  } catch (const nlohmann::json::exception&) {
    // It is no sound glTF, and Assimp says why.
  }
  return std::nullopt;
}

}  // namespace sortie::arena
