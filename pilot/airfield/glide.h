// The way down to a runway with no engine: a turn, a straight, a circle that touches the runway's
// line, and a steep final. The final's length and the circle's laps use up what height is spare.
#pragma once

#include <optional>

#include "pilot/airfield/runway.h"
#include "pilot/space/scene.h"

namespace sortie::pilot {

// An aircraft with no power, as it is now.
struct Glider {
  // Of the stall speed. Slower leaves nothing for the flare; faster glides less far.
  static constexpr float kSpeedRatio = 1.45F;

  // `gradient` is that of its glide in still air, with gear and flaps up.
  Glider(const Ship& gliding, const Scene& its_scene, float gradient);

  // Of its final over the ground, with the gear down.
  float FinalSlope(const Vec3& heading) const;
  // From the threshold.
  float AimOn(const Runway& runway) const;

  const Ship& ship;
  const Scene& scene;
  float drag;
  float speed_mps;
  float turn_m;
  float zoom_m;  // The height that its speed is worth.
};

struct GlidePlan {
  Position CentreOn(const Runway& runway) const { return runway.At({-final_m, side * turn_m, 0}); }

  float side = 1;  // Of the circle: 1 is to the right of the runway's line, and turns right.
  float final_m = 0;
  float turn_m = 0;
  bool circles = false;  // It has a lap or more to fly.
  bool ends = false;     // It begins its final when it next comes to the runway's line.
  float surplus_m = 0;   // Of height, after those.
  float cost_m = 0;
};

// The way that best fits its height and clears the level, or nothing if it cannot get there. It
// keeps near to `before`, if that is given.
std::optional<GlidePlan> PlanGlide(const Glider& glider, const Runway& runway,
                                   const GlidePlan* before);

// What is known of a flight that has lost its power.
struct ForcedLanding {
  // The next may land this long after it. Less sends that one round.
  static constexpr float kIntervalS = 90;

  bool is_on = false;
  bool off_field = false;   // Its runway is a stretch of open ground.
  bool is_crowded = false;  // Another with no power lands there just before it.
  bool gave_way = false;    // And it has left the runways to that one.
  bool hopeless = false;    // It has nowhere to come down.
  uint32_t sites = 0;       // How many it has made for.
  std::optional<GlidePlan> plan;
  float slope = 0.1F;  // Of the final.
  float aim_m = 0;
  float sink_mps = 1;
  double planned_at_s = kNever;
  double sought_at_s = kNever;
};

}  // namespace sortie::pilot
