#pragma once

#include <list>
#include <vector>

#include "pilot/space/free_space.h"
#include "pilot/space/route.h"

namespace sortie::pilot {

// The octrees that a world's searches share: one for each size of hull, plane and set of pieces.
// An octree stays as it is while a search uses it. If the level changes meanwhile, the next search
// gets another.
class SpaceCache {
 public:
  SpaceCache(const Level& level, Work& work) : level_(level), work_(work) {}

  void LevelChanged(std::span<const Bounds> places, std::span<const Bounds> shifted);
  FreeSpace& Acquire(const RouteRequest& request);
  void Release(const FreeSpace& space);

  size_t bytes() const;
  // Drops an octree that is large, or has long gone unused. Returns false if all are in use.
  bool Evict();

 private:
  struct Entry {
    FreeSpace space;
    std::vector<Bounds> held;  // Changes that it has yet to forget.
    int users = 0;
    uint64_t last_used = 0;
  };

  void PassOnChanges();

  const Level& level_;
  Work& work_;
  std::list<Entry> entries_;
  std::vector<Bounds> changed_;
  std::vector<Bounds> shifted_;
  uint64_t uses_ = 0;
};

}  // namespace sortie::pilot
