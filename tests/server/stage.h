// A session whose ships go where a test puts them, whatever their pilots command.
#pragma once

#include <ctime>
#include <map>

#include "pilot/engine/world.h"
#include "server/session/session.h"
#include "tests/support/protocol.h"

namespace sortie::testing {

class Stage {
 public:
  using Point = std::array<double, 3>;
  static constexpr double kTickS = 1.0 / 60;

  explicit Stage(const server::Limits& limits = {}, const std::string& open = kOpen)
      : session(limits, workers_) {
    Send(Request(open));
    Add(kDefineScout);
  }

  static std::string Text(const Point& p) {
    return absl::StrCat("{ x: ", p[0], " y: ", p[1], " z: ", p[2], " } ");
  }
  static void Write(const Point& point, v1::Vec3* to) {
    to->set_x(point[0]);
    to->set_y(point[1]);
    to->set_z(point[2]);
  }

  // These add to the next tick.
  v1::Change& Change() { return *next_.mutable_tick()->add_changes(); }
  template <class... Words>
  void Change(const Words&... words) {
    Add(absl::StrCat("changes { ", words..., " }"));
  }
  void Add(const std::string& text) { next_.MergeFrom(Request("tick { ", text, " }")); }
  void Box(const std::string& name, const Point& at) {
    v1::Piece& piece = *Change().mutable_place_piece();
    piece.set_name(name);
    Write(at, piece.mutable_position());
    Write({10, 10, 10}, piece.mutable_box()->mutable_size());
  }
  void Move(const std::string& name, const Point& to) {
    Change("move_piece { name: '", name, "' position ", Text(to), "}");
  }
  // Ids count from 0.
  v1::Spawn& Spawn(const std::string& vehicle, uint32_t team, const Point& at, double x_mps = 0) {
    v1::Spawn& spawn = *Change().mutable_spawn();
    spawn.set_ship_id(spawned_);
    spawn.set_vehicle(vehicle);
    spawn.set_team(team);
    ships_[spawned_++] = {at, x_mps};
    return spawn;
  }
  void Put(uint64_t id, const Point& at) { ships_.at(id).at = at; }
  void Destroy(uint64_t id) {
    v1::Remove& remove = *Change().mutable_remove();
    remove.set_ship_id(id);
    remove.set_destroyed(true);
    ships_.erase(id);
  }

  // Sends the changes so far ahead of their tick.
  void SendAhead() {
    v1::FlyRequest ahead;
    ahead.mutable_changes()->set_tick(ticks_ + 1);
    ahead.mutable_changes()->mutable_changes()->Swap(next_.mutable_tick()->mutable_changes());
    Send(ahead);
  }
  const v1::Reply& Tick() {
    v1::Tick& tick = *next_.mutable_tick();
    tick.set_number(++ticks_);
    time += time_per_tick;
    tick.set_time_s(time);
    v1::ShipStates& states = *tick.mutable_states();
    for (auto& [id, ship] : ships_) {
      ship.at[0] += ship.x_mps * kTickS;
      states.add_ship_ids(id);
      for (size_t axis = 0; axis < 3; ++axis) {
        states.add_positions(ship.at[axis]);
        states.add_orientations(0);
        states.add_velocities(axis == 0 ? static_cast<float>(ship.x_mps) : 0);
        states.add_angular_velocities(0);
      }
      states.add_orientations(1);
    }
    Send(next_);
    next_.Clear();
    return session.response() != nullptr ? session.response()->reply()
                                         : v1::Reply::default_instance();
  }
  void Send(const v1::FlyRequest& request) {
    const double before_s = ThreadSeconds();
    const absl::Status status = session.Handle(request, /*fly=*/true);
    cpu_s += ThreadSeconds() - before_s;
    EXPECT_EQ(status, absl::OkStatus());
  }

 private:
  struct Ship {
    Point at;
    double x_mps;
  };

  static double ThreadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
  }

  pilot::Workers workers_;
  v1::FlyRequest next_;
  std::map<uint64_t, Ship> ships_;
  uint64_t spawned_ = 0;
  uint64_t ticks_ = 0;

 public:
  server::Session session;
  double time = 0;
  double time_per_tick = kTickS;
  double cpu_s = 0;  // That the session has taken.
};

}  // namespace sortie::testing
