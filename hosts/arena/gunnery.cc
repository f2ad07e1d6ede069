#include <cmath>

#include "absl/strings/str_cat.h"
#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr double kLanesApartM = 5000;
constexpr double kStartRangeM = 300;

// Flies on at a steady speed, swinging from side to side and up and down.
class Weaver {
 public:
  Weaver(const ShipSpec& ship, Dice& dice)
      : speed_mps_(ship.cruise_mps * dice.Between(0.45, 0.75)),
        heading_deg_(dice.Between(-180, 180)),
        swing_deg_(dice.Between(35, 70)),
        climb_deg_(ship.planar ? 0 : dice.Between(10, 30)),
        swing_s_(dice.Between(4, 8)),
        climb_s_(dice.Between(5, 11)) {}

  void Steer(double time_s, Craft& craft) const {
    const btVector3 way =
        Pointing(heading_deg_ + swing_deg_ * std::sin(SIMD_2_PI * time_s / swing_s_),
                 climb_deg_ * std::sin(SIMD_2_PI * time_s / climb_s_));
    craft.velocity = way * speed_mps_;
    craft.spin = {0, 0, 0};
    craft.pose.setRotation(btQuaternion({0, 0, 1}, std::atan2(way.y(), way.x())));
    craft.health = 1;
  }

 private:
  double speed_mps_;
  double heading_deg_;
  double swing_deg_;
  double climb_deg_;
  double swing_s_;
  double climb_s_;
};

}  // namespace

Result Gunnery(const Game& game, int run, hosts::RunControl& control) {
  Dice dice(game.match.seed, 6'000'000 + run);
  GameRun flight(game, run, control);
  Match& match = flight.match();
  ShipSpec unarmed = game.ship;
  unarmed.weapons.clear();
  std::map<ShipId, Weaver> targets;
  for (int i = 1; i <= game.ships; ++i) {
    const btVector3 start(0, kLanesApartM * i, 0);
    const ShipId target = game.ships + i;
    flight.Spawn(i, 1, 0, absl::StrCat("Gunner ", i), start, dice.Between(0, SIMD_2_PI));
    const btTransform pose(btQuaternion::getIdentity(), start + btVector3(kStartRangeM, 0, 0));
    match.Spawn({.id = target, .team = 2, .spec = unarmed, .pose = pose}, unarmed,
                {.flown_by = FlownBy::kHost, .name = absl::StrCat("Target ", i)});
    match.pilots().GiveOrder(i, Attack{target});
    targets.try_emplace(target, game.ship, dice);
  }
  do {
    for (const auto& [id, weaver] : targets) weaver.Steer(match.time_s(), match.crafts().at(id));
  } while (flight.Step());
  return flight.Finish();
}

}  // namespace sortie::arena
