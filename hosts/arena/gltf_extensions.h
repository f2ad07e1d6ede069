#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sortie::arena {

// The name of an extension without which a .gltf or .glb file's shapes would be misread, and which
// Assimp lacks. Assimp itself ignores those that it does not know.
std::optional<std::string> UnreadGltfExtension(std::string_view file);

}  // namespace sortie::arena
