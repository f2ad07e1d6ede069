#include "pilot/tactics/arrival.h"

#include "pilot/core/gates.h"

namespace sortie::pilot {
namespace {

constexpr int kMostGatesInATick = 64;

}  // namespace

void NoteArrival(const Situation& situation, Position last_position, TacticalMemory& memory) {
  if (memory.strip.stands_or_rolls()) return;
  const Order* order = memory.orders->current();
  if (order == nullptr) return;
  // The places of an order in a frame have moved too.
  const Ship* frame = Find(situation.scene.ships, order->frame);
  if (frame != nullptr && last_position != situation.self.motion.position)
    last_position =
        Moved(last_position, frame->motion.VelocityAt(last_position) * situation.clock.dt_s);
  const auto passed = [&](const Position& point, float radius_m) {
    const Vec3 start = situation.Confined(Between(point, last_position));
    const Vec3 span = Between(last_position, situation.self.motion.position);
    return (start + span * NearestShare(start, span)).norm() <= radius_m;
  };
  if (const auto* go_to = TaskOf<Order::GoTo>(memory.orders->current())) {
    if (!passed(go_to->position, go_to->radius_m)) return;
    const bool stays = memory.orders->size() == 1 && !go_to->fly_through;
    memory.station.reset();
    if (stays) memory.Stay(go_to->position, frame);
    memory.orders->Finish(v1::OUTCOME_ARRIVED);
  } else if (const auto* patrol = TaskOf<Order::Patrol>(memory.orders->current())) {
    if (!passed(patrol->next_point(), patrol->radius_m)) return;
    // An endless patrol whose points all lie here would otherwise report a lap every few ticks.
    const bool nowhere_to_go =
        patrol->laps == 0 && std::ranges::all_of(patrol->points, [&](const Position& point) {
          return passed(point, patrol->radius_m);
        });
    if (!nowhere_to_go) memory.orders->PassPoint(/*reached=*/true);
  }
  // One step may pass several points of a curve.
  const Vec3 move = situation.Confined(Between(last_position, situation.self.motion.position));
  for (int count = 0; count < kMostGatesInATick; ++count) {
    std::optional<Gate> gate = Gates(memory.orders->all()).Next();
    if (gate && gate->direction && situation.Confined(*gate->direction).isZero())
      gate->direction.reset();
    if (!gate || !gate->IsPassed(situation.Confined(Between(gate->point, last_position)), move))
      return;
    memory.station.reset();
    memory.orders->PassGate();
  }
}

}  // namespace sortie::pilot
