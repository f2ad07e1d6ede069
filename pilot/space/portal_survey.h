#pragma once

#include "pilot/space/cell_graph.h"
#include "pilot/space/opening_search.h"

namespace sortie::pilot {

// Finds where a hull should pass a portal: the nearest opening with room to spare, or one with far
// more room if that is little further, or failing both one that the hull may only just fit.
class PortalSurvey {
 public:
  enum class Status { kSearching, kOpen, kClosed, kTooFar };

  struct Query {
    Position from;
    Position to;
    float hull_radius_m;
    float wanted_room_m;
    double detour_m;  // It looks no further than this.
  };

  // Whether an opening with this room is one that a hull is known to fit, and to fit with ease.
  static bool Fits(float room_m, float hull_radius_m);
  static bool IsWide(float room_m, float hull_radius_m);

  PortalSurvey(const LevelView& level, const CellGraph::Portal& portal, const Query& query);

  Status Step(Work& work);
  const Position& opening() const { return opening_; }
  float room_m() const { return room_m_; }
  const Query& query() const { return query_; }
  size_t bytes() const { return search_ ? search_->bytes() : 0; }

 private:
  enum class Stage { kWide, kAny, kNarrow };

  Status Begin(Stage stage, float room_m, double longest_m);
  bool Probe(const Position& centre, float room_m, Work& work);
  bool ProbeRound(const Position& centre, Work& work);

  LevelView level_;
  Polygon polygon_;
  Plane plane_;
  Query query_;
  Position crossing_;
  int steps_ = 0;
  Stage stage_ = Stage::kWide;
  std::optional<OpeningSearch> search_;
  Position opening_ = Position::Zero();
  float room_m_ = 0;
};

}  // namespace sortie::pilot
