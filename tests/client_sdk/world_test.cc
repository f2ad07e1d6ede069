#include "sortie/world.h"

#include <filesystem>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

TEST(Sdk, ItsHeadersIncludeOnlyTheStandardLibrary) {
  int headers = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(SORTIE_SOURCE_DIR "/client_sdk/include/sortie")) {
    std::istringstream lines(ReadFile(file.path()));
    ++headers;
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include")) continue;
      EXPECT_THAT(line, ::testing::MatchesRegex(
                            R"(#include (<[a-z_]+>|<std(bool|def|int)\.h>|"sortie/[a-z_]+\.h"))"));
    }
  }
  EXPECT_GT(headers, 0);
}

TEST(Sdk, ReadsSheetsAsJsonOrText) {
  World world;
  const std::string text = "# A comment\r\nhull { length_m: 1 width_m: 1 height_m: 1 }\r\n";
  EXPECT_EQ(world.DefineVehicle("a", "\xEF\xBB\xBF" + text).message, "");
  EXPECT_EQ(
      world.DefineVehicle("b", R"( {"hull": {"length_m": 1, "widthM": 1, "height_m": 1}})").message,
      "");
  EXPECT_THAT(world.DefineVehicle("c", text + "thrustors {}").message, HasSubstr("line 3"));
  EXPECT_THAT(world.DefineVehicle("d", text + "thrusters {}").message,
              HasSubstr("thrusters.cruise_speed_mps is missing"));
  EXPECT_THAT(world.DefineVehicle("e", R"({"hul": {}})").message, HasSubstr("hul"));
  EXPECT_THAT(world.DefineDoctrine("f", "tactics { mobility: 2 }").message,
              HasSubstr("tactics.mobility is 2; use a value from 0 to 1"));
  EXPECT_THAT(world.DefineDoctrine("g", "preset: 'godlike'").message, HasSubstr("godlike"));
}

TEST(Sdk, RefusesBadGeometryAtOnce) {
  World world;
  const std::vector<float> vertices = {0, 0, 0, 1, 0, 0, 0, 1, 0};
  EXPECT_THAT(world.AddMesh("hut", vertices, std::vector<uint32_t>{0, 1, 3}).message,
              HasSubstr("index 3 in triangle 0 is out of range"));
  EXPECT_THAT(world.AddHeightField("hill", {vertices, 2, 1, 1}).message,
              HasSubstr("9 heights for 2 columns"));
  EXPECT_THAT(world.AddSphere("sun", {}, 1e30).message, HasSubstr("radius"));
  EXPECT_THAT(world.AddBox("\xFF", {}, {1, 1, 1}).message, HasSubstr("UTF-8"));
}

TEST(Sdk, NamesUnknownAndRepeatedIds) {
  Flight flight;
  flight.Add(1);
  flight.pilots().Spawn({.id = 1, .vehicle = "hover"});
  flight.pilots().Spawn({.id = 2, .vehicle = "barge"});
  for (int tick = 0; tick < 5; ++tick) flight.pilots().SetState(3, {});
  EXPECT_EQ(flight.Await(flight.pilots().GiveOrder(4, Engage{}), 0.1), Outcome::kRefused);
  EXPECT_THAT(flight.problems,
              ElementsAre(Field(&Problem::code, Problem::Code::kRepeatedId),
                          Field(&Problem::message, HasSubstr("barge")),
                          Field(&Problem::message, HasSubstr("ship 3: SetState")),
                          Field(&Problem::message, HasSubstr("ship 4: GiveOrder"))));
  EXPECT_EQ(flight.pilots().CommandsFor(1).source, Commands::Source::kPilot);
}

TEST(Sdk, AShipKeepsItsSheetWhenTheNameIsDefinedAgain) {
  Flight flight;
  Craft& ship = flight.Add(1);
  ASSERT_TRUE(flight.pilots()
                  .DefineVehicle("hover", ShipSpec{.cruise_mps = 5, .boost_mps = 5}.Sheet())
                  .ok());
  flight.GoTo(1, {1000, 0, 0});
  flight.Fly(3);
  EXPECT_GT(ship.velocity.length(), 30);
}

}  // namespace
}  // namespace sortie::testing
