// A host that speaks the protocol to a session, and can move its world to a new one.
#pragma once

#include <map>

#include "pilot/engine/world.h"
#include "server/session/memory_bytes.h"
#include "server/session/session.h"
#include "tests/support/protocol.h"

namespace sortie::testing {

// As the game moves it: each stick is an acceleration.
inline constexpr const char* kDefineDrone = R"(changes { define_vehicle { name: "drone" type {
    hull { length_m: 6 width_m: 4 height_m: 2 }
    thrusters { cruise_speed_mps: 30 lag_s: 0
        throttle { commands: COMMAND_ACCELERATION accel_mps2: 20 }
        strafe_right { commands: COMMAND_ACCELERATION accel_mps2: 20 }
        strafe_up { commands: COMMAND_ACCELERATION accel_mps2: 20 }
        pitch { commands: COMMAND_ACCELERATION rate_dps: 90 accel_dps2: 180 }
        yaw { commands: COMMAND_ACCELERATION rate_dps: 90 accel_dps2: 180 }
        roll { commands: COMMAND_ACCELERATION rate_dps: 90 accel_dps2: 180 } }
    senses { range_m: 500 }
    weapons { gun { muzzle_speed_mps: 300 range_m: 250 } } } } } )";

inline constexpr const char* kDefineFighter = R"(changes { define_vehicle { name: "fighter" type {
    hull { length_m: 10 width_m: 11 height_m: 3 }
    fixed_wing { stall_speed_mps: 50 max_g: 7 max_speed_mps: 220 wheels {} }
    systems { retractable_gear: true flaps: true wheel_brakes: true bail_out: true }
    weapons { gun { muzzle_speed_mps: 850 range_m: 700 } } weapons { bombs {} } } } } )";

// A runway along X, with a taxiway beside it, and places at y = 150 and x + 0, 40 and 80.
inline std::string PlaceField(const std::string& name, double x) {
  const auto at = [&](double along, double aside) {
    return absl::StrCat("{ x: ", x + along, " y: ", aside, " } ");
  };
  return absl::StrCat("changes { place_airfield { name: '", name, "' runways { name: '09' start ",
                      at(-650, 0), "end ", at(650, 0), "} taxiways { points ", at(-650, 0),
                      "points ", at(-650, 100), "points ", at(650, 100), "points ", at(650, 0),
                      "} parking { position ", at(0, 150), "} parking { position ", at(40, 150),
                      "} parking { position ", at(80, 150), "} } } ");
}

class MovingGame {
 public:
  static constexpr float kStepS = 0.05F;

  struct Body {
    pilot::Motion motion;
    bool on_ground = false;
    // Of each stick of a drone. With none, it keeps its velocity.
    pilot::PerAxis strength = pilot::PerAxis::Zero();
  };
  struct Move {
    bool with_memories = true;
    bool as_a_new_game = false;  // With another clock, and new ids for the orders.
  };

  explicit MovingGame(const std::string& changes) {
    Open();
    Set(changes);
  }

  // Changes that a restore sends again.
  void Set(const std::string& changes) {
    const v1::Tick tick = Request("tick { ", changes, " }").tick();
    settings_.MergeFrom(tick);
    next.MergeFrom(tick);
  }
  Body& Spawn(uint64_t id, const std::string& vehicle, const pilot::Position& position,
              const std::string& more = "team: 1") {
    Set(absl::StrCat("changes { spawn { ship_id: ", id, " vehicle: '", vehicle, "' ", more,
                     " } }"));
    Body& body = bodies[id] = {{position}};
    if (vehicle == "drone") body.strength << 20, 20, 20, pilot::kPi, pilot::kPi, pilot::kPi;
    if (vehicle == "fighter" && position.z() > 2) body.motion.velocity.x() = 100;
    body.on_ground = vehicle == "fighter" && position.z() <= 2;
    return body;
  }
  // `whom` is "ship_id: 1" or "squad_id: 1". It goes after any others.
  void Order(const std::string& whom, const std::string& order) {
    orders_.push_back(Request("tick { changes { give_orders { append: true ", whom,
                              " orders { id: ", ++last_order_id_, " ", order, " } } } }")
                          .tick()
                          .changes(0));
    *next.add_changes() = orders_.back();
  }
  void Load(uint64_t id, const std::string& bytes) {
    v1::Memory& memory = *next.add_changes()->mutable_load_memory();
    memory.set_ship_id(id);
    memory.set_data(bytes);
  }

  const v1::Reply& Step(bool fly = true) {
    v1::FlyRequest request;
    v1::Tick& tick = *request.mutable_tick() = std::exchange(next, {});
    tick.set_number(++number_);
    tick.set_time_s(time_s_ += kStepS);
    for (const auto& [id, body] : bodies) WriteState(id, body, tick);
    EXPECT_EQ(session_->Handle(request, fly), absl::OkStatus());
    reply_ = session_->response() != nullptr ? session_->response()->reply() : v1::Reply();
    Hear();
    Advance();
    return reply_;
  }
  void Fly(double seconds) {
    for (auto steps = std::lround(seconds / kStepS); steps > 0; --steps) Step();
  }

  void MoveWorld(const Move& move) {
    Open();
    next = settings_;
    if (move.as_a_new_game) time_s_ = -1000;
    for (v1::Change& change : orders_) {
      if (move.as_a_new_game)
        change.mutable_give_orders()->mutable_orders(0)->set_id(++last_order_id_);
      *next.add_changes() = change;
    }
    for (const auto& [id, bytes] : memories) {
      if (move.with_memories) Load(id, bytes);
    }
    v1::FlyRequest ahead;
    ahead.mutable_changes()->mutable_changes()->Swap(next.mutable_changes());
    EXPECT_EQ(session_->Handle(ahead, true), absl::OkStatus());
  }

  // After one more step.
  saved::Pilot AskFor(uint64_t id) {
    next.add_memory_ids(id);
    memories.erase(id);
    Step();
    saved::Pilot contents;
    server::UnpackMemory(memories.at(id), contents);
    return contents;
  }
  v1::Explanation Why(uint64_t id) const { return whys_.at(id); }
  const pilot::World& world() const { return session_->world(); }

  std::map<uint64_t, Body> bodies;
  std::map<uint64_t, std::string> memories;  // The newest of each ship.
  // Every event and problem, such as "1 CALL_LOW_FUEL".
  std::vector<std::string> heard;
  std::map<std::string, std::vector<std::string>> problems;  // By field.
  v1::Tick next;
  bool explains = true;

 private:
  void Open() {
    session_ = std::make_unique<server::Session>(server::Limits{}, workers_);
    EXPECT_TRUE(
        session_->Handle(Request("open { protocol_version: 1 keep_memories: true }"), true).ok());
  }

  void WriteState(uint64_t id, const Body& body, v1::Tick& tick) const {
    const pilot::Motion& motion = body.motion;
    const pilot::Vec3 spin = motion.world_from_body * motion.spin_body;
    v1::ShipStates& states = *tick.mutable_states();
    states.add_ship_ids(id);
    for (int axis = 0; axis < 3; ++axis) {
      states.add_positions(motion.position[axis]);
      states.add_velocities(motion.velocity[axis]);
      states.add_angular_velocities(spin[axis]);
    }
    for (const float part : motion.world_from_body.coeffs()) states.add_orientations(part);
    states.add_on_ground(body.on_ground);
    if (explains) tick.add_explain_ids(id);
  }

  void Hear() {
    for (const v1::Memory& memory : reply_.memories()) memories[memory.ship_id()] = memory.data();
    for (const v1::Explanation& why : reply_.explanations()) whys_[why.ship_id()] = why;
    for (const v1::Problem& problem : reply_.problems()) {
      heard.push_back(absl::StrCat(problem.ship_id(), " ", v1::Problem::Code_Name(problem.code())));
      problems[problem.field()].push_back(problem.message());
    }
    for (const v1::Event& event : reply_.events()) {
      const std::string what =
          event.has_radio()           ? v1::Radio::Call_Name(event.radio().call())
          : event.has_order_outcome() ? v1::Outcome_Name(event.order_outcome().outcome())
          : event.has_order_progress()
              ? absl::StrCat("passed ", event.order_progress().points_passed())
              : std::string(v1::Event::descriptor()->FindFieldByNumber(event.kind_case())->name());
      heard.push_back(absl::StrCat(event.ship_id(), " ", what));
      std::erase_if(orders_, [&](const v1::Change& change) {
        return change.give_orders().orders(0).id() == event.order_outcome().order_id();
      });
    }
  }

  void Advance() {
    const v1::Controls& c = reply_.commands();
    std::map<uint64_t, pilot::PerAxis> sticks;
    for (int row = 0; row < c.ship_ids_size(); ++row) {
      sticks[c.ship_ids(row)] << c.throttle(row), -c.strafe_right(row), c.strafe_up(row),
          c.roll(row), -c.pitch(row), -c.yaw(row);
    }
    for (auto& [id, body] : bodies) {
      const pilot::PerAxis push =
          sticks.try_emplace(id, pilot::PerAxis::Zero()).first->second * body.strength * kStepS;
      pilot::Motion& motion = body.motion;
      motion.velocity += motion.world_from_body * pilot::Travel(push);
      motion.spin_body += pilot::Turn(push);
      motion.position = pilot::Moved(motion.position, motion.velocity * kStepS);
      motion.world_from_body = pilot::Rotated(motion.world_from_body, motion.spin_body * kStepS);
    }
  }

  pilot::Workers workers_;
  std::unique_ptr<server::Session> session_;
  v1::Tick settings_;
  std::vector<v1::Change> orders_;
  std::map<uint64_t, v1::Explanation> whys_;
  v1::Reply reply_;
  uint64_t number_ = 0;
  uint64_t last_order_id_ = 0;
  double time_s_ = 0;
};

}  // namespace sortie::testing
