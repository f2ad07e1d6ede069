#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace sortie::server {

// The tightest of those on the process's cgroup and its ancestors, of version 1 or 2.
struct CgroupLimits {
  std::optional<double> cores;
  std::optional<uint64_t> memory_bytes;
};

// `root` is the directory that holds proc/ and sys/.
CgroupLimits ReadCgroupLimits(const std::string& root = "/");

}  // namespace sortie::server
