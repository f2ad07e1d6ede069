#include "pilot/core/gates.h"
#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct FollowPathTuning {
  // An aircraft lines up on a gate's direction by heading for a point before it, by this share of
  // its distance and at most so many of its turning rooms. Less arrives askew; more is a detour.
  float lining_up_share = 0.6F;
  float lining_up_rooms = 8;
  // It heads for the gate itself from within this many radii of its line. More may miss it.
  float lined_up_radii = 0.3F;
  // It keeps this multiple of its least speed, however early it is. Less leaves no lift to turn.
  float least_speeds = 1.35F;
};
constexpr FollowPathTuning kFollowPath;

// For a craft that flies from point to point, and keeps its time by its speed alone.
Goal::Reach ToGate(const Decision& decision, const Gate& gate) {
  const Situation& situation = decision.situation;
  const Vec3 line = Between(situation.position(), gate.point);
  Goal::Reach goal{
      .point = gate.point, .speed_mps = decision.TravelSpeed(), .radius_m = gate.radius_m};
  if (gate.direction) {
    const float ahead_m = line.dot(*gate.direction);
    const float aside_m = Across(line, *gate.direction).norm();
    const float most_m = kFollowPath.lining_up_rooms * decision.craft.TurningRoom();
    const bool is_before = ahead_m > 0 && ahead_m > aside_m - gate.radius_m;
    if (!is_before || aside_m > kFollowPath.lined_up_radii * gate.radius_m) {
      const float before_m =
          is_before ? std::min(kFollowPath.lining_up_share * ahead_m, most_m) : most_m;
      goal.point = Moved(gate.point, *gate.direction * -before_m);
    }
  }
  if (!gate.due_at_s) return goal;
  const float left_m =
      Distance(situation.position(), goal.point) + Distance(goal.point, gate.point) + gate.left_m;
  const float left_s = std::max(-situation.Since(*gate.due_at_s), situation.think_interval_s());
  const Vec3 wind = situation.scene.air.wind + situation.self.local_wind;
  goal.speed_mps =
      std::max(std::min({(UnitOr(line, Vec3::Zero()) * (left_m / left_s) - wind).norm(),
                         gate.speed_mps, 2 * decision.vehicle().top_speed_mps}),
               kFollowPath.least_speeds * decision.craft.LeastSpeed());
  return goal;
}

class FollowPath final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const auto* task = decision.task<Order::FollowPath>();
    if (task == nullptr) return nullptr;
    const bool is_early = task->due_at_s && *task->due_at_s > decision.situation.now_s();
    return is_early         ? "it was ordered along a path, and sets its speed to be on time"
           : task->due_at_s ? "it was ordered along a path, and is late"
                            : "it was ordered along a path";
  }

  Goal Decide(Decision& decision) const override {
    const std::vector<Order>& orders = decision.memory.orders->all();
    if (!decision.vehicle().hovers) return {ToGate(decision, *Gates(orders).Next())};
    return {Goal::Path{orders.data(), orders.size(), decision.TravelSpeed(),
                       decision.DriftAt(Gates(orders).Next()->point)}};
  }

  std::optional<Objective> Pursues(const Decision& decision) const override {
    const Order::FollowPath& task = *decision.task<Order::FollowPath>();
    const Situation& situation = decision.situation;
    if (task.due_at_s && *task.due_at_s > situation.now_s()) return std::nullopt;
    return Objective{situation.Confined(Between(situation.position(), task.points[task.next()])),
                     decision.TravelSpeed(), task.points_passed};
  }

  void GiveUp(Decision& decision) const override {
    decision.memory.orders->Finish(v1::OUTCOME_UNREACHABLE);
  }
};

}  // namespace

SORTIE_DEFINE_STATE(FollowPath)

}  // namespace sortie::pilot
