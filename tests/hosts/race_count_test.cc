#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "tests/support/servers.h"

namespace sortie::arena {
namespace {

TEST(RaceCount, TheGoalOfAShipThatIsLostTimesOut) {
  const nlohmann::json figures = nlohmann::json::parse(
      testing::RunProgram(
          "sortie-arena",
          "race --vehicle fighter --ships 2 --start-height-m 20 --thrust-scale 0.01 "
          "--seconds 80 --json")
          .out);
  EXPECT_EQ(figures["crashes"], 2);
  EXPECT_EQ(figures["arrived"], 0);
  EXPECT_EQ(figures["timed_out"], 2);
}

}  // namespace
}  // namespace sortie::arena
