#include "server/operations/linux/cgroups.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <vector>

#include "absl/strings/str_split.h"

namespace sortie::server {
namespace {

namespace fs = std::filesystem;

// Empty for a missing file, and for "max" and -1, which both mean no limit.
std::optional<double> ReadLimit(const fs::path& file, int word = 0) {
  std::ifstream in(file);
  double number = 0;
  for (int i = 0; i <= word; ++i) in >> number;
  return in && number > 0 ? std::optional(number) : std::nullopt;
}

template <class Number>
void Tighten(std::optional<Number>& limit, Number other) {
  limit = std::min(limit.value_or(other), other);
}

void ReadGroup(const fs::path& group, CgroupLimits& limits) {
  const auto take_cores = [&](std::optional<double> quota, std::optional<double> period) {
    if (quota && period) Tighten(limits.cores, *quota / *period);
  };
  take_cores(ReadLimit(group / "cpu.max"), ReadLimit(group / "cpu.max", 1));
  take_cores(ReadLimit(group / "cpu.cfs_quota_us"), ReadLimit(group / "cpu.cfs_period_us"));
  // Version 1 says "no limit" with a number near 2^63.
  constexpr double kMostBytes = 1e18;
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (const auto bytes = ReadLimit(group / file); bytes && *bytes < kMostBytes)
      Tighten(limits.memory_bytes, static_cast<uint64_t>(*bytes));
  }
}

}  // namespace

CgroupLimits ReadCgroupLimits(const std::string& root) {
  CgroupLimits limits;
  std::ifstream memberships(fs::path(root) / "proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    // Hierarchy, controllers and path. Version 2 names no controllers, and is mounted at the top.
    const std::vector<std::string> fields = absl::StrSplit(line, absl::MaxSplits(':', 2));
    if (fields.size() != 3) continue;
    for (const absl::string_view controller : absl::StrSplit(fields[1], ',')) {
      if (!controller.empty() && controller != "cpu" && controller != "memory") continue;
      // In a container, the mount itself is often the group, and the path leads nowhere.
      fs::path group = fs::path(root) / "sys/fs/cgroup" / std::string(controller);
      ReadGroup(group, limits);
      for (const fs::path& step : fs::path(fields[2]).relative_path())
        ReadGroup(group /= step, limits);
    }
  }
  return limits;
}

}  // namespace sortie::server
