#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace sortie::pilot {

// Effort, in about microseconds on a present-day core. It is counted, never timed, so that the
// same inputs finish the same search on the same tick.
using Work = int64_t;

// The most that a hash table takes for so many entries. Its true capacity can depend on the
// process's hash seed, so nothing may be decided by that.
template <class Table>
size_t TableBytes(size_t entries) {
  return std::bit_ceil(entries * 32 / 25 + 1) * (sizeof(typename Table::value_type) + 1);
}

}  // namespace sortie::pilot
