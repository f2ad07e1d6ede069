#include "pilot/engine/world.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>

#include "pilot/space/primitives.h"
#include "proto/doctrine.h"
#include "tests/support/protocol.h"

namespace {
std::atomic<size_t> allocations = 0;
}  // namespace

// Or a sanitizer's own would give out what the ones below then free.
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return operator new(size);
}

[[gnu::noinline]] void* operator new(size_t bytes) {
  ++allocations;
  return std::malloc(bytes);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*bytes*/) noexcept {
  std::free(memory);
}

namespace sortie::pilot {
namespace {

TEST(World, ASteadyTickAllocatesNothing) {
  v1::VehicleType sheet = testing::Request("tick {", testing::kDefineScout, "}")
                              .tick()
                              .changes(0)
                              .define_vehicle()
                              .type();
  ASSERT_FALSE(CompleteVehicle(sheet));
  const auto doctrine = std::make_shared<v1::Doctrine>();
  ASSERT_FALSE(CompleteDoctrine(*doctrine));
  Workers workers;
  World world({}, workers);
  Primitives(world.level()).PlaceBox("floor", {.position = {0, 0, -10}, .scale = {5000, 5000, 1}});
  std::vector<std::pair<ShipHandle, Motion>> ships;
  const auto vehicle = MakeVehicle(sheet);
  for (uint32_t id = 0; id < 40; ++id) {
    const ShipHandle ship = world.Spawn(id, vehicle, 1 + id % 2, doctrine);
    world.SetPiloted(ship, true);
    world.GiveOrders(ship, {{.task = Order::Engage{}, .speed_mps = 30, .engage_within_m = kFar}},
                     false);
    ships.emplace_back(ship, Motion{.position = {90.0 * (id % 2), 8.0 * id, 20}});
  }

  constexpr float kStepS = 1.0F / 60;
  size_t before = 0;
  int shots = 0;
  for (int tick = 0; tick < 900; ++tick) {
    if (tick == 600) before = allocations;
    world.SetTime(static_cast<double>(tick) * kStepS, 0);
    for (const auto& [ship, motion] : ships) world.SetMotion(ship, motion);
    for (const World::Command& command : world.Fly()) {
      Motion& motion = ships[command.ship_id].second;
      motion.velocity += motion.world_from_body * Travel(command.controls.stick) * (15 * kStepS);
      motion.position = Moved(motion.position, motion.velocity * kStepS);
      motion.spin_body = Turn(command.controls.stick) * Radians(90);
      motion.world_from_body = Rotated(motion.world_from_body, motion.spin_body * kStepS);
      shots += static_cast<int>(command.controls.fire);
    }
  }
  EXPECT_EQ(allocations - before, 0);
  EXPECT_GT(shots, 100) << "they should have been fighting";
}

}  // namespace
}  // namespace sortie::pilot
