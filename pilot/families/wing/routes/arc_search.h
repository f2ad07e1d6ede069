#pragma once

#include "absl/container/flat_hash_map.h"
#include "pilot/families/wing/routes/air_route.h"
#include "pilot/families/wing/routes/chart.h"

namespace sortie::pilot::wing {

// Looks for a chain of arcs to a goal, a slice at a time. Each end has the range of heights at
// which it can be reached, so that heights need no search of their own: they are chosen once the
// way over the ground is known. A spiral is a chain that comes back to a place higher or lower.
class ArcSearch {
 public:
  ArcSearch(const Errand& errand, const Arcs& arcs, const ArcEnd& start, Corridor& corridor);

  // Searches until the corridor has done that much work. Returns whether it is over.
  bool Run(const Chart& chart, Corridor& corridor, int work);

  struct Result {
    std::vector<AirRoute::Point> points;  // None if it has found nowhere to go.
    bool arrives = false;                 // Or else it stops short, with room to circle if it can.
    float beyond_m = 0;                   // What the rest of the way should cost.
  };
  // The best so far.
  Result Best() const;

 private:
  static constexpr int kNoNode = -1;

  struct Node {
    ArcEnd end;
    float lowest_m;  // That it can be at the end.
    float floor_m;   // Of the arc.
    float peak_m;    // The highest floor so far.
    float cost_m;
    int parent;
    bool arrives = false;
  };
  // An arc that has not been tried against the level.
  struct Offer {
    bool operator>(const Offer& other) const {
      return std::tie(promise_m, parent, turn) >
             std::tie(other.promise_m, other.parent, other.turn);
    }

    float promise_m;
    int parent;
    float turn;
    float length_m;  // 0 stands for the parent, which has arrived.
    bool arrives;
  };
  struct Heights {
    float lowest_m;
    float highest_m;
  };

  Margin MarginAt(const ArcEnd& end) const;
  Node Extend(const Offer& offer) const;
  bool IsNew(const Node& node) const;
  bool IsLongEnough(const Node& node) const;
  // These two raise the node to what the level allows, and return whether it can be flown.
  bool Clears(Corridor& corridor, Node& node) const;
  bool Arrives(Corridor& corridor, Node& node) const;
  float Rest(const Chart& chart, const Node& node) const;
  int Keep(const Node& node);
  void NoteBest(const Chart& chart, int index);
  void Circle(const Chart& chart, Corridor& corridor);
  void Expand(const Chart& chart, int index);

  Errand errand_;
  Arcs arcs_;
  Margin first_margin_;
  Margin last_margin_;
  float highest_m_;  // There is no use in climbing further, or no room.
  std::vector<Node> nodes_;
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> open_;
  absl::flat_hash_map<uint64_t, Heights> seen_;
  int arrival_ = kNoNode;
  int best_ = kNoNode;  // Of those with room to circle.
  float best_rest_m_ = kFar;
  float best_needs_m_ = kFar;
  size_t gained_at_ = 0;  // The count of nodes when it last got nearer.
  int circles_ = 0;
  bool has_begun_ = false;
};

}  // namespace sortie::pilot::wing
