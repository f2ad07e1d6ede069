#include "hosts/arena/city.h"
#include "hosts/arena/streets.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

struct Kind {
  const char* name;
  double size;   // Against the hover ship; the city grows with it.
  double speed;  // Likewise.
  double thrust;
  double turn;
  ShipSpec model;
};

ShipSpec SpecOf(const Kind& kind) {
  ShipSpec spec = kind.model.Scaled(kind.thrust, kind.turn * kind.turn);
  spec.size_m *= kind.size;
  spec.turn_dps *= kind.turn;
  spec.weapons[0].range_m *= kind.size;
  for (double* speed : {&spec.cruise_mps, &spec.boost_mps, &spec.weapons[0].round_mps})
    *speed *= kind.speed;
  return spec;
}

class AnyVehicle : public ::testing::TestWithParam<Kind> {};

INSTANTIATE_TEST_SUITE_P(
    Kinds, AnyVehicle,
    ::testing::Values(
        Kind{"Quadcopter", 0.1, 0.25, 1.2, 3, {.falls = true}},
        Kind{"Freighter", 12, 1, 0.08, 0.1, {.lag_s = 0.6, .stick_commands_torque = true}},
        Kind{"Interceptor", 2, 6, 5, 1.5, {.stick_commands_torque = true}},
        Kind{"WeakStrafe", 1, 1, 1, 1, {.sideways_mps2 = 4, .vertical_mps2 = 4}},
        Kind{"FlightAssist", 1, 1, 1, 1, {.stick_commands_speed = true}},
        Kind{"Draggy", 1, 1, 1, 1, {.lag_s = 0.2, .drag_per_s = 0.5}}),
    [](const auto& row) { return row.param.name; });

TEST_P(AnyVehicle, FindsAndFightsAnEnemyInACityWithoutTouchingAWall) {
  const Kind& kind = GetParam();
  Scenery city = arena::GenerateCity(9);
  city.Enclose(arena::kCityCeilingM);
  const arena::Streets streets(city, ShipSpec().size_m);
  for (btVector3& vertex : city.vertices) vertex *= kind.size;
  for (arena::Box& box : city.boxes) box = {box.low * kind.size, box.high * kind.size};

  arena::Dice dice(4, 0);
  for (int run = 0; run < 3; ++run) {
    Flight flight({.scenery = city, .hz = 30, .delay_s = 1.0 / 30});
    for (const uint32_t id : {1, 2}) {
      flight.Add(id,
                 {.position = streets.Any(dice) * kind.size, .team = id, .declared = SpecOf(kind)});
      flight.pilots().GiveOrder(id, Engage{});
    }
    EXPECT_TRUE(flight.FlyUntil([&] { return flight.match.crafts().size() < 2; },
                                90 * std::max(1.0, kind.size / kind.speed)))
        << run;
    EXPECT_EQ(flight.figures().wall_hits, 0) << run;
    EXPECT_THAT(flight.problems, ::testing::IsEmpty());
  }
}

}  // namespace
}  // namespace sortie::testing
