#include "hosts/arena/order_reader.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "hosts/arena/mission_values.h"
#include "sortie/reflection.h"

namespace sortie::arena {
namespace {

constexpr double kLargestNumber = 1e6;
constexpr size_t kMostShipsInAList = 8;

// A file gives a ship's name where the protocol has its id.
std::string KeyOf(const FieldInfo& field) {
  if (field.name == "ship_id") return "target";
  if (field.name == "offset") return "offset_m";
  for (const std::string_view suffix : {"_id", "_ids"}) {
    if (field.name.ends_with(suffix))
      return std::string(field.name.substr(0, field.name.size() - suffix.size()));
  }
  return std::string(field.name);
}

// The server checks the others.
std::pair<double, double> RangeOf(const FieldInfo& field) {
  if (field.name == "radius_m" || field.name == "height_m") return {1, kLargestNumber};
  if (field.name == "engage_within_m") return {0, kLargestNumber};
  if (field.name == "speed_mps") return {1, 1000};
  return {-kLargestNumber, kLargestNumber};
}

Vec3 ReadVector(const JsonPlace& place, double most) {
  const std::vector<JsonPlace> parts = place.List(3, 3);
  return {parts[0].Number(-most, most), parts[1].Number(-most, most), parts[2].Number(-most, most)};
}

// Reads one field of a task's order, by its type.
struct FieldReader {
  template <class Value>
  void Read(const JsonPlace& place, Value& value) const {
    if constexpr (std::is_enum_v<Value>) {
      std::vector<std::string_view> words;
      for (const auto& choice : Reflect<Value>::kValues) words.push_back(choice.first);
      value = Reflect<Value>::kValues[place.OneOf(words)].second;
    } else if constexpr (std::is_integral_v<Value>) {
      constexpr int kMost = static_cast<int>(kLargestNumber);
      value = static_cast<Value>(place.Whole(std::is_signed_v<Value> ? -kMost : 0, kMost));
    } else {
      const auto [least, most] = RangeOf(field);
      value = static_cast<Value>(place.Number(least, most));
    }
  }
  void Read(const JsonPlace& place, bool& flag) const { flag = place.Flag(); }
  void Read(const JsonPlace& place, std::string& text) const {
    text = field.name == "airfield" ? ReadName(place, nameable.airfields, "airfield").first
                                    : place.Text();
  }
  void Read(const JsonPlace& place, Vec3& vector) const {
    if (!field.is_point) {
      vector = ReadVector(place, kLargestNumber);
    } else {
      vector = task.kind == "strike" ? ReadGroundPoint(place) : ReadAirPoint(place);
    }
  }
  void Read(const JsonPlace& place, Offset& offset) const {
    const Vec3 parts = ReadVector(place, 1e5);
    offset = {static_cast<float>(parts.x), static_cast<float>(parts.y),
              static_cast<float>(parts.z)};
  }
  void Read(const JsonPlace& place, ShipId& id) const {
    const std::vector<ShipId>& ships = Ships(place);
    id = ships.front();
    if (task.subjects.empty()) task.subjects = ships;
  }
  void Read(const JsonPlace& place, std::vector<ShipId>& ids) const {
    for (const JsonPlace& name : place.List()) {
      for (const ShipId id : Ships(name)) ids.push_back(id);
      if (ids.size() > kMostShipsInAList)
        name.Fail(absl::StrCat("that makes over ", kMostShipsInAList, " ships; name fewer"));
    }
  }
  void Read(const JsonPlace& place, std::vector<Vec3>& points) const {
    for (const JsonPlace& point : place.List(1)) Read(point, points.emplace_back());
  }
  template <class Value>
  void Read(const JsonPlace& place, std::optional<Value>& value) const {
    Read(place, value.emplace());
  }
  template <size_t Index, class Variant>
  void Read(const JsonPlace& place, Alternative<Index, Variant>& choice) const {
    Read(place, choice.emplace());
  }

  const std::vector<ShipId>& Ships(const JsonPlace& name) const {
    return ReadName(name, nameable.ships, "flight, convoy or vehicle").second;
  }

  const FieldInfo& field;
  const Nameable& nameable;
  Mission::Task& task;
};

template <class... Kinds>
Mission::Task BlankTask(const JsonPlace& name, std::type_identity<std::variant<Kinds...>> /*all*/) {
  const std::vector<Order> blanks = {Kinds{}...};
  const size_t index = name.OneOf({Reflect<Kinds>::kName...});
  return {name.Text(), blanks[index]};
}

// That the object has only its order's keys, and one of each set of choices.
void CheckKeys(const JsonPlace& place, const Mission::Task& task) {
  std::vector<std::string> keys = {"order"};
  std::map<std::string_view, std::vector<std::string>> oneofs;
  ForEachField(task.order, [&](const FieldInfo& field, const auto& /*member*/) {
    // A mission's places are heights over its ground, which no moving frame has.
    if (field.name.starts_with("frame_")) return;
    keys.push_back(KeyOf(field));
    if (!field.oneof.empty()) oneofs[field.oneof].push_back(keys.back());
  });
  place.Allow({keys.begin(), keys.end()});
  for (auto& [name, choices] : oneofs) {
    const auto is_given = [&](const std::string& key) { return place.Find(key).has_value(); };
    if (std::ranges::count_if(choices, is_given) == 1) continue;
    place.Fail(absl::StrCat("a ", task.kind, " needs either \"", absl::StrJoin(choices, "\" or \""),
                            "\""));
  }
  if (task.kind == "strike" && place.Find("target") && place.Find("radius_m"))
    place.At("radius_m").Fail(R"(it goes with "position", not "target")");
}

Mission::Task ReadTask(const JsonPlace& place, const Nameable& nameable) {
  Mission::Task task = BlankTask(place.At("order"), std::type_identity<Order::Task>());
  CheckKeys(place, task);
  ForEachField(task.order, [&](const FieldInfo& field, auto&& member) {
    const std::string key = KeyOf(field);
    if (place.Find(key) || (field.is_required && field.oneof.empty()))
      FieldReader{field, nameable, task}.Read(place.At(key), member);
  });
  return task;
}

}  // namespace

std::vector<Mission::Task> ReadOrders(const JsonPlace& owner, const Nameable& nameable) {
  std::vector<Mission::Task> tasks;
  for (const JsonPlace& place : owner.ListAt("orders")) {
    const Mission::Task task = ReadTask(place, nameable);
    if (task.subjects.empty() || (task.kind != "attack" && task.kind != "strike")) {
      tasks.push_back(task);
      continue;
    }
    for (const ShipId id : task.subjects) tasks.push_back({task.kind, task.order, {id}});
  }
  return tasks;
}

}  // namespace sortie::arena
