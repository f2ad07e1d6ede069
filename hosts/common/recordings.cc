#include "hosts/common/recordings.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <iostream>

namespace sortie::hosts {

namespace fs = std::filesystem;

namespace {

// How a whole recording ends, before 4 bytes of checksum. See recording.proto.
constexpr std::string_view kWholeEnd("\x02\x00\x00\x00\x1a\x00", 6);

bool IsTaken(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(fs::symlink_status(path, ignored));
}

}  // namespace

bool IsWholeRecording(const fs::path& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  std::string end(kWholeEnd.size() + 4, '\0');
  const bool whole = lseek(file, -std::ssize(end), SEEK_END) > 0 &&
                     read(file, end.data(), end.size()) == std::ssize(end) &&
                     end.starts_with(kWholeEnd) && fsync(file) == 0;
  close(file);
  return whole;
}

Recordings::Recordings(const std::string& file, int expected)
    : file_(file), scratch_(file + ".part-XXXXXX") {
  const auto refuse = [&](const std::string& cause) {
    return std::runtime_error("cannot record to " + file + ": " + cause);
  };
  std::error_code ignored;
  if (fs::exists(file_, ignored) && !fs::is_regular_file(file_, ignored))
    throw refuse("it is not an ordinary file");
  for (int index = 1; index < expected; ++index) {
    if (IsTaken(PathOf(index))) {
      throw refuse("recording " + std::to_string(index + 1) + " would replace " +
                   PathOf(index).string() + "; move that away, or choose another name");
    }
  }
  if (mkdtemp(scratch_.data()) == nullptr) throw refuse(std::generic_category().message(errno));
}

Recordings::~Recordings() {
  std::error_code not_empty;
  fs::remove(scratch_, not_empty);
  if (not_empty) std::cerr << "What was recorded is in " << scratch_ << ".\n";
}

// A run has an end, and its user asked for all of it, so the cap is the highest there is.
std::vector<std::string> Recordings::ServerFlags() const {
  return {"--record-dir", scratch_, "--record-max-mb", "1000000000"};
}

fs::path Recordings::PathOf(size_t index) const {
  if (index == 0) return file_;
  return fs::path(file_).replace_filename(file_.stem().string() + "-" + std::to_string(index + 1) +
                                          file_.extension().string());
}

std::string Recordings::Move(size_t index, const std::string& name_on_server) const {
  const fs::path from = fs::path(scratch_) / name_on_server;
  const fs::path to = PathOf(index);
  std::error_code error;
  if (name_on_server.empty() || !fs::exists(from, error)) return "was not recorded";
  if (fs::is_empty(from, error) && fs::remove(from, error)) return "was not recorded";
  const bool whole = IsWholeRecording(from);
  if (IsTaken(to) && index > 0) return "exists, and is left as it was";
  if (IsTaken(to) && !whole) return "is left as it was, because the new recording is cut short";
  fs::rename(from, to, error);
  if (error) return "cannot be written: " + error.message();
  return whole ? "" : "is cut short";
}

bool Recordings::Keep(const std::vector<std::string>& names_on_server) const {
  bool kept = true;
  for (size_t index = 0; index < std::max<size_t>(names_on_server.size(), 1); ++index) {
    const std::string fault = Move(index, names_on_server.empty() ? "" : names_on_server[index]);
    if (!fault.empty()) std::cerr << PathOf(index).string() << ' ' << fault << ".\n";
    kept = kept && fault.empty();
  }
  return kept;
}

}  // namespace sortie::hosts
