#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "pilot/core/berth.h"
#include "sortie/v1/order.pb.h"

namespace sortie::pilot {

// The protocol's orders, checked and in the pilot's frame.
struct Order {
  struct GoTo {
    Position position;
    float radius_m;
    bool fly_through;
  };
  struct Patrol {
    const Position& next_point() const { return points[points_passed % points.size()]; }

    std::vector<Position> points;
    float radius_m;
    uint32_t laps;
    uint32_t points_passed;
    uint32_t skipped_in_a_row = 0;
  };
  struct Follow {
    ShipHandle leader;
    Vec3 offset_body;
  };
  struct Attack {
    ShipHandle target;     // Until the order begins, nothing stands for the leader's.
    bool located = false;  // Whether the pilots have been told where it is.
  };
  struct Escort {
    ShipHandle ward;
    float radius_m;
  };
  struct Guard {
    Position position;
    float radius_m;
  };
  struct CoverLeader {
    float radius_m;
  };
  struct Break {
    v1::BreakFormation::Side side;
    double began_at_s = kNever;
  };
  struct Regroup {};
  struct Engage {};
  struct Hold {
    std::optional<Position> position;
    std::optional<Vec3> facing;
  };

  struct TakeOff {
    std::string airfield;
    std::string runway;
  };
  struct Land {
    std::string airfield;
    std::string runway;
    std::string parking;
  };
  struct Strike {
    bool is_on_a_point() const { return !target && radius_m == 0; }

    ShipHandle target;
    Position position;
    float radius_m;
    v1::Strike::Method method;
    float height_m;
    double clear_since_s = kNever;
  };
  struct ControlArea {
    Position position;
    float radius_m;
    bool had_enemies = false;
  };
  struct Support {
    ShipHandle controller;
    std::optional<Position> position;
    ShipHandle directed;  // To it, by the controller.
    double checked_in_at_s = kNever;
    double busy_at_s = kNever;  // When it last had a target.
    bool stands_by = false;
  };
  struct Steer {
    bool JumpsFrom(const Steer& last) const {
      // Less than this share of the velocity, or about this angle, can wait for the next decision.
      constexpr float kJump = 0.3F;
      const auto jumps = [](const Vec3& from, const Vec3& to) {
        return (to - from).norm() > kJump * from.norm();
      };
      return aim_at != last.aim_at || jumps(last.velocity, velocity) ||
             jumps(last.facing.value_or(Vec3::Zero()), facing.value_or(Vec3::Zero()));
    }

    Vec3 velocity;
    std::optional<Vec3> facing;
    ShipHandle aim_at;
  };

  struct FollowPath {
    size_t next() const { return points_passed % points.size(); }

    std::vector<Position> points;
    std::vector<float> left_m;  // From each to the last.
    float radius_m;
    std::optional<Vec3> direction;   // These two are of the last point.
    std::optional<double> due_at_s;  // By the pilots' clock.
    bool loops;
    uint32_t points_passed;
  };
  struct Flee {
    std::optional<Position> position;
    float radius_m;  // 0 goes by each enemy's weapons.
  };
  struct Dock {
    Berth berth;
  };
  struct Launch {
    ShipHandle host;
    std::optional<Vec3> entry;
  };

  using Task = std::variant<GoTo, Patrol, Follow, Attack, Engage, Hold, Escort, Guard, Regroup,
                            CoverLeader, Break, TakeOff, Land, Strike, ControlArea, Support, Steer,
                            FollowPath, Flee, Dock, Launch>;

  // Whether the task has any place or direction that a frame could carry.
  bool has_places() const;
  // Puts those that it will soon need where the frame now has them.
  void MoveWith(const Motion& frame_motion);

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(task);
  }

  // The ship that the order is about, if any.
  ShipHandle subject() const {
    if (const auto* follow = std::get_if<Follow>(&task)) return follow->leader;
    if (const auto* escort = std::get_if<Escort>(&task)) return escort->ward;
    if (const auto* strike = std::get_if<Strike>(&task)) return strike->target;
    if (const auto* support = std::get_if<Support>(&task)) return support->controller;
    if (const auto* dock = std::get_if<Dock>(&task)) return dock->berth.host;
    if (const auto* launch = std::get_if<Launch>(&task)) return launch->host;
    const auto* attack = std::get_if<Attack>(&task);
    return attack != nullptr ? attack->target : ShipHandle{};
  }

  // Of the area that it defends, or 0.
  float radius_m() const {
    if (const auto* escort = std::get_if<Escort>(&task)) return escort->radius_m;
    if (const auto* cover = std::get_if<CoverLeader>(&task)) return cover->radius_m;
    const auto* guard = std::get_if<Guard>(&task);
    return guard != nullptr ? guard->radius_m : 0;
  }

  uint64_t id = 0;
  Task task;
  float speed_mps = kFar;  // As ordered, whatever the ship can do.
  float engage_within_m = 0;
  NeverTrigger never_trigger{};
  bool hold_fire = false;
  bool press_on = false;
  bool awaits_frame = false;  // Nobody knows yet where that is.
  ShipHandle frame;
  std::shared_ptr<const Task> in_frame;  // The task as it was given, in that one's axes.
};

// A task that the host may replace on every tick. It says whether it differs so much from the last
// that the pilot should not wait for its next decision.
template <class Task>
concept Continuous = requires(const Task& task) {
  task.JumpsFrom(task);
};

// Null unless there is an order, and its task is of this kind.
template <class Task>
const Task* TaskOf(const Order* order) {
  return order != nullptr && !order->awaits_frame ? std::get_if<Task>(&order->task) : nullptr;
}

// What a pilot tells its host, apart from orders and the radio.
struct Report {
  enum class Kind { kNone, kDoorCall, kDocked, kStuck };

  Kind kind = Kind::kNone;
  std::string text;  // A piece's name, or a state's.
  std::optional<ShipId> other_id;
};

struct OrderEvent {
  ShipId ship_id;  // Or a squad's.
  uint64_t order_id = 0;
  v1::Outcome outcome = v1::OUTCOME_UNSPECIFIED;  // Unspecified for progress.
  uint32_t points_passed = 0;
  bool of_squad = false;
  // Set instead when a fight is declined: the filter, and the nearest enemy.
  const char* declined = nullptr;
  ShipId declined_id = 0;
  bool bailed_out = false;  // And when the pilot has left.
  Report report;
};

// One ship's or squad's orders, and the news of them that the host has yet to hear.
class Orders {
 public:
  explicit Orders(ShipId ship_id, bool of_squad = false) : ship_id_(ship_id), of_squad_(of_squad) {}

  Order* current() { return list_.empty() ? nullptr : &list_.front(); }
  const Order* current() const { return list_.empty() ? nullptr : &list_.front(); }
  const std::vector<Order>& all() const { return list_; }
  size_t size() const { return list_.size(); }
  // Changes whenever the current order does, or a patrol moves on.
  uint32_t edition() const { return edition_; }
  // Counts the times that the host has given or cancelled any.
  uint32_t gifts() const { return gifts_; }

  // Counts the adjustments that were jumps.
  uint32_t jumps() const { return jumps_; }

  // Puts a continuous order in the place of one of its kind, if that is all that there is. The old
  // one gets no outcome, and the pilot carries on. Returns whether it did.
  bool Adjust(const Order& order);
  // Replaces the list, or adds to it.
  void Give(std::vector<Order> orders, bool append, std::vector<OrderEvent>& events);
  void Finish(v1::Outcome outcome);
  // Ends the current order, which cannot be flown for now, and returns whether it did. A host that
  // goes on giving continuous orders is told once: the next one stays, until it can be flown.
  bool Abort(v1::Outcome outcome);
  // Orders can be flown again, so the next Abort is news.
  void Resume() { has_aborted_continuous_ = false; }
  bool has_aborted_continuous() const { return has_aborted_continuous_; }
  void set_has_aborted_continuous(bool has) { has_aborted_continuous_ = has; }
  // Moves a patrol on to its next point.
  void PassPoint(bool reached);
  // Likewise a path.
  void PassGate();
  // Ends the orders, current or waiting, that are about ships for which `fate` gives an outcome.
  template <class Fate>
  void EndOrdersAbout(Fate fate) {
    for (size_t i = 0; i < list_.size();) {
      const ShipHandle about = list_[i].frame ? list_[i].frame : list_[i].subject();
      const v1::Outcome outcome = about ? fate(about) : v1::OUTCOME_UNSPECIFIED;
      if (outcome == v1::OUTCOME_UNSPECIFIED) {
        ++i;
      } else {
        End(i, outcome);
      }
    }
  }

  // Brings the next few orders up to date with their frames. Returns whether any order has one.
  bool MoveWithFrames(const Ships& ships);

  bool has_events() const { return !events_.empty(); }
  void MoveEventsTo(std::vector<OrderEvent>& events);

 private:
  void Append(Order order);
  void CancelAll();
  void End(size_t index, v1::Outcome outcome);

  ShipId ship_id_;
  bool of_squad_;
  std::vector<Order> list_;
  std::vector<OrderEvent> events_;
  uint32_t edition_ = 0;
  uint32_t gifts_ = 0;
  uint32_t jumps_ = 0;
  bool has_aborted_continuous_ = false;
};

}  // namespace sortie::pilot
