#pragma once

#include <array>

#include "pilot/core/wide.h"
#include "pilot/families/thruster/avoidance/arcs.h"
#include "pilot/families/thruster/avoidance/neighbour.h"
#include "pilot/families/thruster/avoidance/track.h"
#include "pilot/families/thruster/guidance/intent.h"

namespace sortie::pilot::thruster {

// Other ships and obstacles as a source of danger. Costs are in the cost model's unit: 1 is as bad
// as not moving.
class ShipDanger {
 public:
  struct Verdict {
    float cost = 0;
    uint32_t triggers = 0;      // A bit for each neighbour that calls for a response.
    Vec3 dodge = Vec3::Zero();  // The change of velocity that would clear the costliest one.
  };

  // It knows of none until it has looked.
  explicit ShipDanger(const Situation& situation) : situation_(situation) {}
  void Look(const Intent& intent, float step_s);

  bool any() const { return count_ > 0; }
  Tracks TracksFor(std::span<const Move> moves) const;
  Verdict Judge(const Track& track) const;
  // The cost alone, of eight tracks. It stops adding to one that has passed its `give_up_cost`.
  Wide Costs(const Tracks& tracks, Wide give_up_cost) const;
  // Whether all are so far off that it would do no harm to skip them for a moment.
  bool AreAllDistant() const;
  // The share of the time left that getting clear would take, if the ship went on as it is.
  float Urgency() const;
  // For flying at that speed. They are explained too, if that is wanted.
  void AddArcs(float speed_mps, uint32_t triggers, Arcs& arcs) const;
  void Explain(const Track& track) const;

 private:
  // A lane for each leg of a track.
  struct Legs {
    WideVec3 starts;
    WideVec3 spans;
  };
  // Where a neighbour will be.
  struct Course {
    Legs legs;
    float near_m2;  // Beyond the root of this, centre to centre, it costs nothing.
    uint32_t watched_legs;
  };

  void Watch(const Ship& ship, const Intent& intent, float horizon_s);
  void ShareWith(Neighbour& ally, const Intent& intent) const;
  Course CourseOf(const Neighbour& neighbour) const;
  void KeepTheMostThreatening(const Intent& intent);
  Pass PassOn(const Track& track, size_t leg, const Neighbour& neighbour, float enough_m) const;

  static constexpr size_t kMaxNeighbours = 16;

  const Situation& situation_;

  Vec3 stop_ = Vec3::Zero();  // Where the intent ends at rest, or zero.
  Track::Times times_s_;
  std::array<Neighbour, ShipIndex::kMaxFound> neighbours_;
  std::array<Course, kMaxNeighbours> courses_;
  size_t count_ = 0;
};

// Notes the arcs from `first` on as those of one thing.
void ExplainArcs(const Arcs& arcs, size_t first, const Ship& ship, bool triggered,
                 v1::Explanation& why);

}  // namespace sortie::pilot::thruster
