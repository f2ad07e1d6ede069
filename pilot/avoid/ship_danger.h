#pragma once

#include <array>

#include "pilot/avoid/arcs.h"
#include "pilot/avoid/track.h"
#include "pilot/intent.h"
#include "pilot/world/wide.h"

namespace sortie::pilot {

// Other ships and obstacles as a source of danger. Costs are in the chooser's unit: 1 is as bad as
// not moving.
class ShipDanger {
 public:
  struct Verdict {
    float cost = 0;
    uint32_t triggers = 0;      // A bit for each neighbour that calls for a response.
    Vec3 dodge = Vec3::Zero();  // The change of velocity that would clear the costliest one.
  };

  ShipDanger(const Situation& situation, const Intent& intent, float step_s);

  bool any() const { return count_ > 0; }
  Track TrackFor(const Vec3& velocity, const Attitude& attitude) const;
  // Stops adding once the cost passes `give_up_cost`.
  Verdict Judge(const Track& track, float give_up_cost) const;
  // The share of the time left that getting clear would take, if the ship went on as it is.
  float Urgency() const;
  // For flying at that speed. They are explained too, if that is wanted.
  void AddArcs(float speed_mps, uint32_t triggers, Arcs& arcs) const;
  void Explain(const Track& track) const;

 private:
  struct Neighbour {
    const Ship* ship;
    Vec3 position;  // Relative to this ship.
    Vec3 velocity;  // Of its nearest part.
    VelocityChange change;
    float clearance_m;
    float wanted_gap_m;
    float horizon_s;
    Mat3 world_from_body;
    bool can_trigger;
    float threat;
  };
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
  struct Pass {
    float gap_m;
    float in_s;
    Vec3 away;
  };

  void Watch(const Ship& ship, const Intent& intent, float horizon_s);
  void ShareWith(Neighbour& ally, const Intent& intent) const;
  Course CourseOf(const Neighbour& neighbour) const;
  // The closest pass while this ship moves from `start` to `start + span`, as seen from the
  // neighbour's centre; `in_s` is a share of the move. A gap beyond `enough_m` may be understated.
  Pass PassBy(const Neighbour& neighbour, const Vec3& start, const Vec3& span,
              float enough_m) const;
  Pass PassOn(const Track& track, size_t leg, const Neighbour& neighbour, float enough_m) const;

  static constexpr size_t kMaxNeighbours = 16;

  const Situation& situation_;
  Mat3 world_from_body_;
  Vec3 stop_ = Vec3::Zero();  // Where the intent ends at rest, or zero.
  Track::Times times_s_;
  std::array<Neighbour, ShipIndex::kMaxFound> neighbours_;
  std::array<Course, kMaxNeighbours> courses_;
  size_t count_ = 0;
};

// Notes the arcs from `first` on as those of one thing.
void ExplainArcs(const Arcs& arcs, size_t first, const Ship& ship, bool triggered,
                 v1::Explanation& why);

}  // namespace sortie::pilot
