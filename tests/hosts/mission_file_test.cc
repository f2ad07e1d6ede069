#include "hosts/arena/mission_file.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <set>

#include "absl/strings/str_replace.h"

namespace sortie::arena {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr char kSound[] = R"({
  "version": 1,
  "wind": {"speed_mps": [2, 4], "towards_deg": 90},
  "airfields": [{"name": "Home", "runways": [{"name": "09", "start": [0, 0], "end": [900, 0]}],
                 "parking": [{"position": [0, 80]}, {"position": [40, 80]}]}],
  "flights": [{"name": "Hawk", "team": 1, "vehicle": "attacker", "count": 2,
               "parked": {"airfield": "Home"}, "orders": [{"order": "take_off"}]}],
  "convoys": [{"name": "Column", "team": 2, "vehicles": ["truck", "gun"],
               "route": [[5000, 0], [6000, 0]]}],
  "events": [{"time_s": 60, "flight": "Hawk", "orders": [{"order": "engage"}]}]
})";

Mission With(const std::string& from, const std::string& to) {
  return ParseMission(absl::StrReplaceAll(kSound, {{from, to}}), "m.json");
}

std::string ErrorWith(const std::string& from, const std::string& to) {
  try {
    With(from, to);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "no error";
}

TEST(MissionFile, ReadsTheExamples) {
  const Mission strike = LoadMission(SORTIE_SOURCE_DIR "/examples/convoy_strike.json");
  ASSERT_EQ(strike.flights.size(), 3);
  EXPECT_THAT(std::get<Mission::Parked>(strike.flights[0].start).places, ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(strike.flights[0].orders.at(2).subjects, strike.flights[1].members);
  EXPECT_EQ(strike.names.at(2), "Hawk 2");
  const Mission range = LoadMission(SORTIE_SOURCE_DIR "/examples/bombing_range.json");
  EXPECT_THAT(range.flights.at(0).orders.at(0).subjects, ElementsAre(range.vehicles.at(0).id));
}

TEST(MissionFile, HasEveryKindOfOrder) {
  const Mission mission = With(R"({"order": "take_off"})", R"(
      {"order": "take_off", "runway": "no such"}, {"order": "go_to", "position": [1, 2, 3]},
      {"order": "patrol", "points": [[1, 2, 3]], "laps": 2}, {"order": "hold"},
      {"order": "follow", "leader": "Column 2", "offset_m": [-50, 0, 100]},
      {"order": "escort", "target": "Column"}, {"order": "guard", "position": [1, 2, 3]},
      {"order": "attack", "target": "Column 1"}, {"order": "engage"}, {"order": "regroup"},
      {"order": "strike", "position": [1, 2], "method": "rockets"}, {"order": "cover_me"},
      {"order": "control_area", "position": [1, 2, 3], "radius_m": 900},
      {"order": "support", "controller": "Column"}, {"order": "attack_my_target"},
      {"order": "steer", "velocity": [90, 0, 0], "aim_at": "Column"},
      {"order": "follow_path", "points": [[1, 2, 3]], "direction": [1, 0, 0], "arrive_at_s": 90},
      {"order": "flee"}, {"order": "dock", "target": "Column", "berth": [0, 0, 9]},
      {"order": "launch", "target": "Column"},
      {"order": "break_formation", "side": "left"}, {"order": "land", "press_on": true})");
  std::set<size_t> kinds;
  for (const Mission::Task& task : mission.flights[0].orders) kinds.insert(task.order.task.index());
  EXPECT_EQ(kinds.size(), std::variant_size_v<Order::Task>);
  EXPECT_TRUE(mission.flights[0].orders.back().order.press_on);
}

TEST(MissionFile, AnOrdersKeysFillItsFields) {
  const Mission mission = With(R"({"order": "take_off"})", R"(
      {"order": "follow", "leader": "Column", "offset_m": [-50, 5, 100], "never_trigger": ["Hawk"]},
      {"order": "hold", "facing": [0, 1, 0], "engage_within_m": 0},
      {"order": "strike", "position": [7, 8], "method": "dive_bombing", "radius_m": 90})");
  const std::vector<Mission::Task>& tasks = mission.flights[0].orders;
  ASSERT_EQ(tasks.size(), 3);
  EXPECT_THAT(tasks[0].subjects, ElementsAre(mission.vehicles[0].id, mission.vehicles[1].id));
  EXPECT_EQ(tasks[0].order.never_trigger_ids, mission.flights[0].members);
  EXPECT_EQ(std::get<Follow>(tasks[0].order.task).offset.value().right_m, 5);
  EXPECT_FALSE(std::get<Hold>(tasks[1].order.task).position);
  EXPECT_EQ(std::get<Hold>(tasks[1].order.task).facing.value().y, 1);
  EXPECT_EQ(tasks[1].order.engage_within_m, 0.0F);
  const auto& strike = std::get<Strike>(tasks[2].order.task);
  EXPECT_EQ(std::get<Vec3>(strike.target).y, 8);
  EXPECT_EQ(strike.method, Strike::Method::kDiveBombing);
  EXPECT_EQ(strike.radius_m, 90.0F);
}

TEST(MissionFile, AStrikeOnAConvoyIsOneOnEachVehicle) {
  const Mission mission = With(R"("take_off")", R"("strike", "target": "Column")");
  ASSERT_EQ(mission.flights[0].orders.size(), 2);
  EXPECT_THAT(mission.flights[0].orders[1].subjects, ElementsAre(mission.vehicles[1].id));
  EXPECT_EQ(mission.vehicles[0].route.Here().position, btVector3(5050, 0, 0));
}

TEST(MissionFile, ALoadOfNoneLeavesTheWeaponOut) {
  const Mission mission = With(R"("count": 2)", R"("bombs": 0, "rockets": 3)");
  ASSERT_EQ(mission.flights[0].vehicle.weapons.size(), 2);
  EXPECT_EQ(mission.flights[0].vehicle.weapons[1].rounds, 3);
}

TEST(MissionFile, AMistakeIsNamedWithItsPlace) {
  const std::vector<std::array<const char*, 3>> cases = {
      {R"("version": 1,)", "", R"(m.json: the key "version" is missing)"},
      {R"("version": 1)", R"("version": 2)", "version: this sortie-arena reads only version 1"},
      {R"("version": 1,)", R"("version": 1)", "m.json: not JSON: parse error at line 3"},
      {R"("count": 2)", R"("count": 2, "count": 1)", R"(has the key "count" twice)"},
      {R"("count")", R"("cuont")", "m.json: flights[0].cuont: unknown key; the keys here are"},
      {R"("count": 2)", R"("count": "2")", "flights[0].count: expected a whole number from 1 to"},
      {R"("count": 2)", R"("count": 1.5)", "but found 1.5"},
      {R"("count": 2)", R"("count": 3)", "flights[0].parked: Home has parking left for only 2"},
      {R"("count": 2)", R"("fuel": 7)", "flights[0].fuel: expected a number from 0 to 1"},
      {R"("count": 2)", R"("start_s": 90)", "events[0].time_s: expected a number from 90 to"},
      {R"("attacker")", R"("zeppelin")", "flights[0].vehicle: expected one of fighter, attacker"},
      {R"("attacker")", R"("scout", "bombs": 2)", "flights[0].bombs: the scout carries none"},
      {R"("parked": {"airfield": "Home"},)", "", R"(flights[0]: a flight needs either "parked")"},
      {R"("airfield": "Home")", R"("airfield": "Away")",
       R"(flights[0].parked.airfield: no airfield is named "Away"; the file has Home)"},
      {R"("airfield": "Home")", R"("airfield": "Home", "parking": ["1", "1"])",
       "flights[0].parked.parking[1]: another aircraft starts there"},
      {"[2, 4]", "[4, 2]", "wind.speed_mps[1]: expected a number from 4 to"},
      {"[900, 0]", "[9, 0]", "m.json: airfields[0]: "},
      {"[900, 0]", "[900, 0, 0]", "airfields[0].runways[0].end: expected a list of 2"},
      {"[6000, 0]", "[5010, 0]", "convoys[0].route: it is shorter than the convoy"},
      {R"("Column")", R"("Hawk 1")", R"(convoys[0].name: the name "Hawk 1" is taken)"},
      {R"("take_off")", R"("dance")", "flights[0].orders[0].order: expected one of go_to,"},
      {R"("take_off")", R"("go_to")", R"(flights[0].orders[0]: the key "position" is missing)"},
      {R"("take_off")", R"("strike")",
       R"(orders[0]: a strike needs either "position" or "target")"},
      {R"("take_off")", R"("strike", "target": "Column", "radius_m": 50)",
       "radius_m: it goes with"},
      {R"("take_off")", R"("control_area", "position": [1, 2, 3])", R"("radius_m" is missing)"},
      {R"("take_off")", R"("cover_me", "radius_m": 0)", "radius_m: expected a number from 1 to"},
      {R"("take_off")", R"("break_formation", "side": "up")", "one of left, right, outwards"},
      {R"("take_off")", R"("land", "airfield": "Away")", R"(no airfield is named "Away")"},
      {R"("take_off")", R"("land", "laps": 1)", "flights[0].orders[0].laps: unknown key"},
      {R"("engage")", R"("attack", "target": "Eagle")",
       R"(events[0].orders[0].target: no flight, convoy or vehicle is named "Eagle")"},
      {R"("flight": "Hawk")", R"("flight": "Column")", "events[0].flight: no flight is named"},
  };
  for (const auto& [from, to, message] : cases)
    EXPECT_THAT(ErrorWith(from, to), HasSubstr(message));
  EXPECT_THROW(ParseMission("[]", "m.json"), std::runtime_error);
  EXPECT_THROW(LoadMission(SORTIE_SOURCE_DIR "/examples"), std::runtime_error);
}

}  // namespace
}  // namespace sortie::arena
