// Names of files are UTF-8. On Windows, a path would read a plain string in another encoding.
#pragma once

#include <filesystem>
#include <string>

namespace sortie {

inline std::filesystem::path Utf8Path(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

inline std::string Utf8Name(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

}  // namespace sortie
