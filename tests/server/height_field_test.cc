#include "tests/server/stage.h"

namespace sortie::testing {
namespace {

using pilot::Position;

// Three rows 10 apart, of two samples 4 apart. Only the second sample of the first row is raised.
TEST(HeightField, EachEnginesArrayLiesAsItDoesThere) {
  struct Case {
    const char* layout;
    Position peak;  // In the default axes: forward, left and up.
    Position middle_of_its_cell;
  };
  for (const Case& engine : std::vector<Case>{{"LAYOUT_UNSPECIFIED", {0, -4, 6}, {5, -2, 0}},
                                              {"LAYOUT_UNITY", {0, -4, 6}, {5, -2, 0}},
                                              {"LAYOUT_UNREAL", {4, 0, 6}, {2, -5, 0}},
                                              {"LAYOUT_GODOT", {10, -2, 6}, {5, 0, 3}}}) {
    Stage stage;
    stage.Send(Request("shape_chunk { name: 'hill' height_field { layout: ", engine.layout,
                       " columns: 2 row_spacing: 10 column_spacing: 4 height_scale: 12 "
                       "heights: [0, 0.5, 0, 0, 0, 0] } }"));
    stage.Change("place_piece { name: 'hill' instance { shape: 'hill' } }");
    EXPECT_EQ(stage.Tick().problems_size(), 0);
    const pilot::Level& level = stage.session.world().level();
    const Position near_peak = 0.999 * engine.peak + 0.001 * engine.middle_of_its_cell;
    for (const Position& point : {near_peak, engine.middle_of_its_cell})
      EXPECT_NEAR(level.GroundHeight(point), point.z(), 0.02) << engine.layout;
  }
}

}  // namespace
}  // namespace sortie::testing
