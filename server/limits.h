#pragma once

#include <cstddef>
#include <cstdint>

namespace sortie::server {

inline constexpr uint64_t kBytesPerMb = 1'000'000;
// Under overload, pilots think at no less than this share of their usual rate.
inline constexpr float kLeastThinkingShare = 0.25F;

struct Limits {
  size_t max_worlds = 1024;
  uint64_t max_memory_bytes = 0;  // 0 for most of the cgroup's limit, or of the machine's memory.
  // The rest are for one world.
  size_t max_ships = 100'000;
  size_t max_triangles = 20'000'000;
  size_t max_pieces = 200'000;
  size_t max_definitions = 10'000;
  size_t max_orders_per_ship = 256;
  size_t max_message_bytes = 64 * kBytesPerMb;
  double max_level_extent_m = 1e8;
  double max_idle_s = 3600;
};

}  // namespace sortie::server
