#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "tests/aircraft/watch.h"

namespace sortie::testing {

inline constexpr std::array<std::string_view, 16> kManeuvers = {
    "turn_and_shoot",    "sustained_turn", "max_rate_turn", "steep_climb",  "ascending_spiral",
    "descending_spiral", "combat_turn",    "split_s",       "beam_defense", "skid",
    "zoom_climb",        "half_loop",      "high_yo_yo",    "low_yo_yo",    "scissors",
    "snap_roll"};

// An ace that takes the first manoeuvre whose conditions hold, as soon as they do, of all but
// these.
inline std::string ByTheBook(const std::vector<std::string_view>& but = {}) {
  std::string sheet = R"(preset: "ace" airmanship { foresight_s: 0 commitment_s: 0)";
  for (const std::string_view name : kManeuvers) {
    if (std::ranges::count(but, name) == 0) sheet += " maneuvers: \"" + std::string(name) + "\"";
  }
  return sheet + " }";
}

// What the host saw at one tick.
struct Sample {
  double time_s, height_m, indicated_mps, climb_deg, bank_deg, load_g, alpha_deg, slip_deg;
  double track_deg;   // To the right of +X.
  double turned_deg;  // To the right, since the bout began. Meaningless through the vertical.
  double rolled_deg;  // The same, about its path.
  double aside_m;     // To the right of where it began.
  double throttle;
  double range_m;
  double off_nose_deg;  // From its nose to the enemy.
  double above_m;       // Of the enemy.
};

// One manoeuvre, from its entry to its exit.
struct Leg {
  using Figure = double Sample::*;

  Range Of(Figure figure, double from_s = 0) const {
    Range range;
    for (const Sample& sample : samples) {
      if (sample.time_s >= first().time_s + from_s) range.Add(sample.*figure);
    }
    EXPECT_LE(range.least, range.most) << "it was over within " << from_s << " s";
    return range;
  }
  // How often the figure goes from beyond the threshold on one side to beyond it on the other.
  int Reversals(Figure figure, double threshold) const {
    int reversals = 0;
    double last = 0;
    for (const Sample& sample : samples) {
      if (std::abs(sample.*figure) < threshold) continue;
      if (std::exchange(last, sample.*figure) * sample.*figure < 0) ++reversals;
    }
    return reversals;
  }
  double Change(Figure figure) const { return last().*figure - first().*figure; }
  double seconds() const { return Change(&Sample::time_s); }
  const Sample& first() const { return samples.front(); }
  const Sample& last() const { return samples.back(); }

  std::vector<Sample> samples;
  std::string next;  // The manoeuvre that followed.
};

// The pilot's fighter starts level along +X, with orders to attack one that the host flies.
struct Opening {
  double speed_mps = 88;  // True: the best turn speed at 1,500 m.
  double height_m = 1500;
  btVector3 enemy_at;  // Ahead of the pilot, to its left, and above.
  double enemy_heading_deg = 0;
  double enemy_mps = 90;
  Course enemy_course;
  ShipSpec enemy_spec = ShipSpec::Fighter();
  std::string doctrine = ByTheBook();
};

class Bout {
 public:
  explicit Bout(const Opening& opening) : flight(OpenSky()) {
    const btVector3 at(0, 0, opening.height_m);
    Start start = As(Harmless(), Aircraft(at, 0, opening.speed_mps));
    start.doctrine = flight.Doctrine(opening.doctrine);
    flight.Add(1, start);
    flight.AddHostFlown(
        2,
        As(Harmless(opening.enemy_spec),
           Aircraft(at + opening.enemy_at, opening.enemy_heading_deg, opening.enemy_mps, 2)),
        opening.enemy_course);
    order = flight.pilots().GiveOrder(1, Attack{2});
    flight.Why(1);
  }

  Craft& own() { return flight.craft(1); }
  Craft& enemy() { return flight.craft(2); }

  // The enemy keeps its height, and stays across the circle of a turn to the right.
  void KeepEnemyAbeam() {
    flight.before_physics = [this, height_m = enemy().position().z()] {
      const btQuaternion track({0, 0, 1}, btRadians(TrackDeg(own())));
      btVector3 at = own().position() + quatRotate(track, {-150, -500, 0});
      at.setZ(height_m);
      PlaceEnemy(at, quatRotate(track, {-90, 0, 0}));
    };
  }

  // The enemy keeps its nose on the pilot.
  void Chase() {
    flight.before_physics = [this, speed_mps = enemy().velocity.length()] {
      PlaceEnemy(enemy().position(),
                 (own().position() - enemy().position()).normalized() * speed_mps);
    };
  }

  void PlaceEnemy(const btVector3& at, const btVector3& velocity) {
    const btQuaternion turn = btQuaternion({0, 0, 1}, std::atan2(velocity.y(), velocity.x())) *
                              btQuaternion({0, 1, 0}, -btAsin(velocity.z() / velocity.length()));
    enemy().pose = btTransform(turn, at);
    enemy().velocity = velocity;
    enemy().spin.setZero();
  }

  bool Enters(std::string_view maneuver, double within_s) {
    return flight.FlyUntil([&] { return Note() == maneuver; }, within_s);
  }

  // Flies the present manoeuvre out, and checks that it ends, within the aircraft's limits.
  Leg Finish(double within_s, double most_alpha_deg = AirframeLimits().stall_alpha_deg) {
    const std::string maneuver = flight.Why(1).maneuver;
    Leg leg{.samples = {now_}};
    const auto ended = [&] {
      leg.next = Note();
      leg.samples.push_back(now_);
      return leg.next != maneuver;
    };
    EXPECT_TRUE(flight.FlyUntil(ended, within_s)) << maneuver << " does not end";
    EXPECT_LT(leg.Of(&Sample::alpha_deg).most, most_alpha_deg) << maneuver;
    EXPECT_LT(leg.Of(&Sample::load_g).most, AirframeLimits().max_g) << maneuver;
    EXPECT_GT(leg.Of(&Sample::height_m).least, 60) << maneuver;
    EXPECT_EQ(flight.figures().ship_collisions, 0);
    return leg;
  }

  // Whatever it flies next, the manoeuvre has left it in control.
  void ExpectToFlyOn() {
    EXPECT_LT(Watch(flight, 1, 6).alpha_deg.most, AirframeLimits().stall_alpha_deg);
  }

  Flight flight;
  OrderId order = 0;

 private:
  static arena::AirframeSpec AirframeLimits() { return *ShipSpec::Fighter().airframe; }

  // Takes a sample, and returns the manoeuvre.
  std::string Note() {
    const Craft& craft = own();
    const btVector3 line = enemy().position() - craft.position();
    const double dt_s = flight.time_s() - now_.time_s;
    const double track_deg = -TrackDeg(craft);
    now_ = {.time_s = flight.time_s(),
            .height_m = craft.position().z(),
            .indicated_mps = craft.air.indicated_airspeed_mps,
            .climb_deg = craft.air.climb_deg,
            .bank_deg = craft.air.bank_deg,
            .load_g = craft.air.load_g,
            .alpha_deg = craft.air.alpha_deg,
            .slip_deg = craft.air.sideslip_deg,
            .track_deg = track_deg,
            .turned_deg = now_.turned_deg + std::remainder(track_deg - now_.track_deg, 360),
            .rolled_deg =
                now_.rolled_deg + btDegrees(craft.spin.dot(craft.velocity.normalized())) * dt_s,
            .aside_m = -craft.position().y(),
            .throttle = craft.actuators.throttle,
            .range_m = line.length(),
            .off_nose_deg = btDegrees(craft.nose().angle(line)),
            .above_m = line.z()};
    return flight.Why(1).maneuver;
  }

  Sample now_{};
};

}  // namespace sortie::testing
