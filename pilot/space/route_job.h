#pragma once

#include <memory>

#include "pilot/space/coarse_search.h"
#include "pilot/space/route_search.h"
#include "pilot/space/space_cache.h"

namespace sortie::pilot {

// The work on one request, in turns that grow longer. Each turn starts the octree search afresh,
// which costs little where the octree is built. While that gets no nearer to the goal, half of the
// work goes to a coarse search, which carries on from turn to turn.
class RouteJob {
 public:
  static constexpr size_t kTurns = 5;

  struct Result {
    std::optional<Route> route;
    bool is_final = false;
  };

  RouteJob(const Level& level, const RouteRequest& request, Work& work);

  const RouteRequest& request() const { return request_; }
  // From 0. A turn is taken again when its route would not do.
  size_t turn() const { return turn_; }
  Work turn_allowance() const;
  // It has used up all that a search is usually allowed.
  bool is_long() const { return turn_ + 1 == kTurns; }
  // Its last turn ended without getting nearer to the goal.
  bool is_stalled() const { return stalled_; }
  // Without the octree, which is shared.
  size_t bytes() const;

  // The cache must last until EndTurn or Abandon.
  void BeginTurn(SpaceCache& spaces);
  // Returns whether the turn goes on.
  bool Step();
  Result EndTurn();
  void Abandon();
  // Frees the coarse search's memory. Its next turn begins it again.
  void ForgetCoarseSearch() { coarse_.reset(); }

 private:
  // What lasts for one turn.
  struct Turn {
    SpaceCache& spaces;
    FreeSpace& space;
    size_t space_bytes;  // When it began.
    RouteSearch search;
    Work spent = 0;
    Work stalled = 0;  // Since the search last got nearer.
    Work owed = 0;     // To the coarse search.
  };

  bool Follow(const CoarsePath& path);
  void StepOctreeSearch();
  void NoteWalledIn();
  bool CanSearchCoarsely() const;
  void StepCoarseSearch();
  bool IsUnreachable() const;
  bool TakesCoarsePath() const;
  Result Conclude();

  LevelView level_;
  RouteRequest request_;
  Work& work_;
  size_t turn_ = 0;
  int pinches_ = 0;  // Found on its routes so far.
  float nearest_m_ = kFar;
  bool stalled_ = false;
  bool walled_in_ = false;
  bool coarse_failed_ = false;
  Work octree_work_ = 0;
  Work coarse_work_ = 0;
  std::unique_ptr<Turn> now_;
  std::unique_ptr<CoarseSearch> coarse_;
  std::unique_ptr<Route> followed_;  // Along a coarse path.
};

}  // namespace sortie::pilot
