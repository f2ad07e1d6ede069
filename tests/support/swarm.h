// For tests of how a server is run, which need worlds that are cheap and not well flown.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <chrono>
#include <thread>

#include "sortie/world.h"

namespace sortie::testing {

// Drones that slide without turning, each ordered to a point straight ahead.
class Swarm {
 public:
  static constexpr double kTickS = 1.0 / 60;

  explicit Swarm(const Options& options, int ships = 1, double distance_m = 1e5)
      : world(options), states_(ships) {
    EXPECT_TRUE(world.DefineVehicle("drone", kSheet).ok());
    for (ShipId id = 0; id < states_.size(); ++id) {
      const double y = 30.0 * static_cast<double>(id);
      states_[id].position.y = y;
      world.Spawn({.id = id, .vehicle = "drone"});
      orders_.push_back(world.GiveOrder(id, GoTo{{distance_m, y, 0}}));
    }
  }

  Status Step(std::chrono::milliseconds deadline = std::chrono::seconds(60)) {
    Advance();
    return world.Step(time_s, deadline);
  }
  Status Post() {
    Advance();
    return world.Post(time_s);
  }

  bool IsFlown() const {
    return world.connection().ok() && world.CommandsFor(0).source == Commands::Source::kPilot;
  }
  bool WasTold(Problem::Code code) {
    for (const Problem& problem : world.TakeProblems()) told_.push_back(problem.code);
    return std::ranges::count(told_, code) > 0;
  }
  // Flies on until each ship's order has ended, and says whether each arrived, once.
  bool Arrives() {
    std::vector<OrderId> arrived;
    for (int tick = 0; tick < 3600 && arrived.size() < orders_.size() && Step().ok(); ++tick) {
      for (const Event& event : world.TakeEvents()) {
        if (event.outcome == Outcome::kArrived) arrived.push_back(event.order_id);
      }
    }
    return std::ranges::is_permutation(arrived, orders_);
  }

  World world;
  double time_s = 0;

 private:
  static constexpr const char* kSheet = R"(hull { length_m: 4 width_m: 3 height_m: 1 }
      thrusters { cruise_speed_mps: 25 throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 }
                  strafe_up { accel_mps2: 20 } pitch { rate_dps: 90 } yaw { rate_dps: 90 }
                  roll { rate_dps: 90 } })";

  void Advance() {
    time_s += kTickS;
    for (ShipId id = 0; id < states_.size(); ++id) {
      const Controls stick = world.CommandsFor(id).controls;
      Vec3& p = states_[id].position;
      Vec3& v = states_[id].velocity;
      v = {v.x + 20 * kTickS * stick.throttle, v.y - 20 * kTickS * stick.strafe_right,
           v.z + 20 * kTickS * stick.strafe_up};
      p = {p.x + v.x * kTickS, p.y + v.y * kTickS, p.z + v.z * kTickS};
      world.SetState(id, states_[id]);
    }
  }

  std::vector<State> states_;
  std::vector<OrderId> orders_;
  std::vector<Problem::Code> told_;
};

// Asks again and again, for longer than a busy machine should ever need.
template <class Condition>
bool Eventually(Condition condition,
                std::chrono::microseconds every = std::chrono::milliseconds(10)) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(every);
  }
  return true;
}

// Flat ground below the drones, of 2 × side² triangles and 36 × side² bytes.
inline Status AddGround(World& world, uint32_t side, const std::string& name = "ground") {
  std::vector<float> vertices;
  std::vector<uint32_t> indices;
  for (uint32_t i = 0; i < side * side; ++i) {
    const uint32_t row = i / side;
    vertices.insert(vertices.end(), {static_cast<float>(row), static_cast<float>(i % side), -50});
    if (row + 1 < side && i % side + 1 < side)
      indices.insert(indices.end(), {i, i + 1, i + side, i + 1, i + side, i + side + 1});
  }
  return world.AddMesh(name, vertices, indices);
}

}  // namespace sortie::testing
