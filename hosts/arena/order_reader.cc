#include "hosts/arena/order_reader.h"

#include "hosts/arena/mission_values.h"

namespace sortie::arena {
namespace {

// One order's object.
struct Fields {
  std::optional<float> Length(const std::string& key, double least_m = 1) const {
    const std::optional<double> length_m = place.NumberAt(key, least_m, 1e6);
    return length_m ? std::optional(static_cast<float>(*length_m)) : std::nullopt;
  }
  std::optional<Vec3> Point(const std::string& key) const {
    const auto point = place.Find(key);
    return point ? std::optional(ReadAirPoint(*point)) : std::nullopt;
  }
  Vec3 Position() const { return ReadAirPoint(place.At("position")); }
  std::string AirfieldName() const {
    const auto name = place.Find("airfield");
    return name ? ReadName(*name, nameable.airfields, "airfield").first : "";
  }
  const std::vector<ShipId>& Ships(const JsonPlace& name) const {
    return ReadName(name, nameable.ships, "flight, convoy or vehicle").second;
  }

  const JsonPlace& place;
  const Nameable& nameable;
};

Order ReadPatrol(const Fields& in) {
  Patrol patrol{.radius_m = in.Length("radius_m"),
                .laps = static_cast<uint32_t>(in.place.WholeAt("laps", 0, 1'000'000).value_or(0))};
  for (const JsonPlace& point : in.place.At("points").List(1))
    patrol.points.push_back(ReadAirPoint(point));
  return patrol;
}

Order ReadFollow(const Fields& in) {
  const auto offset = in.place.Find("offset_m");
  if (!offset) return Follow{};
  const std::vector<JsonPlace> parts = offset->List(3, 3);
  const auto part = [&](size_t i) { return static_cast<float>(parts[i].Number(-1e5, 1e5)); };
  return Follow{.offset = Offset{part(0), part(1), part(2)}};
}

Order ReadBreak(const Fields& in) {
  using Side = BreakFormation::Side;
  const auto side = in.place.Find("side");
  if (!side) return BreakFormation{};
  return BreakFormation{side->Choice<Side>(
      {{"left", Side::kLeft}, {"right", Side::kRight}, {"outwards", Side::kOutwards}})};
}

Order ReadStrike(const Fields& in) {
  using Method = Strike::Method;
  Strike strike{.radius_m = in.Length("radius_m"), .height_m = in.Length("height_m")};
  const auto position = in.place.Find("position");
  if (position.has_value() == in.place.Find("target").has_value())
    in.place.Fail(R"(a strike needs either "target" or "position")");
  if (position) {
    strike.target = ReadGroundPoint(*position);
  } else {
    if (strike.radius_m) in.place.At("radius_m").Fail(R"(it goes with "position", not "target")");
    strike.target = ShipId{0};
  }
  if (const auto method = in.place.Find("method")) {
    strike.method = method->Choice<Method>({{"any", Method::kAny},
                                            {"strafe", Method::kStrafe},
                                            {"rockets", Method::kRockets},
                                            {"level_bombing", Method::kLevelBombing},
                                            {"dive_bombing", Method::kDiveBombing}});
  }
  return strike;
}

Order ReadControlArea(const Fields& in) {
  return ControlArea{in.Position(), static_cast<float>(in.place.At("radius_m").Number(1, 1e6))};
}

struct Kind {
  std::string_view name;
  std::vector<std::string_view> keys;
  Order (*read)(const Fields&);
  const char* subject = nullptr;  // The key that names the ship that it is about.
};

const std::vector<Kind>& Kinds() {
  using In = const Fields&;
  static const std::vector<Kind> kinds = {
      {"take_off",
       {"airfield", "runway"},
       [](In in) -> Order {
         return TakeOff{in.AirfieldName(), in.place.TextAt("runway")};
       }},
      {"land",
       {"airfield", "runway", "parking"},
       [](In in) -> Order {
         return Land{in.AirfieldName(), in.place.TextAt("runway"), in.place.TextAt("parking")};
       }},
      {"go_to",
       {"position", "radius_m", "fly_through"},
       [](In in) -> Order {
         return GoTo{in.Position(), in.Length("radius_m"), in.place.FlagAt("fly_through")};
       }},
      {"patrol", {"points", "radius_m", "laps"}, ReadPatrol},
      {"hold", {"position"}, [](In in) -> Order { return Hold{in.Point("position")}; }},
      {"follow", {"offset_m"}, ReadFollow, "leader"},
      {"escort",
       {"radius_m"},
       [](In in) -> Order {
         return Escort{0, in.Length("radius_m")};
       },
       "target"},
      {"guard",
       {"position", "radius_m"},
       [](In in) -> Order {
         return Guard{in.Position(), in.Length("radius_m")};
       }},
      {"attack", {}, [](In) -> Order { return Attack{}; }, "target"},
      {"engage", {}, [](In) -> Order { return Engage{}; }},
      {"strike", {"position", "radius_m", "method", "height_m"}, ReadStrike, "target"},
      {"control_area", {"position", "radius_m"}, ReadControlArea},
      {"support",
       {"position"},
       [](In in) -> Order {
         return Support{0, in.Point("position")};
       },
       "controller"},
      {"regroup", {}, [](In) -> Order { return Regroup{}; }},
      {"attack_my_target", {}, [](In) -> Order { return AttackMyTarget{}; }},
      {"cover_me", {"radius_m"}, [](In in) -> Order { return CoverMe{in.Length("radius_m")}; }},
      {"break_formation", {"side"}, ReadBreak},
  };
  return kinds;
}

Mission::Task ReadTask(const Fields& in) {
  std::vector<std::string_view> names;
  for (const Kind& kind : Kinds()) names.push_back(kind.name);
  const Kind& kind = Kinds()[in.place.At("order").OneOf(names)];
  std::vector<std::string_view> keys = kind.keys;
  if (kind.subject != nullptr) keys.emplace_back(kind.subject);
  for (const char* key :
       {"order", "speed_mps", "engage_within_m", "hold_fire", "press_on", "never_trigger"}) {
    keys.emplace_back(key);
  }
  in.place.Allow(keys);

  Mission::Task task{std::string(kind.name), kind.read(in)};
  Order& order = task.order;
  if (const auto speed_mps = in.place.NumberAt("speed_mps", 1, 1000))
    order.speed_mps = static_cast<float>(*speed_mps);
  order.engage_within_m = in.Length("engage_within_m", 0);
  order.hold_fire = in.place.FlagAt("hold_fire");
  order.press_on = in.place.FlagAt("press_on");
  for (const JsonPlace& name : in.place.ListAt("never_trigger")) {
    for (const ShipId id : in.Ships(name)) order.never_trigger_ids.push_back(id);
    if (order.never_trigger_ids.size() > 8) name.Fail("that makes over 8 ships; name fewer");
  }
  const auto* strike = std::get_if<Strike>(&order.task);
  const bool is_on_a_point = strike != nullptr && std::holds_alternative<Vec3>(strike->target);
  if (kind.subject != nullptr && !is_on_a_point)
    task.subjects = in.Ships(in.place.At(kind.subject));
  return task;
}

}  // namespace

std::vector<Mission::Task> ReadOrders(const JsonPlace& owner, const Nameable& nameable) {
  std::vector<Mission::Task> tasks;
  for (const JsonPlace& place : owner.ListAt("orders")) {
    const Mission::Task task = ReadTask({place, nameable});
    if (task.subjects.empty() || (task.kind != "attack" && task.kind != "strike")) {
      tasks.push_back(task);
      continue;
    }
    for (const ShipId id : task.subjects) tasks.push_back({task.kind, task.order, {id}});
  }
  return tasks;
}

}  // namespace sortie::arena
