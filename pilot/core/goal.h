#pragma once

#include <optional>
#include <variant>

#include "pilot/core/ship.h"

namespace sortie::pilot {

struct Order;

// What a state asks of the ship. How that is flown is up to its family.
struct Goal {
  struct Reach {
    Position point;
    float speed_mps;
    float radius_m;             // How near counts as there.
    bool stops = false;         // If it can.
    bool straight = false;      // The way is known to be clear, so it needs no route.
    ShipHandle aim_at;          // Meanwhile, if it can point one way and go another.
    Vec3 drift = Vec3::Zero();  // Here and below, the velocity of the place itself.
  };
  // Round a point. A radius of 0 leaves it to the craft.
  struct Orbit {
    Position centre;
    float radius_m;
    float speed_mps;
    Vec3 drift = Vec3::Zero();
  };
  // At a point, or round it. With none, it comes to rest.
  struct Hold {
    std::optional<Position> point;
    std::optional<Vec3> facing;
    float speed_mps;
    std::optional<Vec3> drift;
  };
  struct KeepStation {
    enum Frame { kBody, kCourse };

    ShipHandle leader;  // Known to the pilot.
    Vec3 offset;        // Ahead, to the left, and up.
    Frame frame;
    float speed_mps;
  };
  // Over the ground, without end. A craft flies as near to it as it can.
  struct Velocity {
    Vec3 velocity;
    std::optional<Vec3> facing;  // If it can point one way and go another.
    ShipHandle aim_at;           // Its guns come before the facing.
  };
  // Through the gates of the first of these orders, which last only as long as the decision.
  struct Path {
    const Order* first;
    size_t count;
    float speed_mps;
    Vec3 drift = Vec3::Zero();
  };
  // To a place and an attitude in another ship's axes, for a craft that strafes.
  struct Pose {
    ShipHandle host;  // Known to the pilot.
    Vec3 place;
    Quat attitude;
    float speed_mps;  // Against that ship.
    // If set, it keeps to the line from here, which is known to be clear of that ship.
    std::optional<Vec3> from;
  };
  // As hard as it can, on to a level heading.
  struct Turn {
    Vec3 heading;
  };
  struct Fight {
    ShipHandle target;  // Known to the pilot.
    float speed_mps;
  };
  // Attacks the target, or else the point in its duty, pass after pass.
  struct Strike {
    ShipHandle target;
    std::optional<Orbit> search;  // To fly while there is nothing to attack.
    bool may_give_up;
  };

  // These five are flown as the flight strip says, and the family reports the phases that it ends.
  struct Park {};
  struct Taxi {};
  struct TakeOff {
    float speed_mps;
  };
  struct Return {
    float speed_mps;
  };
  struct Land {};

  // Straight down on to a place on the ground, to stay there; for a craft that alights.
  struct SetDown {
    Position pad;
  };

  struct BackOut {};
  // It is unreachable if the ground will come first.
  struct Recover {
    float age_s;
  };
  // Nobody is at the controls.
  struct None {};

  // Meanwhile it spoils an attacker's aim.
  struct Evasion {
    float age_s;
    std::optional<Position> waypoint;  // That it must still pass.
  };

  std::variant<None, Reach, Orbit, Hold, KeepStation, Velocity, Path, Pose, Turn, Fight, Strike,
               Park, Taxi, TakeOff, Return, Land, SetDown, BackOut, Recover>
      what;
  std::optional<Evasion> evasion;
};

enum class Progress { kUnderWay, kUnreachable };

}  // namespace sortie::pilot
