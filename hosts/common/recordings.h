#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sortie::hosts {

// A host's --record: its private server writes into a scratch directory beside the file, from
// where the recordings are moved once that server has stopped.
class Recordings {
 public:
  // Throws std::runtime_error when the file could not be written.
  explicit Recordings(const std::string& file);
  ~Recordings();

  std::vector<std::string> ServerFlags() const;

  // The first run gets the file's name, and the others get -2, -3 and so on before its extension.
  void Keep(int run, const std::string& name_on_server) const;

 private:
  std::filesystem::path file_;
  std::string scratch_;
};

}  // namespace sortie::hosts
