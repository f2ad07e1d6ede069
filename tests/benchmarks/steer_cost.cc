// For `./dev bench steering`: how long a session takes to parse and apply a ship's state, and a
// steer order in each of its two forms. No pilot flies, so that their time does not drown it.
#include <google/protobuf/arena.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <stdexcept>

#include "server/session/session.h"

namespace sortie {
namespace {

constexpr int kShips = 1000;
constexpr int kTicks = 300;

enum class Orders { kNone, kRows, kChanges };

v1::FlyRequest Parse(const std::string& text) {
  v1::FlyRequest request;
  if (!google::protobuf::TextFormat::ParseFromString(text, &request))
    throw std::invalid_argument(text);
  return request;
}

v1::FlyRequest FirstTick() {
  v1::FlyRequest request = Parse(R"(tick { changes { define_vehicle { name: "drone" text:
      "hull { length_m: 4 width_m: 3 height_m: 1 } thrusters { cruise_speed_mps: 25 "
      "throttle { accel_mps2: 20 } pitch { rate_dps: 90 } yaw { rate_dps: 90 } roll { rate_dps: 90 } }"
  } } })");
  for (int id = 1; id <= kShips; ++id) {
    v1::Spawn& spawn = *request.mutable_tick()->add_changes()->mutable_spawn();
    spawn.set_ship_id(id);
    spawn.set_vehicle("drone");
  }
  return request;
}

void AddState(int id, int number, v1::ShipStates& states) {
  states.add_ship_ids(id);
  for (const double cell : {number / 3.0, 200.0 * id, 0.0}) states.add_positions(cell);
  for (const float cell : {0.0F, 0.0F, 0.0F, 1.0F}) states.add_orientations(cell);
  for (const float cell : {20.0F, 0.0F, 0.0F}) states.add_velocities(cell);
  for (int axis = 0; axis < 3; ++axis) states.add_angular_velocities(0);
}

// With every field, and a velocity that changes.
void AddSteer(Orders form, int id, int number, v1::Tick& tick) {
  const int order_id = number * kShips + id;
  const int aim_at_id = id % kShips + 1;
  const float drift = 0.01F * static_cast<float>(number);
  if (form == Orders::kRows) {
    v1::Steering& rows = *tick.mutable_steering();
    rows.add_ship_ids(id);
    rows.add_order_ids(order_id);
    for (const float cell : {20.0F, drift, 0.0F}) rows.add_velocities(cell);
    for (const float cell : {1.0F, 0.0F, 0.0F}) rows.add_facings(cell);
    rows.add_aim_at_ids(aim_at_id);
    return;
  }
  v1::GiveOrders& give = *tick.add_changes()->mutable_give_orders();
  give.set_ship_id(id);
  v1::Order& order = *give.add_orders();
  order.set_id(order_id);
  order.mutable_steer()->mutable_velocity()->set_x(20);
  order.mutable_steer()->mutable_velocity()->set_y(drift);
  order.mutable_steer()->mutable_facing()->set_x(1);
  order.mutable_steer()->set_aim_at_id(aim_at_id);
}

// The median tick's time for one ship.
double NanosecondsForOneShip(Orders orders) {
  pilot::Workers workers;
  server::Session session({}, workers);
  const auto handle = [&](const v1::FlyRequest& request, bool fly) {
    const absl::Status status = session.Handle(request, fly);
    if (!status.ok()) throw std::runtime_error(status.ToString());
    if (fly && !session.response()->reply().problems().empty())
      throw std::runtime_error(session.response()->reply().problems(0).message());
  };
  handle(Parse("open { protocol_version: 1 }"), false);
  std::vector<char> scratch(size_t{4} << 20U);
  std::vector<double> times;
  for (int number = 1; number <= kTicks; ++number) {
    v1::FlyRequest request = number == 1 ? FirstTick() : v1::FlyRequest();
    v1::Tick& tick = *request.mutable_tick();
    tick.set_number(number);
    tick.set_time_s(number / 60.0);
    for (int id = 1; id <= kShips; ++id) {
      AddState(id, number, *tick.mutable_states());
      if (orders != Orders::kNone) AddSteer(orders, id, number, tick);
    }
    const std::string bytes = request.SerializeAsString();

    const auto start = std::chrono::steady_clock::now();
    google::protobuf::Arena arena(scratch.data(), scratch.size());
    v1::FlyRequest& parsed = *request.New(&arena);
    if (!parsed.ParseFromString(bytes)) throw std::runtime_error("a tick does not parse");
    handle(parsed, /*fly=*/number == kTicks);  // The last one brings out any problems.
    const std::chrono::duration<double, std::nano> time = std::chrono::steady_clock::now() - start;
    times.push_back(time.count() / kShips);
  }
  std::ranges::nth_element(times, times.begin() + kTicks / 2);
  return times[kTicks / 2];
}

}  // namespace
}  // namespace sortie

int main() try {
  using sortie::Orders;
  const double state_ns = NanosecondsForOneShip(Orders::kNone);
  std::cout << R"({"state_row_ns": )" << state_ns << R"(, "steer_row_ns": )"
            << NanosecondsForOneShip(Orders::kRows) - state_ns << R"(, "steer_change_ns": )"
            << NanosecondsForOneShip(Orders::kChanges) - state_ns << "}\n";
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
