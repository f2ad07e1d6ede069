#pragma once

#include <string>

namespace sortie::arena {

// Guards Assimp against files that it would misread in silence, or hang or abort on. Rewrites what
// is only spelled in a way that it does not know, and returns what is wrong with the rest, if
// anything. `format` is an extension such as ".obj".
std::string PrepareLevelBytes(const std::string& format, std::string& bytes);

}  // namespace sortie::arena
