#include "hosts/common/recordings.h"

#include <cerrno>
#include <cstdlib>
#include <iostream>

namespace sortie::hosts {

namespace fs = std::filesystem;

Recordings::Recordings(const std::string& file) : file_(file), scratch_(file + ".part-XXXXXX") {
  std::error_code ignored;
  if (fs::exists(file_, ignored) && !fs::is_regular_file(file_, ignored)) {
    throw std::runtime_error("cannot record to " + file + ": it is not an ordinary file");
  }
  if (mkdtemp(scratch_.data()) == nullptr) {
    throw std::runtime_error("cannot record to " + file + ": " +
                             std::generic_category().message(errno));
  }
}

Recordings::~Recordings() {
  std::error_code not_empty;
  fs::remove(scratch_, not_empty);
  if (not_empty) std::cerr << "What was recorded is in " << scratch_ << ".\n";
}

std::vector<std::string> Recordings::ServerFlags() const { return {"--record-dir", scratch_}; }

void Recordings::Keep(int run, const std::string& name_on_server) const {
  fs::path kept = file_;
  if (run > 0)
    kept.replace_filename(file_.stem().string() + "-" + std::to_string(run + 1) +
                          file_.extension().string());
  std::error_code error;
  if (!name_on_server.empty()) fs::rename(fs::path(scratch_) / name_on_server, kept, error);
  if (name_on_server.empty() || error) std::cerr << kept.string() << " was not recorded.\n";
}

}  // namespace sortie::hosts
