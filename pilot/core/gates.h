#pragma once

#include <span>

#include "pilot/core/orders.h"

namespace sortie::pilot {

struct Gate {
  // Whether a ship passes it in moving from one place to the other: forwards across it if it has a
  // direction, and otherwise at its nearest.
  bool IsPassed(const Vec3& from_gate, const Vec3& move) const;

  Position point;
  float radius_m;
  std::optional<Vec3> direction;
  float speed_mps;  // On the way to it.
  std::optional<double> due_at_s;
  float step_m;  // From it to the next of its order, or infinite.
  float left_m;  // From it to the last of its order.
};

// Walks through the gates that are left, in the paths at the front of a list of orders.
class Gates {
 public:
  explicit Gates(std::span<const Order> orders) : orders_(orders) {}

  std::optional<Gate> Next();

 private:
  std::span<const Order> orders_;
  size_t taken_ = 0;  // Of the first.
};

}  // namespace sortie::pilot
