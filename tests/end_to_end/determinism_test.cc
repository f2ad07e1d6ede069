#include <bit>

#include "hosts/arena/city.h"
#include "hosts/arena/streets.h"
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

// The bits of every command in a battle of 24 ships.
std::vector<uint32_t> CommandBits(int threads, uint64_t seed) {
  const hosts::PrivateServer server({"--threads", std::to_string(threads)});
  Scenery city = arena::GenerateCity(5);
  city.Enclose(45);
  const arena::Streets streets(city, ShipSpec().size_m);
  arena::Dice dice(5, 0);
  Flight flight({.scenery = city, .hz = 30, .seed = seed, .address = server.address()});
  for (uint32_t id = 1; id <= 24; ++id) {
    flight.Add(id, {.position = streets.Any(dice), .team = 1 + id % 2});
    flight.pilots().GiveOrder(id, Engage{});
  }
  std::vector<uint32_t> bits;
  flight.match.wiring = [&](Controls& c) {
    for (const float axis : {c.pitch, c.yaw, c.roll, c.throttle, c.strafe_right, c.strafe_up}) {
      bits.push_back(std::bit_cast<uint32_t>(axis));
    }
    bits.push_back(c.fire * 2 + (c.boost ? 1 : 0));
  };
  flight.Fly(20);
  EXPECT_LT(flight.match.crafts().size(), 24) << "the battle should have had kills";
  return bits;
}

// Likewise of so many that they are in the background, and decide in several batches.
std::vector<uint32_t> BackgroundBits(int threads) {
  const hosts::PrivateServer server({"--threads", std::to_string(threads)});
  arena::Dice dice(5, 0);
  Flight flight({.hz = 30, .address = server.address()});
  for (uint32_t id = 1; id <= 600; ++id) {
    const btVector3 place(dice.Between(0, 1200), dice.Between(0, 1200), dice.Between(0, 1200));
    flight.Add(id, {.position = place, .team = 1 + id % 2});
    flight.pilots().GiveOrder(id, Engage{});
  }
  std::vector<uint32_t> bits;
  flight.match.wiring = [&](Controls& c) {
    for (const float axis : {c.yaw, c.throttle}) bits.push_back(std::bit_cast<uint32_t>(axis));
    bits.push_back(c.fire);
  };
  flight.Fly(6);
  EXPECT_GT(flight.figures().hits, 0);
  return bits;
}

TEST(Determinism, PilotsInTheBackgroundHaveTheSameBitsWithOneAndFourThreads) {
  EXPECT_TRUE(BackgroundBits(4) == BackgroundBits(1));
}

TEST(Determinism, CommandsAreBitIdenticalWithOneTwoAndEightThreads) {
  const std::vector<uint32_t> reference = CommandBits(1, 7);
  EXPECT_TRUE(CommandBits(2, 7) == reference);
  EXPECT_TRUE(CommandBits(8, 7) == reference);
  EXPECT_FALSE(CommandBits(2, 8) == reference) << "another seed should fly differently";
}

}  // namespace
}  // namespace sortie::testing
