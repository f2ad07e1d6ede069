#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sortie::hosts {

// And on the disk, since some file systems say only now that they are full.
bool IsWholeRecording(const std::filesystem::path& path);

// A host's --record: its private server writes into a scratch directory beside the file, from
// where the recordings are moved once that server has stopped. The first gets the file's name, and
// the others get -2, -3 and so on before its extension. Only the file that the user named is ever
// replaced, and only by a whole recording.
class Recordings {
 public:
  // Throws std::runtime_error when the first `expected` recordings could not be given their names.
  Recordings(const std::string& file, int expected);
  ~Recordings();

  std::vector<std::string> ServerFlags() const;

  // Returns whether all are whole and in place, and says on standard error why not.
  [[nodiscard]] bool Keep(const std::vector<std::string>& names_on_server) const;

 private:
  std::filesystem::path PathOf(size_t index) const;
  // Returns what went wrong, if anything.
  std::string Move(size_t index, const std::string& name_on_server) const;

  std::filesystem::path file_;
  std::string scratch_;
};

}  // namespace sortie::hosts
