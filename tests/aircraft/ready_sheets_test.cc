#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// The arena flies `spec`, and the pilot is told only what the file says.
ShipSpec DeclaredBy(const std::string& file, ShipSpec spec) {
  spec.own_sheet = ReadFile(SORTIE_SOURCE_DIR "/sheets/" + file + ".txtpb");
  spec.weapons.resize(4, spec.weapons[0]);  // As many as any of the sheets has.
  return spec;
}

ShipSpec Frigate() {
  ShipSpec frigate = ShipSpec::Planar();
  frigate.size_m = {60, 14, 10};
  frigate.cruise_mps = frigate.boost_mps = 20;
  frigate.ahead_mps2 = 4;
  frigate.astern_mps2 = 2;
  frigate.sideways_mps2 = 1;
  frigate.turn_dps = {0, 0, 15};
  frigate.turn_dps2 = 15;
  frigate.lag_s = 0.3;
  return DeclaredBy("planar_frigate", frigate);
}

TEST(ReadySheets, EachFliesACraftOfItsKindToAPoint) {
  ShipSpec space_fighter = ShipSpec().Scaled(1.7, 0.7);
  space_fighter.cruise_mps = 120;
  space_fighter.boost_mps = 180;
  space_fighter.stick_commands_torque = true;
  for (const ShipSpec& spec :
       {DeclaredBy("hover_ship", {}), DeclaredBy("space_fighter", space_fighter), Frigate(),
        DeclaredBy("quadcopter", arena::Multirotor(0.6)),
        DeclaredBy("attack_helicopter", arena::Helicopter()),
        DeclaredBy("piston_fighter", ShipSpec::Fighter()),
        DeclaredBy("bomber", ShipSpec::Bomber())}) {
    SCOPED_TRACE(spec.own_sheet);
    ASSERT_THAT(spec.own_sheet, ::testing::HasSubstr("hull"));
    Flight flight({.hz = 30});
    Start start = spec.airframe ? Aircraft({0, 0, 1000}, 0, spec.cruise_mps)
                                : Start{.position = {0, 0, 1000}};
    start.declared = spec;
    flight.Add(1, start);
    const btVector3 goal((spec.airframe ? 30 : 10) * spec.cruise_mps, 20 * spec.cruise_mps, 1000);
    EXPECT_EQ(flight.Await(flight.GoTo(1, goal, spec.airframe ? 80 : 10), 70), Outcome::kArrived);
    EXPECT_THAT(flight.problems, ::testing::IsEmpty());
  }
}

TEST(ReadySheets, FrigatesKeepToTheirCruiseSpeedInAFightThoughNothingCapsIt) {
  // The ship has no drag, and none of the lag that its sheet declares.
  for (const std::string declared : {"", "drag_per_s: 0.15 "}) {
    for (uint64_t seed = 1; seed <= 2; ++seed) {
      SCOPED_TRACE(declared + std::to_string(seed));
      Scenario scenario{.hz = 30, .seed = seed};
      scenario.scenery.balls.push_back({{0, 0, 0}, 200});
      Flight flight(scenario);
      ShipSpec frigate = Frigate();
      frigate.caps_speed = false;
      frigate.lag_s = 0;
      frigate.own_sheet.insert(frigate.own_sheet.find("lag_s"), declared);
      for (arena::WeaponSpec& weapon : frigate.weapons) weapon.damage = 0;
      for (const uint32_t id : {1, 2}) {
        const double side = id == 1 ? -1 : 1;
        flight.Add(id, {.position = {side * 700, 0, 0},
                        .heading_deg = 90 + side * 90,
                        .team = id,
                        .declared = frigate});
        flight.pilots().GiveOrder(id, Engage{});
      }
      double fastest_mps = 0;
      flight.before_physics = [&] {
        for (const auto& [id, craft] : flight.match.crafts())
          fastest_mps = std::max<double>(fastest_mps, craft.velocity.length());
      };
      flight.Fly(180);
      EXPECT_GT(fastest_mps, 15);
      EXPECT_LT(fastest_mps, 23);
    }
  }
}

}  // namespace
}  // namespace sortie::testing
