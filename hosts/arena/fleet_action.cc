// The game `carrier`.
#include "absl/strings/str_cat.h"
#include "hosts/arena/carrier.h"
#include "hosts/arena/game_run.h"

namespace sortie::arena {
namespace {

constexpr double kFleetsApartM = 1100;
constexpr double kRepairPerS = 0.1;
constexpr double kInItsBayM = 3;
constexpr std::array kFleetNames = {"Blue", "Red"};

// A side's ships are numbered from its carrier: its turrets, and then those in its bays.
constexpr ShipId CarrierId(int side) { return 100 * static_cast<ShipId>(side + 1); }
constexpr ShipId kFirstTurret = 1;
constexpr ShipId kFirstShip = 10;

enum class Job { kEscort, kRaider, kBomber };

Job JobOf(int bay) { return static_cast<Job>(bay % 3); }

ShipSpec TorpedoBomber(ShipSpec ship) {
  ship.weapons = {
      {.kind = WeaponSpec::Kind::kLauncher,
       .rounds_per_s = 0.25,
       .range_m = 600,
       .min_range_m = 200,
       .rounds = 3,
       .missile = {
           .speed_mps = 45, .life_s = 40, .damage = 3, .radius_m = 1.2, .rounds_to_destroy = 3}}};
  ship.extra_sheet += "ship_class: \"bomber\"\n";
  return ship;
}

class Fleets {
 public:
  Fleets(const Game& game, int run, GameRun& flight)
      : game_(game), ship_(ShipFor(game, run)), match_(flight.match()) {
    Dice dice(game.match.seed, 9'000'000 + run / 2);
    const btVector3 apart(dice.Between(-400, 400), kFleetsApartM, dice.Between(-200, 200));
    for (int side = 0; side < 2; ++side) Muster(side, apart * ((side + run) % 2 - 0.5));
    for (int side = 0; side < 2; ++side) GiveOrders(side);
  }

  bool is_over() const { return !IsAfloat(0) || !IsAfloat(1); }
  bool IsAfloat(int side) const { return match_.crafts().contains(CarrierId(side)); }
  const std::map<std::string, double>& counts() const { return counts_; }

  // After each step.
  void Tend() {
    const Happenings& happenings = match_.happenings();
    counts_["torpedoes"] += static_cast<double>(happenings.launched.size());
    counts_["torpedoes_shot_down"] += static_cast<double>(happenings.shot_down.size());
    for (const Happenings::Hit& hit : happenings.hits)
      counts_["torpedo_hits"] += hit.by_missile ? 1 : 0;
    for (const Happenings::Loss& loss : happenings.losses) NoteLoss(loss.ship);
    for (int side = 0; side < 2 && !is_over(); ++side) {
      for (int bay = 0; bay < game_.ships; ++bay) Service(side, bay);
    }
  }

 private:
  void Muster(int side, const btVector3& position) {
    const auto team = static_cast<uint32_t>(side + 1);
    const ShipSpec carrier = CarrierSpec();
    const auto spawn = [&](ShipId number, const ShipSpec& declared, const btVector3& place,
                           const std::string& name) {
      const double scale = number >= kFirstShip ? game_.thrust_scale : 1;
      match_.Spawn({.id = CarrierId(side) + number,
                    .team = team,
                    .spec = declared.Scaled(scale, scale),
                    .pose = btTransform(btQuaternion::getIdentity(), position + place),
                    .velocity = {carrier.cruise_mps, 0, 0},
                    .parent = CarrierId(side),
                    .place = place},
                   declared,
                   {.doctrine = GameRun::DoctrineName(side),
                    .name = absl::StrCat(kFleetNames[side], " ", name)});
    };
    spawn(0, carrier, {0, 0, 0}, "carrier");
    const ShipSpec turret{.size_m = {8, 8, 8},
                          .weapons = {},
                          .extra_sheet = "ship_class: \"turret\"\n",
                          .is_part = true};
    for (size_t i = 0; i < carrier.weapons.size(); ++i)
      spawn(kFirstTurret + i, turret, carrier.Muzzle(carrier.weapons[i]),
            absl::StrCat("turret ", i + 1));
    for (int bay = 0; bay < game_.ships; ++bay) {
      constexpr std::array kJobNames = {"escort ", "raider ", "bomber "};
      spawn(kFirstShip + bay, JobOf(bay) == Job::kBomber ? TorpedoBomber(ship_) : ship_,
            BayPlace(bay), absl::StrCat(kJobNames[bay % 3], bay / 3 + 1));
    }
  }

  void GiveOrders(int side) {
    World& pilots = match_.pilots();
    const ShipId own = CarrierId(side);
    const ShipId enemy = CarrierId(1 - side);
    const Craft& carrier = match_.crafts().at(own);
    pilots.GiveOrder(own, Steer{match_.engine().Vector(carrier.velocity)});
    for (int bay = 0; bay < game_.ships; ++bay) {
      const ShipId id = own + kFirstShip + bay;
      const btVector3 entry = BayPlace(bay) * btVector3(1, 2.5, 1);
      pilots.GiveOrder(id, LaunchFrom{own, OffsetOf(entry)});
      const size_t turrets = carrier.weapons.size();
      for (size_t i = 0; JobOf(bay) == Job::kRaider && i < turrets; ++i)
        pilots.AppendOrder(id, Attack{enemy + kFirstTurret + (i + bay / 3) % turrets});
      pilots.AppendOrder(id, JobOf(bay) == Job::kEscort   ? Order(Escort{own})
                             : JobOf(bay) == Job::kRaider ? Order(Engage{})
                                                          : Order(Attack{enemy}));
      in_bay_[id] = true;
    }
  }

  void NoteLoss(ShipId id) {
    const ShipId number = id % 100;
    if (number >= kFirstShip) ++counts_["ships_lost"];
    if (number == 0 || number >= kFirstShip) return;
    ++counts_["turrets_destroyed"];
    if (const auto carrier = match_.crafts().find(id - number); carrier != match_.crafts().end())
      carrier->second.weapons[number - kFirstTurret].is_lost = true;
  }

  // A ship is mended and armed while it is in its bay.
  void Service(int side, int bay) {
    const auto found = match_.crafts().find(CarrierId(side) + kFirstShip + bay);
    if (found == match_.crafts().end()) return;
    Craft& craft = found->second;
    const btVector3 place = match_.crafts().at(CarrierId(side)).pose.invXform(craft.position());
    const bool is_in = place.distance(BayPlace(bay)) < kInItsBayM;
    if (std::exchange(in_bay_[craft.id], is_in) != is_in)
      ++counts_[is_in ? "dockings" : "launches"];
    if (!is_in) return;
    if (craft.health < 1) {
      craft.health = std::min(1.0, craft.health + kRepairPerS / game_.hz);
      match_.pilots().SetHealth(craft.id, static_cast<float>(craft.health));
    }
    WeaponState& weapon = craft.weapons[0];
    if (weapon.fired > 0 && weapon.reload_s <= 0) {
      --weapon.fired;
      weapon.reload_s = 1 / craft.spec.weapons[0].rounds_per_s;
    }
  }

  const Game& game_;
  ShipSpec ship_;
  Match& match_;
  std::map<ShipId, bool> in_bay_;
  std::map<std::string, double> counts_ = {{"launches", 0},
                                           {"dockings", 0},
                                           {"ships_lost", 0},
                                           {"turrets_destroyed", 0},
                                           {"torpedo_hits", 0}};
};

}  // namespace

Result FleetAction(const Game& game, int run, hosts::RunControl& control) {
  GameRun flight(game, run, control);
  Fleets fleets(game, run, flight);
  while (!fleets.is_over() && flight.Step()) fleets.Tend();
  Result result = flight.Finish();
  result.figures.sums = fleets.counts();
  if (fleets.is_over())
    result.figures.decided = result.figures.wins[fleets.IsAfloat(0) ? 0 : 1] = 1;
  return result;
}

}  // namespace sortie::arena
