// The names and fields of every kind of order, for a host that reads orders from files or scripts.
#pragma once

#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

#include "sortie/orders.h"

namespace sortie {

struct FieldInfo {
  std::string_view name;   // As in the protocol.
  std::string_view oneof;  // Of the fields that share this, one is set.
  // It has no default. The order ends when a ship that such a field names is removed.
  bool is_required = false;
  bool is_point = false;  // It moves with the origin, which a velocity or a direction does not.
  bool is_frame = false;  // It may be left out, but the order ends when its ship is removed.
};

// One of a variant's types, as a field of its own.
template <size_t Index, class Variant>
struct Alternative {
  auto* get() const { return std::get_if<Index>(&variant); }
  auto& emplace() const { return variant.template emplace<Index>(); }

  Variant& variant;
};

template <size_t Index, class Variant>
Alternative<Index, Variant> AlternativeOf(Variant& variant) {
  return {variant};
}

// For a kind of order: its name, whether it may be replaced on every tick without an outcome, and
// ForEachField, which calls `visit(info, member)`. For Order: the fields that every kind has. For
// an enum in an order: its values.
template <class Type>
struct Reflect;

// BEGIN GENERATED: reflection
template <>
struct Reflect<Order> {
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "speed_mps"}, order.speed_mps);
    visit(FieldInfo{.name = "engage_within_m"}, order.engage_within_m);
    visit(FieldInfo{.name = "never_trigger_ids"}, order.never_trigger_ids);
    visit(FieldInfo{.name = "hold_fire"}, order.hold_fire);
    visit(FieldInfo{.name = "press_on"}, order.press_on);
    visit(FieldInfo{.name = "frame_id", .is_frame = true}, order.frame_id);
    visit(FieldInfo{.name = "frame_piece"}, order.frame_piece);
  }
};

template <>
struct Reflect<GoTo> {
  static constexpr std::string_view kName = "go_to";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .is_required = true, .is_point = true}, order.position);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
    visit(FieldInfo{.name = "fly_through"}, order.fly_through);
  }
};

template <>
struct Reflect<Patrol> {
  static constexpr std::string_view kName = "patrol";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "points", .is_required = true, .is_point = true}, order.points);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
    visit(FieldInfo{.name = "laps"}, order.laps);
    visit(FieldInfo{.name = "points_passed"}, order.points_passed);
  }
};

template <>
struct Reflect<Follow> {
  static constexpr std::string_view kName = "follow";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "leader_id", .is_required = true}, order.leader_id);
    visit(FieldInfo{.name = "offset"}, order.offset);
  }
};

template <>
struct Reflect<Attack> {
  static constexpr std::string_view kName = "attack";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "target_id", .is_required = true}, order.target_id);
  }
};

template <>
struct Reflect<Engage> {
  static constexpr std::string_view kName = "engage";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& /*order*/, auto&& /*visit*/) {}
};

template <>
struct Reflect<Hold> {
  static constexpr std::string_view kName = "hold";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .is_point = true}, order.position);
    visit(FieldInfo{.name = "facing"}, order.facing);
  }
};

template <>
struct Reflect<Escort> {
  static constexpr std::string_view kName = "escort";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "ship_id", .is_required = true}, order.ship_id);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
  }
};

template <>
struct Reflect<Guard> {
  static constexpr std::string_view kName = "guard";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .is_required = true, .is_point = true}, order.position);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
  }
};

template <>
struct Reflect<Regroup> {
  static constexpr std::string_view kName = "regroup";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& /*order*/, auto&& /*visit*/) {}
};

template <>
struct Reflect<AttackMyTarget> {
  static constexpr std::string_view kName = "attack_my_target";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& /*order*/, auto&& /*visit*/) {}
};

template <>
struct Reflect<CoverMe> {
  static constexpr std::string_view kName = "cover_me";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
  }
};

template <>
struct Reflect<BreakFormation> {
  static constexpr std::string_view kName = "break_formation";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "side"}, order.side);
  }
};

template <>
struct Reflect<TakeOff> {
  static constexpr std::string_view kName = "take_off";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "airfield"}, order.airfield);
    visit(FieldInfo{.name = "runway"}, order.runway);
  }
};

template <>
struct Reflect<Land> {
  static constexpr std::string_view kName = "land";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "airfield"}, order.airfield);
    visit(FieldInfo{.name = "runway"}, order.runway);
    visit(FieldInfo{.name = "parking"}, order.parking);
  }
};

template <>
struct Reflect<Strike> {
  static constexpr std::string_view kName = "strike";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .oneof = "target", .is_required = true, .is_point = true},
          AlternativeOf<0>(order.target));
    visit(FieldInfo{.name = "target_id", .oneof = "target", .is_required = true},
          AlternativeOf<1>(order.target));
    visit(FieldInfo{.name = "method"}, order.method);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
    visit(FieldInfo{.name = "height_m"}, order.height_m);
  }
};

template <>
struct Reflect<ControlArea> {
  static constexpr std::string_view kName = "control_area";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .is_required = true, .is_point = true}, order.position);
    visit(FieldInfo{.name = "radius_m", .is_required = true}, order.radius_m);
  }
};

template <>
struct Reflect<Support> {
  static constexpr std::string_view kName = "support";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "controller_id", .is_required = true}, order.controller_id);
    visit(FieldInfo{.name = "position", .is_point = true}, order.position);
  }
};

template <>
struct Reflect<Steer> {
  static constexpr std::string_view kName = "steer";
  static constexpr bool kIsContinuous = true;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "velocity", .is_required = true}, order.velocity);
    visit(FieldInfo{.name = "facing"}, order.facing);
    visit(FieldInfo{.name = "aim_at_id"}, order.aim_at_id);
  }
};

template <>
struct Reflect<FollowPath> {
  static constexpr std::string_view kName = "follow_path";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "points", .is_required = true, .is_point = true}, order.points);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
    visit(FieldInfo{.name = "direction"}, order.direction);
    visit(FieldInfo{.name = "arrive_at_s"}, order.arrive_at_s);
    visit(FieldInfo{.name = "loops"}, order.loops);
    visit(FieldInfo{.name = "points_passed"}, order.points_passed);
  }
};

template <>
struct Reflect<Flee> {
  static constexpr std::string_view kName = "flee";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "position", .is_point = true}, order.position);
    visit(FieldInfo{.name = "radius_m"}, order.radius_m);
  }
};

template <>
struct Reflect<Dock> {
  static constexpr std::string_view kName = "dock";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "ship_id", .is_frame = true}, order.ship_id);
    visit(FieldInfo{.name = "berth"}, order.berth);
    visit(FieldInfo{.name = "entry"}, order.entry);
    visit(FieldInfo{.name = "yaw_deg"}, order.yaw_deg);
    visit(FieldInfo{.name = "pitch_deg"}, order.pitch_deg);
    visit(FieldInfo{.name = "roll_deg"}, order.roll_deg);
    visit(FieldInfo{.name = "piece"}, order.piece);
  }
};

template <>
struct Reflect<LaunchFrom> {
  static constexpr std::string_view kName = "launch";
  static constexpr bool kIsContinuous = false;
  static void ForEachField(auto& order, auto&& visit) {
    visit(FieldInfo{.name = "ship_id", .is_frame = true}, order.ship_id);
    visit(FieldInfo{.name = "entry"}, order.entry);
    visit(FieldInfo{.name = "piece"}, order.piece);
  }
};

template <>
struct Reflect<BreakFormation::Side> {
  static constexpr std::pair<std::string_view, BreakFormation::Side> kValues[] = {
      {"left", BreakFormation::Side::kLeft},
      {"right", BreakFormation::Side::kRight},
      {"outwards", BreakFormation::Side::kOutwards},
  };
};

template <>
struct Reflect<Strike::Method> {
  static constexpr std::pair<std::string_view, Strike::Method> kValues[] = {
      {"any", Strike::Method::kAny},
      {"strafe", Strike::Method::kStrafe},
      {"rockets", Strike::Method::kRockets},
      {"level_bombing", Strike::Method::kLevelBombing},
      {"dive_bombing", Strike::Method::kDiveBombing},
  };
};
// END GENERATED

// Calls `visit(info, member)` for the fields of the order's kind, and then for the order's own.
void ForEachField(auto& order, auto&& visit) {
  std::visit(
      [&](auto& task) { Reflect<std::remove_cvref_t<decltype(task)>>::ForEachField(task, visit); },
      order.task);
  Reflect<Order>::ForEachField(order, visit);
}

// Calls `visit(info, value)` for each value of one type that is set in a member.
template <class Value>
void ForEachValueIn(const FieldInfo& info, auto& member, auto& visit) {
  if constexpr (std::is_same_v<std::remove_cvref_t<decltype(member)>, Value>) {
    visit(info, member);
  } else if constexpr (requires { member.has_value(); }) {
    if (member) ForEachValueIn<Value>(info, *member, visit);
  } else if constexpr (requires { member.get(); }) {
    if (member.get()) ForEachValueIn<Value>(info, *member.get(), visit);
  } else if constexpr (requires { member.begin(); }) {
    for (auto& item : member) ForEachValueIn<Value>(info, item, visit);
  }
}

// The same for a whole order. `Value` is Vec3, ShipId or std::string, for instance.
template <class Value>
void ForEachValue(auto& order, auto&& visit) {
  ForEachField(order, [&](const FieldInfo& info, auto&& member) {
    ForEachValueIn<Value>(info, member, visit);
  });
}

// Leaves out the ships that the order can do without, and for which `is_gone(id)` holds.
void ForgetShips(Order& order, auto is_gone) {
  ForEachField(order, [&]<class Member>(const FieldInfo& /*info*/, Member&& member) {
    if constexpr (std::is_same_v<Member, std::vector<ShipId>&>) {
      std::erase_if(member, is_gone);
    } else if constexpr (std::is_same_v<Member, std::optional<ShipId>&>) {
      if (member && is_gone(*member)) member.reset();
    }
  });
}

inline bool IsContinuous(const Order& order) {
  return std::visit([]<class Task>(const Task&) { return Reflect<Task>::kIsContinuous; },
                    order.task);
}

}  // namespace sortie
