#include "tests/benchmarks/chaos/scripts.h"

#include "hosts/arena/airfield_layout.h"
#include "hosts/arena/city.h"
#include "hosts/arena/game_run.h"
#include "hosts/arena/mission_vehicles.h"

namespace sortie::chaos {
namespace {

using arena::Craft;
using arena::Dice;
using arena::Match;
using arena::ShipSpec;

Airfield AirfieldAt(double y) {
  Airfield airfield{
      .runways = {{.name = "09", .start = {-700, y, 0}, .end = {700, y, 0}, .reverse_name = "27"}},
      .taxiways = {{{{-700, y, 0}, {-700, y + 110, 0}, {700, y + 110, 0}, {700, y, 0}}},
                   {{{0, y + 110, 0}, {0, y, 0}}}}};
  for (int i = 0; i < 5; ++i) airfield.parking.push_back({{-300.0 + 40 * i, y + 160, 0}});
  return airfield;
}

void SpawnAirborne(Match& match, ShipId id, const ShipSpec& spec, Dice& dice) {
  const btVector3 position(dice.Between(-7000, -4000), dice.Between(1000, 5000),
                           400 + 200 * static_cast<double>(id));
  Craft craft{.id = id, .team = 1, .spec = spec, .pose = btTransform({0, 0, 0, 1}, position)};
  craft.Trim(spec.cruise_mps, {0, 0, 0});
  match.Spawn(craft, spec);
}

Director BeginAirMission(Match& match, Audit& audit, Dice& dice) {
  enum : ShipId { kRoundTrip = 1, kLander, kDamaged, kThirsty, kAbandoned };
  const std::vector<Outcome> success = {Outcome::kCompleted, Outcome::kArrived};
  World& pilots = match.pilots();
  match.PlaceAirfield("south", AirfieldAt(0));
  match.PlaceAirfield("north", AirfieldAt(9000));

  ShipSpec fighter = arena::NoseWheelFighter();
  Craft parked{.id = kRoundTrip, .team = 1, .spec = fighter};
  arena::Park(parked, AirfieldAt(0), 0, match.simulation().stage());
  match.Spawn(parked, fighter);
  audit.ExpectOrder(kRoundTrip, pilots.GiveOrder(kRoundTrip, TakeOff{}), success);
  const Patrol route{.points = {{4000, 3000, 500}, {-1000, 5000, 600}}, .laps = 1};
  audit.ExpectOrder(kRoundTrip, pilots.AppendOrder(kRoundTrip, route), success, 2);
  audit.ExpectOrder(kRoundTrip, pilots.AppendOrder(kRoundTrip, Land{}), success);
  for (const char* call :
       {"request_taxi", "ready_for_take_off", "cleared_for_take_off", "airborne"})
    audit.ExpectOnce(kRoundTrip, call);

  SpawnAirborne(match, kLander, fighter, dice);
  audit.ExpectOrder(kLander, pilots.GiveOrder(kLander, Land{}), success);
  SpawnAirborne(match, kDamaged, fighter, dice);
  audit.ExpectOnce(kDamaged, "damaged");
  fighter.endurance_s = 800;
  SpawnAirborne(match, kThirsty, fighter, dice);
  audit.ExpectOnce(kThirsty, "low_fuel");
  ShipSpec wreck = arena::Attacker();
  wreck.airframe->systems.bail_out = true;
  SpawnAirborne(match, kAbandoned, wreck, dice);
  for (const char* call : {"bail_out", "bailing_out"}) audit.ExpectOnce(kAbandoned, call);

  for (const ShipId id : {kDamaged, kThirsty, kAbandoned}) {
    const double height_m = 400 + 200 * static_cast<double>(id);
    const Patrol beat{{{-9000, 6000, height_m}, {-12'000, 0, height_m}}};
    audit.ExpectOrder(id, pilots.GiveOrder(id, beat), {Outcome::kAborted});
  }
  for (const ShipId id : {kRoundTrip, kLander, kDamaged, kThirsty}) {
    for (const char* call : {"runway_vacated", "parked"}) audit.ExpectOnce(id, call);
  }

  struct Hit {
    ShipId id;
    double at_s;
    float health;
  };
  const std::vector<Hit> hits = {{kDamaged, dice.Between(10, 100), 0.35F},
                                 {kAbandoned, dice.Between(10, 200), kWreckHealth}};
  return [&match, hits] {
    for (const Hit& hit : hits) {
      if (match.time_s() < hit.at_s || !match.crafts().contains(hit.id)) continue;
      match.crafts().at(hit.id).health = hit.health;
      match.pilots().SetHealth(hit.id, hit.health);
    }
  };
}

void BeginCityBattle(Match& match, Audit& audit, Dice& dice, const arena::Streets& streets) {
  constexpr uint32_t kTeams = 3;
  constexpr uint32_t kCouriers = 3;
  constexpr int kShipsPerTeam = 4;
  constexpr uint32_t kStops = 6;
  World& pilots = match.pilots();
  std::vector<btVector3> spots(200);
  for (btVector3& spot : spots) spot = streets.Any(dice);
  std::map<uint32_t, std::vector<ShipId>> teams;
  ShipId id = 0;
  for (const btVector3& start : arena::SpreadOut(spots, kTeams * kShipsPerTeam)) {
    const auto team = static_cast<uint32_t>(1 + id++ % kTeams);
    match.Spawn({.id = id, .team = team, .pose = btTransform({0, 0, 0, 1}, start)}, {});
    teams[team].push_back(id);
  }
  for (const uint32_t team : {1, 2}) {
    pilots.SetRelation(team, kCouriers, Relation::kNeutral);
    pilots.SetSquad({.id = team, .member_ids = teams[team]});
    pilots.GiveSquadOrder(team, Engage{});
  }
  for (const ShipId courier : teams[kCouriers]) {
    Patrol round{.laps = 1};
    for (uint32_t i = 0; i < kStops; ++i) round.points.push_back(arena::AsVec3(streets.Any(dice)));
    audit.ExpectOrder(courier, pilots.GiveOrder(courier, round), {Outcome::kCompleted}, kStops);
  }
}

}  // namespace

Script AirMission() {
  arena::Scenery ground;
  ground.AddOpenGround(0);
  return {"air mission", ground, 30, 1500, BeginAirMission};
}

Script CityBattle(uint64_t seed) {
  arena::Scenery city = arena::GenerateCity(seed);
  city.Enclose(arena::kCityCeilingM);
  const auto streets = std::make_shared<const arena::Streets>(city, ShipSpec().size_m);
  return {"city battle", city, 60, 600, [streets](Match& match, Audit& audit, Dice& dice) {
            BeginCityBattle(match, audit, dice, *streets);
            return Director([] {});
          }};
}

}  // namespace sortie::chaos
