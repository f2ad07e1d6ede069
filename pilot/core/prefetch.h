// A large world does not fit in the processor's caches. Asking for memory a little before it is
// needed lets the waits overlap.
#pragma once

#include <cstddef>

namespace sortie::pilot {

inline void PrefetchLine(const void* address) {
  __builtin_prefetch(address, 0, 2);
  asm volatile("");  // GCC drops the calls to a function that does nothing but prefetch.
}

// From `begin` up to `end`.
inline void Prefetch(const void* begin, const void* end) {
  constexpr ptrdiff_t kLineBytes = 64;
  const char* last = static_cast<const char*>(end) - 1;
  for (const char* at = static_cast<const char*>(begin); at < last; at += kLineBytes)
    PrefetchLine(at);
  PrefetchLine(last);
}

template <class Object>
void Prefetch(const Object& object) {
  Prefetch(&object, &object + 1);
}

}  // namespace sortie::pilot
