#pragma once

#include <vector>

#include "absl/container/flat_hash_set.h"
#include "pilot/space/coarse_path.h"
#include "pilot/space/leg_trace.h"
#include "pilot/space/portal_survey.h"

namespace sortie::pilot {

// Finds a long way round, or proves that there is none, with work that follows the number of
// surfaces in the way and not their size or the hull's.
//
// It takes every cell of its graph to be empty, finds a path through them by A*, and tries the
// legs. A cell in which a leg is blocked is split by the plane of what blocked it, and the round
// begins again. A portal is closed only once no point of it has room for the hull, so a graph with
// no path is proof. The shortest path alone would try every facet of a planet for a hole, so every
// other round seeks room instead, and goes on from as far as such rounds have got. It cannot read
// felt points.
class CoarseSearch {
 public:
  enum class Status {
    kSearching,
    kFound,
    kFoundTight,  // Through a gap that the hull may not fit.
    kUnreachable,
    kUndecided,  // It can get to within a few percent of the goal's radius.
  };

  // `start` and `end` have room for the hull. With no `end`, or no way to it, anywhere near enough
  // to the request's goal will do.
  CoarseSearch(const LevelView& level, const RouteRequest& request, const Position& start,
               const std::optional<Position>& end, Work& work);

  void Step(Work& work);
  Status status() const { return status_; }
  CoarsePath path() const;
  size_t bytes() const;

 private:
  using Index = CellGraph::Index;
  using Opening = CellGraph::Opening;
  enum class Stage { kBeginRound, kFindPath, kTraceLegs, kTighten };

  // A point of a path, and the cell that the leg after it lies in.
  struct Waypoint {
    Opening opening;
    Index cell;
  };
  struct Arrival {
    Opening opening;
    double cost;
    Index before;
  };
  struct Candidate {
    double estimate;
    double cost;
    Index portal;
    Index from;
    bool operator<(const Candidate& other) const {
      return std::pair(estimate, portal) > std::pair(other.estimate, other.portal);
    }
  };

  const Waypoint& origin() const { return seeks_room_ ? advance_.back() : start_; }
  void BeginRound(Work& work);
  double Toll(float room_m) const;
  void Offer(Index portal, Index from, Work& work);
  void Arrive(Index cell, const Arrival& arrival, Work& work);
  void TakeCandidate(Work& work);
  void Survey(Work& work);
  void RunOut(Work& work);
  void AddNextRim(std::span<const Index> cells, Work& work);
  bool CastLeg(size_t leg, Work& work);
  void BeginLegs(Work& work);
  void PassLeg();
  void TraceLegs(Work& work);
  void SplitCell(Index cell, const Plane& plane, Work& work);
  void KeepPath(Work& work);
  void BeginTightening();
  Position InSheet(Position point) const;

  LevelView level_;
  float hull_radius_m_;
  Position goal_;
  // Each is tried when there is no way to the one before: well within the goal's radius, within it,
  // and round it.
  std::array<double, 3> rim_radii_m_;
  size_t rims_ = 0;
  CellGraph graph_;
  Waypoint start_;
  Waypoint end_;                   // In kWithinRim once the end itself has been given up.
  std::vector<Waypoint> advance_;  // From the start, by clear legs. Only the last cell is kept up.
  uint32_t openings_ = 2;
  double scale_m_;  // The length of the last shortest path.
  Status status_ = Status::kSearching;
  Stage stage_ = Stage::kBeginRound;
  Work spent_ = 0;

  bool seeks_room_ = true;                        // In this round.
  std::vector<std::optional<Arrival>> arrivals_;  // By cell.
  std::vector<Candidate> candidates_;             // A heap.
  std::optional<PortalSurvey> survey_;
  Candidate surveyed_{};
  std::vector<Waypoint> waypoints_;
  size_t leg_ = 0;
  std::optional<LegTrace> trace_;
  absl::flat_hash_set<std::pair<uint32_t, uint32_t>> clear_legs_;  // By their openings' numbers.

  std::vector<Position> kept_;  // The best path that is clear.
  bool kept_is_tight_ = false;
  Work settle_at_ = 0;  // It is taken if no shorter one has turned up by then.
  std::optional<PathTightener> tightener_;
};

}  // namespace sortie::pilot
