#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "pilot/core/ship.h"
#include "pilot/space/box_tree.h"

namespace sortie::pilot {

struct Pose {
  Position Of(const Vec3& place) const { return Moved(position, orientation * place); }
  Vec3 PlaceOf(const Position& point) const {
    return orientation.conjugate() * Between(position, point);
  }
  bool operator==(const Pose& other) const {
    return position == other.position && orientation.coeffs() == other.orientation.coeffs();
  }

  Position position = Position::Zero();
  Quat orientation = Quat::Identity();
};

// In the axes that the pose is in. The spin is about its position; rad/s.
struct Rates {
  Vec3 velocity = Vec3::Zero();
  Vec3 spin = Vec3::Zero();
};

// Pieces of the level that move as one: a piece by itself, or all that a ship carries.
struct Body {
  // No motion is foreseen for longer.
  static constexpr float kForeseenS = 8;

  // A piece at rest that has come and gone before is expected back where it was.
  struct Return {
    Pose to;
    float in_s;
  };

  Vec3 VelocityAt(const Position& point) const {
    return rates.velocity + rates.spin.cross(Between(pose.position, point));
  }
  float top_speed_mps() const { return rates.velocity.norm() + rates.spin.norm() * reach_m; }
  // The place that lies now, against the body, as `point` will in that time.
  Position Rewound(const Position& point, float time_s) const;

  // Routes round it are planned as if it had stayed at home.
  Position ToHome(const Position& point) const { return home.Of(pose.PlaceOf(point)); }
  Position FromHome(const Position& point) const { return pose.Of(home.PlaceOf(point)); }
  Quat world_from_home() const { return pose.orientation * home.orientation.conjugate(); }

  Pose pose;
  Rates rates;
  float reach_m = 0;           // Of its pieces, from its position.
  float lasts_s = kForeseenS;  // For how long its motion is taken to go on.
  bool is_door = false;
  std::optional<Return> comes_back;
  Pose home;
  uint32_t life = 0;     // No other body has it. 0 in a free slot.
  uint32_t edition = 0;  // Likewise, and it changes with its pieces.
};

// A level's bodies, indexed by all the places that they are about to pass through.
class Bodies {
 public:
  uint32_t Add(const Pose& home);
  void Remove(uint32_t body);
  void Renew(uint32_t body) { bodies_[body].edition = ++editions_; }
  Body& operator[](uint32_t body) { return bodies_[body]; }
  const Body& operator[](uint32_t body) const { return bodies_[body]; }

  // Call between edits and the questions below.
  void Commit();

  bool empty() const { return indexed_.empty(); }
  // Those that may come that near to the point.
  void VisitNear(const Position& point, float radius_m,
                 absl::FunctionRef<void(uint32_t, const Body&)> visit) const;

 private:
  std::vector<Body> bodies_;
  std::vector<uint32_t> free_;
  uint32_t editions_ = 0;
  std::vector<uint32_t> indexed_;
  std::vector<Bounds> boxes_;
  BoxTree tree_;
};

}  // namespace sortie::pilot
