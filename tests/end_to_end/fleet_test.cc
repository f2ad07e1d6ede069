// Large ships, their escorts, and formations.
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

TEST(Fleet, AnEscortFightsARaiderThatIsNearItsWardsHullAndFarFromItsCentre) {
  Flight flight;
  flight.Add(9, {.declared = {.size_m = {3000, 400, 300}, .weapons = {}, .hit_points = 1e6},
                 .flown_by = FlownBy::kHost});
  flight.Add(1, {.position = {900, 300, 0}});
  Craft& raider = flight.Add(2, {.position = {2100, 0, 0},
                                 .heading_deg = 180,
                                 .team = 2,
                                 .declared = {.weapons = {{.range_m = 800}}},
                                 .flown_by = FlownBy::kHost});
  raider.controls.fire = 1;
  flight.pilots().GiveOrder(1, Escort{9});
  EXPECT_TRUE(flight.FlyUntil([&] { return raider.health < 1; }, 40));
}

const ShipSpec kGunboat{.weapons = {{.turret = arena::WeaponSpec::Turret{}}}};

// Four slow torpedoes run at freighter 9, this far apart. Returns how many hit it.
int TorpedoHits(Flight& flight, double apart_m) {
  flight.Add(9, {.declared = {.size_m = {80, 20, 20}, .weapons = {}, .hit_points = 1e4},
                 .flown_by = FlownBy::kHost});
  for (int i = 0; i < 4; ++i) {
    const btVector3 way = arena::Pointing(170 + 7 * i, 0);
    flight.match.simulation().ordnance().Add(
        {.spec = {.speed_mps = 25, .life_s = 100, .radius_m = 1.2, .rounds_to_destroy = 3},
         .shooter = 50,
         .team = 2,
         .target = 9,
         .position = way * (500 + apart_m * i),
         .velocity = way * -25});
  }
  flight.Fly(40);
  return flight.figures().missile_hits;
}

TEST(Fleet, AnEscortsTurretShootsDownTorpedoesUnlessItsDoctrineSaysNot) {
  for (const bool defends : {true, false}) {
    Flight flight;
    flight.Add(1, {.position = {-80, 50, 0},
                   .declared = kGunboat,
                   .doctrine = flight.Doctrine(defends ? "" : "gunnery { point_defense: false }")});
    flight.before_physics = [&, ordered = false]() mutable {
      if (!std::exchange(ordered, true)) flight.pilots().GiveOrder(1, Escort{9});
    };
    const int hits = TorpedoHits(flight, 20);
    EXPECT_TRUE(defends ? hits <= 1 : hits == 4) << hits;
  }
}

TEST(Fleet, AnEscortTurnsItsFixedGunOnTorpedoes) {
  Flight flight;
  flight.Add(1, {.position = {-80, 50, 0}});
  flight.before_physics = [&, ordered = false]() mutable {
    if (!std::exchange(ordered, true)) flight.pilots().GiveOrder(1, Escort{9});
  };
  EXPECT_LE(TorpedoHits(flight, 60), 1);
  EXPECT_EQ(flight.craft(1).health, 1);
}

TEST(Fleet, TwoTurretsShareOutTheTorpedoes) {
  Flight flight;
  flight.Add(1, {.position = {-80, 50, 0}, .declared = kGunboat});
  flight.Add(2, {.position = {-80, -50, 0}, .declared = kGunboat});
  int both = 0;
  int same = 0;
  flight.before_physics = [&, ordered = false]() mutable {
    if (!std::exchange(ordered, true)) {
      for (const ShipId id : {1, 2}) flight.pilots().GiveOrder(id, Escort{9});
    }
    const auto& first = flight.craft(1).weapons[0].aim;
    const auto& second = flight.craft(2).weapons[0].aim;
    if (!first || !second || !first->target_id || !second->target_id ||
        flight.match.simulation().ordnance().missiles().size() < 3)
      return;
    ++both;
    same += first->target_id == second->target_id ? 1 : 0;
  };
  EXPECT_EQ(TorpedoHits(flight, 0), 0);
  EXPECT_GT(both, 20);
  EXPECT_LT(same, both / 3);
}

TEST(Fleet, WingmenKeepTheirSidesWhenTheLeaderReverses) {
  for (const Formation formation : {Formation::kWedge, Formation::kLineAbreast}) {
    Flight flight;
    flight.Add(1);
    flight.Add(2, {.position = {-20, -25, 0}});
    flight.Add(3, {.position = {-20, 25, 0}});
    flight.pilots().SetSquad(
        {.id = 7, .member_ids = {1, 2, 3}, .formation = formation, .spacing_m = 30});
    flight.pilots().GiveSquadOrder(7, GoTo{{2000, 0, 0}});
    flight.Fly(15);
    flight.pilots().GiveSquadOrder(7, GoTo{{-2000, 0, 0}});
    double least_m = 1e9;
    flight.before_physics = [&] {
      for (ShipId id = 1; id <= 3; ++id)
        least_m = std::min(
            least_m, flight.craft(id).position().distance(flight.craft(id % 3 + 1).position()));
    };
    flight.Fly(25);
    EXPECT_GT(least_m, 15);
    EXPECT_LT(flight.craft(2).position().y(), flight.craft(1).position().y() - 15);
    EXPECT_GT(flight.craft(3).position().y(), flight.craft(1).position().y() + 15);
  }
}

TEST(Fleet, ATargetThatIsHiddenForAMomentIsKept) {
  Flight flight;
  flight.Add(1, {.declared = {.weapons = {{.damage = 1e-5}}}});
  flight.Add(2, {.position = {100, 0, 0}, .team = 2, .flown_by = FlownBy::kHost});
  flight.pilots().GiveOrder(1, Engage{});
  flight.Fly(8);
  flight.Add(3, {.position = {100, 25, 0}, .team = 2, .flown_by = FlownBy::kHost});
  for (int blink = 0; blink < 20; ++blink) {
    ASSERT_TRUE(flight.pilots().AddBox("blind", {{100, 0, 0}}, {12, 12, 12}).ok());
    flight.Fly(0.1);
    ASSERT_TRUE(flight.pilots().RemovePiece("blind").ok());
    EXPECT_FALSE(flight.FlyUntil([&] { return flight.Why(1).target_id == 3; }, 0.9)) << blink;
  }
}

}  // namespace
}  // namespace sortie::testing
