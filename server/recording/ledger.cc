#include "server/recording/ledger.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "absl/cleanup/cleanup.h"
#include "server/recording/format.h"

namespace sortie::server {
namespace {

constexpr const char* kLedgerName = "/.sortie-bytes";
constexpr mode_t kForEveryone = 0666;

std::system_error LedgerError(const std::string& path) {
  return {errno, std::generic_category(), "cannot keep the count of bytes in " + path};
}

uint64_t BytesOfRecordings(const std::string& directory) {
  uint64_t bytes = 0;
  for (const auto& file : std::filesystem::directory_iterator(directory)) {
    if (file.path().extension() != kRecordingExtension) continue;
    std::error_code vanished;
    const uintmax_t size = file.file_size(vanished);
    if (!vanished) bytes += size + Ledger::kEndBytes;
  }
  return bytes;
}

}  // namespace

Ledger::Ledger(const std::string& directory)
    : directory_(directory), path_(directory + kLedgerName) {
  absl::Cleanup on_failure = [&] { close(file_); };
  // The one that held the lock may have discarded the file.
  for (struct stat status{}; status.st_nlink == 0;) {
    if (file_ >= 0) close(file_);
    file_ = open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, kForEveryone);
    if (file_ < 0 || flock(file_, LOCK_EX) != 0 || fstat(file_, &status) != 0)
      throw LedgerError(path_);
  }
  if (pread(file_, &bytes_, sizeof bytes_, 0) != sizeof bytes_) {
    fchmod(file_, kForEveryone);  // Servers may run as different users.
    Recount();
  }
  std::move(on_failure).Cancel();
}

Ledger::~Ledger() {
  // Closing alone would leave it locked by a child that has been forked meanwhile.
  flock(file_, LOCK_UN);
  close(file_);
}

void Ledger::Set(uint64_t bytes) {
  bytes_ = bytes;
  if (pwrite(file_, &bytes_, sizeof bytes_, 0) != sizeof bytes_) throw LedgerError(path_);
}

void Ledger::Recount() { Set(BytesOfRecordings(directory_)); }

void Ledger::Discard(const std::string& directory) {
  const std::string path = directory + kLedgerName;
  const int file = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
  if (file < 0) return;
  struct stat status {};
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &status) == 0 && status.st_nlink > 0)
    unlink(path.c_str());
  close(file);
}

}  // namespace sortie::server
