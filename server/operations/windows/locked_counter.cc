#include "server/operations/locked_counter.h"

#include <windows.h>

#include <system_error>

#include "proto/paths.h"

namespace sortie::server {
namespace {

std::system_error CounterError(const std::string& path) {
  return {static_cast<int>(GetLastError()), std::system_category(),
          "cannot keep the count of bytes in " + path};
}

}  // namespace

// A file that is open and not shared is the lock.
LockedCounter::LockedCounter(std::string path) : path_(std::move(path)) {
  while ((file_ = CreateFileW(Utf8Path(path_).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr,
                              OPEN_ALWAYS, FILE_ATTRIBUTE_HIDDEN, nullptr)) ==
         INVALID_HANDLE_VALUE) {
    if (GetLastError() != ERROR_SHARING_VIOLATION) throw CounterError(path_);
    Sleep(1);
  }
}

LockedCounter::~LockedCounter() { CloseHandle(file_); }

std::optional<uint64_t> LockedCounter::Read() const {
  uint64_t number = 0;
  DWORD bytes = 0;
  OVERLAPPED from_the_start{};
  ReadFile(file_, &number, sizeof number, &bytes, &from_the_start);
  return bytes == sizeof number ? std::optional(number) : std::nullopt;
}

void LockedCounter::Write(uint64_t number) const {
  DWORD bytes = 0;
  OVERLAPPED from_the_start{};
  WriteFile(file_, &number, sizeof number, &bytes, &from_the_start);
  if (bytes != sizeof number) throw CounterError(path_);
}

// This fails while it is open.
void LockedCounter::RemoveIfUnused(const std::string& path) { DeleteFileW(Utf8Path(path).c_str()); }

}  // namespace sortie::server
