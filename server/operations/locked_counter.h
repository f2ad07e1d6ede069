#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace sortie::server {

// A number in a file that processes share. The file is locked for as long as this object lasts.
class LockedCounter {
 public:
  // Waits for the lock. This and Write throw std::system_error.
  explicit LockedCounter(std::string path);
  ~LockedCounter();
  LockedCounter(const LockedCounter&) = delete;
  LockedCounter& operator=(const LockedCounter&) = delete;

  // Empty for a new file.
  std::optional<uint64_t> Read() const;
  void Write(uint64_t number) const;

  static void RemoveIfUnused(const std::string& path);

 private:
  std::string path_;
#ifdef _WIN32
  void* file_ = nullptr;
#else
  int file_ = -1;
#endif
};

}  // namespace sortie::server
