#pragma once

#include <cstddef>

namespace sortie::server {

struct Limits {
  size_t max_worlds = 1024;
  // The rest are for one world.
  size_t max_ships = 100'000;
  size_t max_triangles = 20'000'000;
  size_t max_pieces = 200'000;
  size_t max_definitions = 10'000;
  size_t max_orders_per_ship = 256;
  size_t max_message_bytes = size_t{64} << 20U;
};

}  // namespace sortie::server
