#pragma once

#include "pilot/airfield/runway.h"
#include "pilot/core/air.h"
#include "pilot/core/ship.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::pilot {

// Who is to land, and in what air.
struct Lander {
  // True airspeed.
  float StallOver(const Runway& runway) const {
    return vehicle.least_speed_mps / std::sqrt(air.Density(runway.start.z()));
  }

  const Vehicle& vehicle;
  const v1::Airmanship& airmanship;
  const Air& air;
};

// The pattern that one type of aircraft flies to land. Its places are those of Runway::Local.
struct Circuit {
  // It goes no lower without the runway. Less leaves no room to go round.
  static constexpr float kDecisionHeightM = 40;

  // What is chosen to suit the country and the day. The rest follows from it.
  struct Layout {
    float side = -1;  // 1 is to the right of the runway.
    // It has no downwind leg: it spirals down on the holding circle, which touches the final.
    bool straight_in = false;
    float steeper = 0;  // Than the glide that suits the aircraft.
    float higher_m = 0;
    float longer_s = 0;  // On the final, to settle.
    float wind_mps = 0;
    // The holding circle's centre, from the entry and in its radii, and its least height over that.
    float hold_along = 0;
    float hold_aside = 1;
    float hold_above_m = 0;
    float extension_m = 0;  // By which the downwind leg may be drawn out.
  };

  Circuit() = default;
  Circuit(const Runway& runway, const Lander& lander, const Layout& chosen);

  // On the glide, with so far to go to the aiming point.
  float HeightAt(float to_go_m) const { return std::min(height_m, slope * to_go_m); }
  // The track to the aiming point: from the downwind leg, if it turns as soon as it may, and from
  // the base leg or the final, at that angle to the runway.
  float DownwindToGo(float along_m) const;
  float BaseToGo(const Vec3& local, float heading_off) const;
  // The time that those take.
  float SecondsFromDownwind(float along_m) const;
  float SecondsFromBase(const Vec3& local, float heading_off) const;
  float SecondsFromEntry() const;
  // How far over the entry it may join, and still come down in time.
  float spare_height_m() const;

  Layout layout;
  float speed_mps = 0;

  float approach_mps = 0;  // As planned, before it knows its flaps.
  float headwind_mps = 0;
  float height_m = 0;
  float turn_m = 0;      // The radius of its turns.
  float downwind_m = 0;  // To the right of the runway, or if negative to the left.
  float final_m = 0;
  float aim_m = 0;  // Past the threshold.
  float slope = 0;
  bool is_clear = false;  // Of the level, and so fit to fly.
  Vec3 entry = Vec3::Zero();
  Vec3 hold = Vec3::Zero();  // The holding circle's centre, at its least height.
  float hold_m = 0;          // Its radius.
};

}  // namespace sortie::pilot
