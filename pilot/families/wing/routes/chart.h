#pragma once

#include <queue>
#include <vector>

#include "pilot/families/wing/routes/arcs.h"

namespace sortie::pilot::wing {

// What a route is to do.
struct Errand {
  // The gradient of its steepest descent. Steeper gains too much speed to turn.
  static constexpr float kDescent = 0.22F;

  Vec3 start;
  Vec3 goal;
  float radius_m;
  float roof_m;  // kFar under the open sky.
  Margin margin;
  bool stays_near;  // It would rather circle near the goal than go far off to climb.
};

// A coarse map of the country round an errand, which knows from each place the best way on to the
// goal, by valleys and passes, and how high that takes one. It knows nothing of turning, and only
// tells the search over arcs where to look.
class Chart {
 public:
  Chart(const Errand& errand, const Arcs& arcs);

  // Draws until the corridor has done that much work. Returns whether it is complete.
  bool Draw(Corridor& corridor, int work);

  struct Advice {
    float cost_m = kFar;  // Of the rest of the way.
    Vec3 towards = Vec3::Zero();
    float peak_m = 0;  // The greatest height on it.
  };
  // For one that has already had to climb to `peak_m`.
  Advice From(const ArcEnd& end, float peak_m, float turn_radius_m) const;
  // Whether the goal is off the chart, and that point is at the edge towards it.
  bool LeavesAt(const Vec3& at) const;
  // Whether a route from there still has enough of the chart ahead.
  bool Serves(const Vec3& at) const;

  // Whether it was drawn for about the climb that the aircraft is now known to have.
  bool Suits(const Arcs& arcs) const;

  // What it costs to be taken from one greatest height to another.
  static float ClimbCost(float from_m, float to_m);

 private:
  static constexpr int kSide = 72;
  static constexpr int16_t kNoCell = -1;

  struct Cell {
    float floor_m = kFar;  // The ground, with the margin.
    float cost_m = kFar;
    float length_m = 0;  // Of the way on.
    float needs_m = 0;   // The height here from which that can be flown.
    float peak_m = 0;    // The greatest height on it.
    int16_t next = kNoCell;
    bool is_sounded = false;
    bool is_linked = false;  // What lies between it and the next has been looked for.
    bool is_settled = false;
  };

  Vec3 PlaceOf(int cell) const;
  Eigen::Vector2f GridOf(const Vec3& at) const;
  void Seed(Corridor& corridor);
  // Takes the way by `next`, or else straight to the goal, if that is better.
  void Offer(Corridor& corridor, int cell, int next);
  void Settle(Corridor& corridor, int cell);

  Errand errand_;
  float gradient_;
  float ceiling_m_;
  float cell_m_;
  Vec3 ahead_;
  Vec3 corner_;
  bool holds_goal_;
  std::vector<Cell> cells_;
  using Entry = std::pair<float, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace sortie::pilot::wing
