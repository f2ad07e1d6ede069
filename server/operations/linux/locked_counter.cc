#include "server/operations/locked_counter.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "absl/cleanup/cleanup.h"

namespace sortie::server {
namespace {

constexpr mode_t kForEveryone = 0666;

std::system_error CounterError(const std::string& path) {
  return {errno, std::generic_category(), "cannot keep the count of bytes in " + path};
}

}  // namespace

LockedCounter::LockedCounter(std::string path) : path_(std::move(path)) {
  absl::Cleanup on_failure = [&] { close(file_); };
  struct stat status {};
  // The one that held the lock may have removed the file.
  while (status.st_nlink == 0) {
    if (file_ >= 0) close(file_);
    file_ = open(path_.c_str(), O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, kForEveryone);
    if (file_ < 0 || flock(file_, LOCK_EX) != 0 || fstat(file_, &status) != 0)
      throw CounterError(path_);
  }
  if (status.st_size == 0) fchmod(file_, kForEveryone);  // Servers may run as different users.
  std::move(on_failure).Cancel();
}

LockedCounter::~LockedCounter() {
  // Closing alone would leave it locked by a child that has been forked meanwhile.
  flock(file_, LOCK_UN);
  close(file_);
}

std::optional<uint64_t> LockedCounter::Read() const {
  uint64_t number = 0;
  if (pread(file_, &number, sizeof number, 0) != sizeof number) return std::nullopt;
  return number;
}

void LockedCounter::Write(uint64_t number) const {
  if (pwrite(file_, &number, sizeof number, 0) != sizeof number) throw CounterError(path_);
}

void LockedCounter::RemoveIfUnused(const std::string& path) {
  const int file = open(path.c_str(), O_RDWR | O_NOFOLLOW | O_CLOEXEC);
  if (file < 0) return;
  struct stat status {};
  if (flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &status) == 0 && status.st_nlink > 0)
    unlink(path.c_str());
  close(file);
}

}  // namespace sortie::server
