#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// The arena flies `spec`, and the pilot is told only what the file says.
ShipSpec DeclaredBy(const std::string& file, ShipSpec spec) {
  spec.own_sheet = ReadFile(SORTIE_SOURCE_DIR "/sheets/" + file + ".txtpb");
  return spec;
}

TEST(ReadySheets, EachFliesACraftOfItsKindToAPoint) {
  ShipSpec frigate = ShipSpec::Planar().Scaled(0.2, 0.12);
  frigate.cruise_mps = frigate.boost_mps = 20;
  frigate.turn_dps = {0, 0, 15};
  ShipSpec space_fighter = ShipSpec().Scaled(1.7, 0.7);
  space_fighter.cruise_mps = 120;
  space_fighter.boost_mps = 180;
  space_fighter.stick_commands_torque = true;
  for (const ShipSpec& spec :
       {DeclaredBy("hover_ship", {}), DeclaredBy("space_fighter", space_fighter),
        DeclaredBy("planar_frigate", frigate), DeclaredBy("piston_fighter", ShipSpec::Fighter()),
        DeclaredBy("bomber", ShipSpec::Bomber())}) {
    SCOPED_TRACE(spec.own_sheet);
    ASSERT_THAT(spec.own_sheet, ::testing::HasSubstr("hull"));
    Flight flight({.hz = 30});
    Start start = spec.airframe ? Aircraft({0, 0, 1000}, 0, spec.cruise_mps)
                                : Start{.position = {0, 0, 1000}};
    start.declared = spec;
    flight.Add(1, start);
    const btVector3 goal(10 * spec.cruise_mps, 20 * spec.cruise_mps, 1000);
    EXPECT_EQ(flight.Await(flight.GoTo(1, goal, spec.airframe ? 80 : 10), 70), Outcome::kArrived);
    EXPECT_THAT(flight.problems, ::testing::IsEmpty());
  }
}

}  // namespace
}  // namespace sortie::testing
