#include "hosts/arena/mission_file.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "absl/strings/str_cat.h"
#include "hosts/arena/airfield_layout.h"
#include "hosts/arena/mission_values.h"
#include "hosts/arena/mission_vehicles.h"
#include "hosts/arena/order_reader.h"
#include "sortie/world.h"

namespace sortie::arena {
namespace {

constexpr int kVersion = 1;
constexpr double kLongestS = 86'400;
constexpr int kMostTeams = 1000;

Mission::Level ReadLevel(const JsonPlace& place, const std::string& mission_path) {
  const std::string file = place.At("file").Text();
  Mission::Level level{(std::filesystem::path(mission_path).parent_path() / file).string()};
  if (IsHeightMap(file)) {
    place.Allow({"file", "map_size_m", "map_heights_m"});
  } else {
    place.Allow({"file", "up_axis", "scale"});
  }
  if (const auto up = place.Find("up_axis"))
    level.up = up->Choice<UpAxis>({{"x", UpAxis::kX}, {"y", UpAxis::kY}, {"z", UpAxis::kZ}});
  level.scale = place.NumberAt("scale", 1e-6, 1e6).value_or(level.scale);
  level.map.size_m = place.NumberAt("map_size_m", 100, 1e6).value_or(level.map.size_m);
  if (const auto heights = place.Find("map_heights_m")) {
    const Mission::Spread heights_m = ReadSpread(*heights, -5000, 20'000);
    level.map.black_m = heights_m.low;
    level.map.white_m = heights_m.high;
  }
  return level;
}

Airfield ReadAirfield(const JsonPlace& place) {
  place.Allow({"name", "team", "runways", "taxiways", "parking"});
  Airfield airfield{static_cast<uint32_t>(place.WholeAt("team", 0, kMostTeams).value_or(0))};
  for (const JsonPlace& runway : place.At("runways").List(1)) {
    runway.Allow({"name", "reverse_name", "start", "end", "width_m", "right_hand_circuit"});
    airfield.runways.push_back(
        {runway.At("name").Text(), ReadGroundPoint(runway.At("start")),
         ReadGroundPoint(runway.At("end")),
         static_cast<float>(runway.NumberAt("width_m", 5, 1000).value_or(45)),
         runway.TextAt("reverse_name"), runway.FlagAt("right_hand_circuit")});
  }
  for (const JsonPlace& taxiway : place.ListAt("taxiways")) {
    std::vector<Vec3>& points = airfield.taxiways.emplace_back().points;
    for (const JsonPlace& point : taxiway.List(2)) points.push_back(ReadGroundPoint(point));
  }
  for (const JsonPlace& parking : place.At("parking").List(1)) {
    parking.Allow({"name", "position"});
    const std::string name = parking.TextAt("name");
    airfield.parking.push_back({ReadGroundPoint(parking.At("position")),
                                name.empty() ? absl::StrCat(airfield.parking.size() + 1) : name});
  }
  const Status status = World().PlaceAirfield(place.At("name").Text(), airfield);
  if (!status.ok()) place.Fail(status.message);
  return airfield;
}

ShipSpec ReadAircraft(const JsonPlace& flight) {
  using Kind = WeaponSpec::Kind;
  const JsonPlace vehicle = flight.At("vehicle");
  ShipSpec spec = vehicle.Choice<ShipSpec (*)()>({{"fighter", NoseWheelFighter},
                                                  {"attacker", Attacker},
                                                  {"bomber", LevelBomber},
                                                  {"scout", Scout}})();
  for (const auto& [key, kind] :
       {std::pair{"rounds", Kind::kGun}, {"rockets", Kind::kRockets}, {"bombs", Kind::kBombs}}) {
    const std::optional<int> count = flight.WholeAt(key, 0, 100'000);
    const auto weapon = std::ranges::find(spec.weapons, kind, &WeaponSpec::kind);
    if (weapon == spec.weapons.end()) {
      if (count > 0) flight.At(key).Fail(absl::StrCat("the ", vehicle.Text(), " carries none"));
    } else if (count == 0) {
      spec.weapons.erase(weapon);
    } else if (count) {
      weapon->rounds = count;
    }
  }
  if (const auto sight_m = flight.NumberAt("sight_m", 0, 1e6))
    absl::StrAppend(&spec.extra_sheet, "senses { eyes: true range_m: ", *sight_m, " }\n");
  return spec;
}

Mission::Airborne ReadAirborne(const JsonPlace& place) {
  place.Allow({"position", "heading_deg", "speed_mps", "scatter_m", "height_scatter_m"});
  const auto heading = place.Find("heading_deg");
  return {AsVector(ReadAirPoint(place.At("position"))),
          heading ? ReadSpread(*heading, -360, 360) : Mission::Spread(),
          place.NumberAt("speed_mps", 1, 400), place.NumberAt("scatter_m", 0, 50'000).value_or(0),
          place.NumberAt("height_scatter_m", 0, 5000).value_or(0)};
}

class Reader {
 public:
  Mission Read(const JsonPlace& root, const std::string& path) {
    const JsonPlace version = root.At("version");
    if (version.Whole(1, 1'000'000) != kVersion)
      version.Fail(absl::StrCat("this sortie-arena reads only version ", kVersion));
    root.Allow({"version", "description", "seconds", "level", "wind", "daylight", "airfields",
                "flights", "convoys", "guns", "events"});
    mission_.seconds = root.NumberAt("seconds", 0.1, kLongestS).value_or(mission_.seconds);
    mission_.daylight = root.NumberAt("daylight", 0, 1).value_or(1);
    if (const auto level = root.Find("level")) mission_.level = ReadLevel(*level, path);
    if (const auto wind = root.Find("wind")) {
      wind->Allow({"speed_mps", "towards_deg"});
      mission_.wind_mps = ReadSpread(wind->At("speed_mps"), 0, 100);
      mission_.wind_towards_deg = ReadSpread(wind->At("towards_deg"), -360, 360);
    }
    for (const JsonPlace& place : root.ListAt("airfields")) {
      const Airfield airfield = ReadAirfield(place);
      if (!mission_.airfields.emplace(place.At("name").Text(), airfield).second)
        place.At("name").Fail("another airfield has this name; give each its own");
    }
    const std::vector<JsonPlace> flights = root.At("flights").List(1, 200);
    for (const JsonPlace& place : flights) ReadFlight(place);
    for (const JsonPlace& place : root.ListAt("convoys")) ReadConvoy(place);
    for (const JsonPlace& place : root.ListAt("guns")) ReadGun(place);
    // Orders come last, since they may name anything.
    for (size_t i = 0; i < flights.size(); ++i)
      mission_.flights[i].orders = ReadOrders(flights[i], {mission_.airfields, ships_});
    for (const JsonPlace& place : root.ListAt("events")) ReadEvent(place);
    std::ranges::stable_sort(mission_.events, {}, &Mission::NewOrders::time_s);
    return mission_;
  }

 private:
  // Gives out the ids of a group. Several are told apart as "Name 1", "Name 2" and so on.
  std::vector<ShipId> Enrol(const JsonPlace& group, size_t count) {
    const JsonPlace name = group.At("name");
    const auto claim = [&](const std::string& text, const std::vector<ShipId>& ids) {
      if (!ships_.emplace(text, ids).second)
        name.Fail(absl::StrCat("the name \"", text, "\" is taken; give each its own"));
    };
    std::vector<ShipId> ids;
    for (size_t i = 1; i <= count; ++i) {
      const ShipId id = ids.emplace_back(mission_.names.size() + 1);
      mission_.names[id] = count == 1 ? name.Text() : absl::StrCat(name.Text(), " ", i);
      if (count > 1) claim(mission_.names[id], {id});
    }
    claim(name.Text(), ids);
    return ids;
  }

  Mission::Parked ReadParked(const JsonPlace& place, size_t count) {
    place.Allow({"airfield", "parking"});
    const auto [name, airfield] = ReadName(place.At("airfield"), mission_.airfields, "airfield");
    std::set<size_t>& taken = taken_[name];
    Mission::Parked parked{name};
    if (const auto chosen = place.Find("parking")) {
      std::map<std::string, size_t> places;
      for (size_t i = 0; i < airfield.parking.size(); ++i) places[airfield.parking[i].name] = i;
      for (const JsonPlace& one : chosen->List(count, count)) {
        parked.places.push_back(ReadName(one, places, "parking place of " + name).second);
        if (!taken.insert(parked.places.back()).second) one.Fail("another aircraft starts there");
      }
    }
    for (size_t i = 0; i < airfield.parking.size() && parked.places.size() < count; ++i) {
      if (taken.insert(i).second) parked.places.push_back(i);
    }
    if (parked.places.size() < count) {
      place.Fail(absl::StrCat(name, " has parking left for only ", parked.places.size(), " of ",
                              count, " aircraft; add more"));
    }
    return parked;
  }

  void ReadFlight(const JsonPlace& place) {
    place.Allow({"name", "team", "vehicle", "count", "skill", "formation", "spacing_m", "parked",
                 "airborne", "start_s", "fuel", "rounds", "rockets", "bombs", "sight_m", "orders"});
    Mission::Flight flight{.name = place.At("name").Text(),
                           .team = static_cast<uint32_t>(place.At("team").Whole(0, kMostTeams)),
                           .vehicle = ReadAircraft(place),
                           .members = Enrol(place, place.WholeAt("count", 1, 32).value_or(1)),
                           .start_s = place.NumberAt("start_s", 0, kLongestS).value_or(0),
                           .fuel = place.NumberAt("fuel", 0, 1).value_or(1)};
    if (const auto skill = place.Find("skill")) {
      skill->OneOf({"easy", "medium", "hard", "ace"});
      flight.skill = skill->Text();
    }
    if (const auto formation = place.Find("formation")) {
      flight.formation = formation->Choice<Formation>({{"finger_four", Formation::kFingerFour},
                                                       {"wedge", Formation::kWedge},
                                                       {"line_abreast", Formation::kLineAbreast},
                                                       {"trail", Formation::kTrail},
                                                       {"echelon", Formation::kEchelon}});
    }
    if (const auto spacing_m = place.NumberAt("spacing_m", 1, 10'000))
      flight.spacing_m = static_cast<float>(*spacing_m);
    const auto parked = place.Find("parked");
    if (parked.has_value() == place.Find("airborne").has_value())
      place.Fail(R"(a flight needs either "parked" or "airborne")");
    if (parked) {
      flight.start = ReadParked(*parked, flight.members.size());
    } else {
      flight.start = ReadAirborne(place.At("airborne"));
    }
    flights_[flight.name] = mission_.flights.size();
    mission_.flights.push_back(flight);
  }

  void ReadConvoy(const JsonPlace& place) {
    place.Allow({"name", "team", "vehicles", "route", "speed_mps", "spacing_m", "loop"});
    const auto team = static_cast<uint32_t>(place.At("team").Whole(0, kMostTeams));
    const std::vector<JsonPlace> vehicles = place.At("vehicles").List(1, 200);
    Route route{.speed_mps = place.NumberAt("speed_mps", 0, 50).value_or(8),
                .loops = place.FlagAt("loop")};
    for (const JsonPlace& point : place.At("route").List(1, 1000))
      route.points.push_back(AsVector(ReadGroundPoint(point)));
    const double spacing_m = place.NumberAt("spacing_m", 8, 10'000).value_or(50);
    const double length_m =
        spacing_m * static_cast<double>(vehicles.size() - (route.loops ? 0 : 1));
    if (route.LengthM() < length_m) {
      place.At("route").Fail(
          absl::StrCat("it is shorter than the convoy, which needs ", length_m, " m"));
    }
    const std::vector<ShipId> ids = Enrol(place, vehicles.size());
    for (size_t i = 0; i < ids.size(); ++i) {
      route.driven_m = spacing_m * static_cast<double>(ids.size() - 1 - i);
      route.stops_short_m = spacing_m * static_cast<double>(i);
      const auto make = vehicles[i].Choice<ShipSpec (*)()>(
          {{"truck", Truck}, {"tank", Tank}, {"gun", AntiAircraftGun}, {"target", RangeTarget}});
      mission_.vehicles.push_back({ids[i], team, make(), route});
    }
  }

  void ReadGun(const JsonPlace& place) {
    place.Allow({"name", "team", "position", "aim_error_deg"});
    ShipSpec spec = AntiAircraftGun();
    if (const auto error_deg = place.NumberAt("aim_error_deg", 0, 2))
      spec.surface->aim_error_deg = *error_deg;
    mission_.vehicles.push_back({Enrol(place, 1).front(),
                                 static_cast<uint32_t>(place.At("team").Whole(0, kMostTeams)), spec,
                                 Route{{AsVector(ReadGroundPoint(place.At("position")))}}});
  }

  void ReadEvent(const JsonPlace& place) {
    place.Allow({"time_s", "flight", "orders"});
    const size_t flight = ReadName(place.At("flight"), flights_, "flight").second;
    place.At("orders");
    mission_.events.push_back(
        {place.At("time_s").Number(mission_.flights[flight].start_s, kLongestS), flight,
         ReadOrders(place, {mission_.airfields, ships_})});
  }

  Mission mission_;
  std::map<std::string, std::vector<ShipId>> ships_;
  std::map<std::string, size_t> flights_;
  std::map<std::string, std::set<size_t>> taken_;  // Parking places, by airfield.
};

}  // namespace

Mission ParseMission(const std::string& text, const std::string& path) {
  return Reader().Read(JsonPlace::Parse(text, path), path);
}

Mission LoadMission(const std::string& path) {
  std::error_code ignored;
  std::ifstream file(path, std::ios::binary);
  if (!file || !std::filesystem::is_regular_file(path, ignored))
    throw std::runtime_error(path + ": no such mission file, or it cannot be read");
  std::ostringstream text;
  text << file.rdbuf();
  return ParseMission(text.str(), path);
}

}  // namespace sortie::arena
