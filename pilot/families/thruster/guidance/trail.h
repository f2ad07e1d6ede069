#pragma once

#include <array>
#include <optional>

#include "pilot/families/thruster/guidance/intent.h"
#include "pilot/families/thruster/guidance/situation.h"

namespace sortie::pilot::thruster {

// Where a ship has been. It tells when the pilot is stuck, and the way back out.
class Trail {
 public:
  // Call every tick.
  void Record(const Situation& situation, const Intent& intent);
  void Clear() { size_ = 0; }

  // Whether the ship has stayed near where it was a short while ago, without meaning to. Swinging
  // back and forth counts, whatever its speed.
  bool IsStuck(const Situation& situation) const;
  // Starts the watch for being stuck afresh.
  void Excuse(const Situation& situation) { excused_at_s_ = situation.now_s(); }

  // The newest point that is well away from here.
  std::optional<Position> WayOut(const Situation& situation) const;
  // The next point to fly to on the way back to `goal`, which is on the trail.
  Position NextPointBack(const Situation& situation, const Position& goal) const;

 private:
  static constexpr int kCapacity = 32;

  Position Point(int age) const {
    return Moved(origin_, points_[(newest_ + kCapacity - age) % kCapacity]);
  }

  Position origin_ = Position::Zero();
  std::array<Vec3, kCapacity> points_;
  int newest_ = 0;
  int size_ = 0;
  double recorded_at_s_ = kNever;
  double excused_at_s_ = kNever;
  // Kept apart from the points, which a long stay would otherwise overwrite.
  std::optional<Position> came_from_;
};

}  // namespace sortie::pilot::thruster
