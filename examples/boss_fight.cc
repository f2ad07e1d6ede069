// A boss whose tactics are a behaviour tree in the host. On every tick the tree gives one Steer
// order, and the pilot does the flying: it keeps clear of the pillars, aims, fires and works the
// controls. An ordinary pilot stands in for the player.
#include <sortie/world.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace {

using sortie::Vec3;

Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec3 operator*(Vec3 v, double by) { return {v.x * by, v.y * by, v.z * by}; }
double Length(Vec3 v) { return std::hypot(v.x, v.y, v.z); }
Vec3 Unit(Vec3 v) { return v * (1 / std::max(Length(v), 1e-9)); }
Vec3 LeftOf(Vec3 v) { return {-v.y, v.x, 0}; }

// The game: two discs on a floor, with beams. Your physics goes here.

constexpr const char* kDisc = R"(
  hull { radius_m: 3 height_m: 2 }
  planar {
    cruise_speed_mps: 25
    throttle { accel_mps2: 20 } strafe_right { accel_mps2: 20 } yaw { rate_dps: 120 }
  }
  weapons { beam { range_m: 120 } })";
constexpr double kRadius = 3;
constexpr double kStep = 1.0 / 60;
constexpr double kPillarRadius = 8;
constexpr Vec3 kPillars[] = {{45, 0, 0}, {0, 45, 0}, {-45, 0, 0}, {0, -45, 0}};
constexpr Vec3 kRepairPad{-150, 10, 0};

struct Ship {
  Vec3 nose() const { return {std::cos(heading), std::sin(heading), 0}; }

  void Move(const sortie::Controls& stick) {
    state.velocity = state.velocity +
                     (nose() * stick.throttle - LeftOf(nose()) * stick.strafe_right) * (20 * kStep);
    state.position = state.position + state.velocity * kStep;
    state.angular_velocity.z = -2.094 * stick.yaw;
    heading += state.angular_velocity.z * kStep;
    state.orientation = {0, 0, float(std::sin(heading / 2)), float(std::cos(heading / 2))};
  }

  bool PointsAt(const Ship& other) const {
    const Vec3 line = other.state.position - state.position;
    return Length(line - nose() * Length(line)) < kRadius;
  }

  bool TouchesAPillar() const {
    return std::ranges::any_of(kPillars, [&](Vec3 pillar) {
      return Length(state.position - pillar) < kPillarRadius + kRadius;
    });
  }

  sortie::ShipId id;
  sortie::State state;
  double heading = 0;
  double health = 1;
};

// The tree: a node does its work, and returns whether it could.

using Node = std::function<bool()>;

Node Selector(std::vector<Node> nodes) {
  return [=] { return std::ranges::any_of(nodes, [](const Node& node) { return node(); }); };
}

Node Sequence(std::vector<Node> nodes) {
  return [=] { return std::ranges::all_of(nodes, [](const Node& node) { return node(); }); };
}

struct Boss {
  Vec3 ToPlayer() const { return player.state.position - ship.state.position; }
  Vec3 ToPad() const { return kRepairPad - ship.state.position; }

  // A leaf of the tree.
  Node Do(const char* name, std::function<sortie::Steer()> steer) {
    return [=, this] {
      if (std::exchange(doing, name) != name)
        std::printf("%5.1f s  %-8s boss %3.0f%%, player %3.0f%%\n", time, name, 100 * ship.health,
                    100 * player.health);
      world.GiveOrder(ship.id, steer());
      return true;
    };
  }

  Node Tree() {
    const Node is_repairing = [this] {
      return repairs_left > 0 && (ship.health < 0.6 || repairs_left < 0.5);
    };
    const Node is_on_the_pad = [this] { return Length(ToPad()) < 10; };
    const Node is_due_to_charge = [this] { return ship.health < 0.8 && std::fmod(time, 10) < 3; };
    const Node repair = Do("repair", [this] {
      repairs_left -= 0.2 * kStep;
      ship.health += 0.2 * kStep;
      return sortie::Steer{.velocity = ToPad(), .facing = ToPlayer()};
    });
    const Node retreat = Do("retreat", [this] {
      return sortie::Steer{.velocity = Unit(ToPad()) * std::min(25.0, Length(ToPad()))};
    });
    const Node charge = Do("charge", [this] {
      return sortie::Steer{.velocity = Unit(ToPlayer()) * 25, .aim_at_id = player.id};
    });
    const Node circle = Do("circle", [this] {
      const Vec3 way = Unit(ToPlayer());
      return sortie::Steer{.velocity = LeftOf(way) * 18 + way * (0.5 * (Length(ToPlayer()) - 60)),
                           .aim_at_id = player.id};
    });
    return Selector(
        {Sequence({is_repairing, Selector({Sequence({is_on_the_pad, repair}), retreat})}),
         Sequence({is_due_to_charge, charge}), circle});
  }

  sortie::World& world;
  Ship& ship;
  const Ship& player;
  const double& time;
  double repairs_left = 0.5;
  const char* doing = nullptr;
};

}  // namespace

int main(int argc, char** argv) {
  sortie::World world({.address = argc > 1 ? argv[1] : "127.0.0.1:7678"});
  world.DefineVehicle("disc", kDisc);
  for (const Vec3& pillar : kPillars)
    world.AddCapsule("pillar " + std::to_string(&pillar - kPillars), {pillar}, kPillarRadius, 60);
  Ship ship{.id = 1, .state = {.position = {-80, 30, 0}}};
  Ship player{.id = 2, .state = {.position = {20, 20, 0}}};
  world.Spawn({.id = ship.id, .vehicle = "disc", .team = 1});
  world.Spawn({.id = player.id, .vehicle = "disc", .team = 2, .doctrine = "medium"});
  world.GiveOrder(player.id, sortie::Attack{ship.id});

  double time = 0;
  Boss boss{world, ship, player, time};
  const Node tree = boss.Tree();
  int scrapes = 0;
  for (; time < 300 && ship.health > 0 && player.health > 0; time += kStep) {
    tree();
    for (const Ship* one : {&ship, &player}) world.SetState(one->id, one->state);
    const sortie::Status status = world.Step(time);
    if (!status.ok()) return std::fprintf(stderr, "%s\n", status.message.c_str()), 1;
    for (const sortie::Problem& problem : world.TakeProblems())
      std::fprintf(stderr, "%s\n", problem.message.c_str());
    for (const auto& [one, other] : {std::pair(&ship, &player), std::pair(&player, &ship)}) {
      const sortie::Controls stick = world.CommandsFor(one->id).controls;
      one->Move(stick);
      if (stick.fire != 0 && one->PointsAt(*other))
        other->health -= (other == &ship ? 0.04 : 0.03) * kStep;
    }
    scrapes += ship.TouchesAPillar() ? 1 : 0;
  }
  std::printf("%5.1f s  %s; the boss touched a pillar on %d ticks\n", time,
              player.health <= 0 ? "the boss wins"
              : ship.health <= 0 ? "the player wins"
                                 : "a draw",
              scrapes);
}
