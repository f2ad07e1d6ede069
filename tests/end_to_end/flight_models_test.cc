// The arena's flight models, alone and with the faults that real hosts add.
#include <deque>

#include "hosts/arena/city.h"
#include "hosts/arena/model_draw.h"
#include "hosts/arena/streets.h"
#include "hosts/common/to_the_death.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::IsEmpty;

// Three ships go from goal to goal in a city.
class CityRace {
 public:
  CityRace(const ShipSpec& spec, uint64_t seed, Scenario scenario = {.hz = 30})
      : flight(InCity(scenario)), streets_(scenario.scenery, spec.size_m), dice_(seed, 1) {
    for (ShipId id = 1; id <= 3; ++id) flight.Add(id, {.position = Roomy(), .declared = spec});
  }

  // Returns the number of goals reached.
  int Fly(double seconds) {
    std::map<ShipId, btVector3> goals;
    int arrivals = 0;
    flight.FlyUntil(
        [&] {
          for (const auto& [id, ship] : flight.match.crafts()) {
            if (goals.contains(id) && ship.position().distance(goals[id]) > 8) continue;
            arrivals += goals.contains(id) ? 1 : 0;
            flight.GoTo(id, goals[id] = streets_.Any(dice_));
          }
          return false;
        },
        seconds);
    return arrivals;
  }

  Flight flight;

 private:
  static const Scenario& InCity(Scenario& scenario) {
    scenario.scenery = arena::GenerateCity(3);
    scenario.scenery.Enclose(arena::kCityCeilingM);
    return scenario;
  }

  // Where a ship that cannot stop has time to learn that.
  btVector3 Roomy() {
    for (;;) {
      const btVector3 place = streets_.Any(dice_);
      if (flight.match.simulation().Raycast(place, {1, 0, 0}, 25) >= 25) return place;
    }
  }

  arena::Streets streets_;
  arena::Dice dice_;
};

class EveryModel : public ::testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Models, EveryModel, ::testing::ValuesIn(arena::ModelNames()),
                         [](const auto& row) { return row.param; });

TEST_P(EveryModel, RacesThroughACityFromItsPlainSheet) {
  int wall_hits = 0;
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    const ShipSpec spec = Drawn(GetParam(), seed);
    SCOPED_TRACE(arena::DescribeModel(spec));
    CityRace race(spec, seed);
    EXPECT_GE(race.Fly(40), 4);
    EXPECT_THAT(race.flight.problems, IsEmpty());
    wall_hits += race.flight.figures().wall_hits;
  }
  EXPECT_LE(wall_hits, GetParam() == "never_stops" || GetParam() == "mixed" ? 1 : 0);
}

TEST_P(EveryModel, WinsAFightInSpaceAndInAPlane) {
  for (const ShipSpec& base : {ShipSpec(), ShipSpec::Planar()}) {
    const ShipSpec spec = Drawn(GetParam(), 4, base);
    SCOPED_TRACE(arena::DescribeModel(spec) + (spec.planar ? ", planar" : ""));
    Flight flight({.hz = 30});
    for (const uint32_t id : {1, 2}) {
      flight.Add(id, {.position = {300.0 * id, 40.0 * id, 0}, .team = id, .declared = spec});
      flight.pilots().GiveOrder(id, hosts::ToTheDeath());
    }

    EXPECT_TRUE(flight.FlyUntil([&] { return flight.match.crafts().size() < 2; }, 240));
    EXPECT_EQ(flight.figures().ship_collisions, 0);
    EXPECT_THAT(flight.problems, IsEmpty());
  }
}

struct Quirk {
  const char* name;
  std::function<void(Flight&)> add;
  double hz = 30;
};

void PrintTo(const Quirk& quirk, std::ostream* out) { *out << quirk.name; }

void ForEachShip(Flight& flight, const std::function<void(Craft&, double dt_s)>& change) {
  flight.before_physics = [&flight, change] {
    for (auto& [id, ship] : flight.match.crafts()) change(ship, flight.next_dt_s());
  };
}

template <class Change>
void ForEachNumber(Vec3& vector, Change change) {
  for (double* number : {&vector.x, &vector.y, &vector.z}) *number = change(*number);
}

const Quirk kQuirks[] = {
    {"Noisy",
     [](Flight& flight) {
       flight.misreport = [dice = arena::Dice(1, 2)](ShipId, State& state) mutable {
         ForEachNumber(state.position, [&](double x) { return x + dice.Between(-0.03, 0.03); });
         ForEachNumber(state.velocity, [&](double x) { return x + dice.Between(-0.15, 0.15); });
         ForEachNumber(state.angular_velocity,
                       [&](double x) { return x + dice.Between(-0.02, 0.02); });
       };
     }},
    {"Quantised",
     [](Flight& flight) {
       flight.misreport = [](ShipId, State& state) {
         ForEachNumber(state.position, [](double x) { return std::round(x * 32) / 32; });
         ForEachNumber(state.velocity, [](double x) { return std::round(x * 8) / 8; });
         ForEachNumber(state.angular_velocity, [](double x) { return std::round(x * 50) / 50; });
       };
     }},
    {"Differenced",
     [](Flight& flight) {
       flight.misreport = [last = std::map<ShipId, Vec3>()](ShipId id, State& state) mutable {
         const Vec3& now = state.position;
         const Vec3 before = std::exchange(last.try_emplace(id, now).first->second, now);
         state.velocity = {30 * (now.x - before.x), 30 * (now.y - before.y),
                           30 * (now.z - before.z)};
       };
     }},
    {"Late",
     [](Flight& flight) {
       flight.misreport = [past = std::map<ShipId, std::deque<State>>()](ShipId id,
                                                                         State& state) mutable {
         past[id].push_back(state);
         if (past[id].size() > 4) past[id].pop_front();
         state = past[id].front();
       };
     }},
    {"TenASecond", [](Flight&) {}, 10},
    {"BanksByItself",
     [](Flight& flight) {
       ForEachShip(flight, [](Craft& ship, double dt_s) {
         const btMatrix3x3& body = ship.pose.getBasis();
         const double bank = std::atan2(body[2].y(), body[2].z());
         ship.spin += ship.nose() * (6 * (0.6 * ship.controls.yaw - bank) * dt_s);
       });
     }},
    {"OffCentreMass",
     [](Flight& flight) {
       ForEachShip(flight, [](Craft& ship, double dt_s) {
         ship.spin += ship.pose.getBasis() * (btVector3(0.3, -0.5, 0.6).cross(ship.push) * dt_s);
       });
     }},
    {"EchoesItsCurvedStick", [](Flight& flight) {
       flight.misreport = [&flight](ShipId id, State&) {
         const Craft& ship = flight.craft(id);
         Controls applied = ship.controls;
         for (float* stick : {&applied.throttle, &applied.strafe_right, &applied.strafe_up})
           *stick = ship.spec.model ? ship.spec.model->travel_curve.Of(*stick) : *stick;
         for (float* stick : {&applied.pitch, &applied.yaw, &applied.roll})
           *stick = ship.spec.model ? ship.spec.model->turn_curve.Of(*stick) : *stick;
         flight.pilots().SetApplied(id, applied);
       };
     }}};

class EveryQuirk : public ::testing::TestWithParam<Quirk> {};

INSTANTIATE_TEST_SUITE_P(Hosts, EveryQuirk, ::testing::ValuesIn(kQuirks),
                         [](const auto& row) { return row.param.name; });

TEST_P(EveryQuirk, LeavesTheModelsFlyable) {
  for (const std::string model :
       {"ideal", "damped", "quadratic", "set_point", "curved", "on_rails"}) {
    const ShipSpec spec = Drawn(model, 5);
    SCOPED_TRACE(arena::DescribeModel(spec));
    CityRace race(spec, 5, {.hz = GetParam().hz});
    GetParam().add(race.flight);
    EXPECT_GE(race.Fly(25), 2);
    EXPECT_EQ(race.flight.figures().wall_hits, 0);
    EXPECT_THAT(race.flight.problems, IsEmpty());
  }
}

}  // namespace
}  // namespace sortie::testing
