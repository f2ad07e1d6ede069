#pragma once

#include <algorithm>
#include <cstddef>

#include "absl/functional/function_ref.h"

namespace sortie::pilot {

// The threads that the library's user lends it. This base class runs everything on the caller's.
class Workers {
 public:
  // `worker` is below size(), and no two jobs that run at once share it.
  using Job = absl::FunctionRef<void(size_t begin, size_t end, int worker)>;

  virtual ~Workers() = default;
  virtual int size() const { return 1; }
  // Covers 0 to `count` with ranges, and returns when all are done.
  virtual void ForEach(size_t count, Job job) { job(0, count, 0); }

  // For work of which only some hundreds are worth sharing out.
  template <class Visit>
  void ForEachLight(size_t count, Visit visit) {
    constexpr size_t kBlock = 128;
    ForEach((count + kBlock - 1) / kBlock, [&](size_t begin, size_t end, int /*worker*/) {
      for (size_t i = begin * kBlock; i < std::min(end * kBlock, count); ++i) visit(i);
    });
  }
};

}  // namespace sortie::pilot
