// Orders whose places move with a ship or a piece.
#include <span>

#include "pilot/core/orders.h"

namespace sortie::pilot {
namespace {

// As many as a racing line looks at.
constexpr size_t kMostOrdersAhead = 9;
constexpr size_t kMostPointsAhead = 400;

void Carry(const Motion& frame, const Position& given, Position& point) {
  point = frame.PointAt(given.cast<float>());
}

void Carry(const Motion& frame, const Vec3& given, Vec3& direction) {
  direction = frame.world_from_body * given;
}

template <class Value>
void Carry(const Motion& frame, const std::optional<Value>& given, std::optional<Value>& value) {
  if (given) Carry(frame, *given, value.emplace());
}

}  // namespace

bool Order::has_places() const {
  const auto has_any = [](const auto& it) {
    return requires { it.position; }
    || requires { it.points; }
    || requires { it.velocity; };
  };
  return !subject() && std::visit(has_any, task);
}

void Order::MoveWith(const Motion& frame_motion) {
  const auto move = [&]<class Kind>(Kind& it) {
    const Kind& given = std::get<Kind>(*in_frame);
    if constexpr (requires { it.position; }) Carry(frame_motion, given.position, it.position);
    if constexpr (requires { it.facing; }) Carry(frame_motion, given.facing, it.facing);
    if constexpr (requires { it.direction; }) Carry(frame_motion, given.direction, it.direction);
    if constexpr (requires { it.velocity; }) Carry(frame_motion, given.velocity, it.velocity);
    if constexpr (requires { it.points; }) {
      for (size_t i = 0; i < std::min(it.points.size(), kMostPointsAhead); ++i) {
        const size_t at = (it.points_passed + i) % it.points.size();
        Carry(frame_motion, given.points[at], it.points[at]);
      }
    }
  };
  std::visit(move, task);
}

bool Orders::MoveWithFrames(const Ships& ships) {
  for (Order& order : std::span(list_).first(std::min(list_.size(), kMostOrdersAhead))) {
    const Ship* frame = Find(ships, order.frame);
    if (frame == nullptr || !frame->has_pose()) continue;
    order.MoveWith(frame->motion);
    order.awaits_frame = false;
  }
  return std::ranges::any_of(list_, [](const Order& order) { return order.in_frame != nullptr; });
}

}  // namespace sortie::pilot
