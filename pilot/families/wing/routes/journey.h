#pragma once

#include "pilot/core/goal.h"
#include "pilot/families/wing/routes/arc_search.h"

namespace sortie::pilot::wing {

// Whether FlyTo will do: the turn towards the goal, the line to it, and any circling there are
// clear, or else there is nothing to plan with or for.
bool IsStraightWayClear(const Situation& situation, const Goal::Reach& goal);

// An aircraft's way to a point that it cannot fly straight to. It plans a route, follows that, and
// plans again when it has strayed or the level has changed.
class Journey {
 public:
  Journey(const Situation& situation, const Goal::Reach& goal, bool stays_near);

  const Position& goal() const { return goal_; }
  // Whether it can go on, now that the goal is there.
  bool LeadsTo(const Situation& situation, const Position& goal) const;
  // Call at each decision.
  Intent Fly(const Situation& situation, float speed_mps);
  // Whether it has got nearer along its routes since this was last asked.
  bool TakeProgress() { return std::exchange(has_progressed_, false); }

 private:
  // Drops the route if it can no longer be flown.
  void Review(const Situation& situation, Corridor& corridor);
  bool RunsOut(const Situation& situation) const;
  void Plan(const Situation& situation, Corridor& corridor);
  void BeginSearch(const Situation& situation, Corridor& corridor, const Arcs& arcs);
  void Adopt(const Situation& situation, ArcSearch::Result result);
  Intent Follow(const Situation& situation, float height_m, float speed_mps) const;
  void Explain(const Situation& situation) const;

  Position goal_;
  float radius_m_;
  bool stays_near_;
  AirRoute route_;
  AirRoute::Fix fix_;
  bool arrives_ = false;
  bool is_doubted_ = false;  // It is flown only until there is another.
  float beyond_m_ = 0;
  float least_left_m_ = kFar;
  bool has_progressed_ = false;

  Errand errand_{};
  std::optional<Chart> chart_;
  bool is_charted_ = false;
  std::optional<ArcSearch> search_;
  float search_until_m_ = 0;   // Along the route, where the new one begins.
  double search_until_s_ = 0;  // Or with no route, when.
  float waiting_turn_rate_ = 0;
  double searched_at_s_ = kNever;
  int failures_ = 0;

  uint32_t level_edition_;
  size_t reviewed_ = 0;  // The legs before this have been tried against that edition.
};

}  // namespace sortie::pilot::wing
