#include "tests/aircraft/watch.h"

namespace sortie::testing {
namespace {

// A player leads. The wingmen start behind it, to its right and its left.
void AddSquad(Flight& flight, bool winged, ShipId count = 3,
              Formation formation = Formation::kWedge) {
  Squad squad{.id = 1, .formation = formation, .spacing_m = 50};
  for (ShipId id = 1; id <= count; ++id) {
    const double rank = std::floor(static_cast<double>(id) / 2);
    const btVector3 at(-40 * rank, (id % 2 == 0 ? -40 : 40) * rank, 1500);

    const Start start = winged ? Aircraft(at, 0, 100) : Start{.position = at};
    id == 1 ? flight.AddHostFlown(id, start) : flight.Add(id, start);
    squad.member_ids.push_back(id);
  }
  flight.pilots().SetSquad(squad);
}

// By the leader's track.
btVector3 PlaceOf(Flight& flight, ShipId id) {
  return (flight.craft(id).position() - flight.craft(1).position())
      .rotate({0, 0, 1}, -btRadians(TrackDeg(flight.craft(1))));
}

TEST(AirWingmen, HoldEachFormationThroughTurnsClimbsAndDives) {
  constexpr double kD = 35.36;
  using Places = std::array<btVector3, 3>;
  for (const auto& [formation, places] :
       {std::pair(Formation::kWedge, Places{{{-kD, -kD, 0}, {-kD, kD, 0}, {-2 * kD, -2 * kD, 0}}}),
        {Formation::kLineAbreast, Places{{{0, -50, 0}, {0, 50, 0}, {0, -100, 0}}}},
        {Formation::kTrail, Places{{{-50, 0, 0}, {-100, 0, 0}, {-150, 0, 0}}}},
        {Formation::kEchelon,
         Places{{{-kD, -kD, 0}, {-2 * kD, -2 * kD, 0}, {-3 * kD, -3 * kD, 0}}}},
        {Formation::kFingerFour, Places{{{-kD, kD, 0}, {-kD, -kD, 0}, {-2 * kD, -2 * kD, 0}}}}}) {
    SCOPED_TRACE(static_cast<int>(formation));
    Flight flight(OpenSky());
    AddSquad(flight, true, 4, formation);
    flight.Fly(40);
    ASSERT_EQ(flight.match.crafts().size(), 4);
    for (ShipId id = 2; id <= 4; ++id)
      EXPECT_LT(PlaceOf(flight, id).distance(places[id - 2]), 5) << id;
    double sum_m2 = 0;
    int samples = 0;
    // This fighter has too little power to keep the outside of so wide a formation in a hard turn.
    flight.before_physics = [&, &places = places] {
      for (ShipId id = 2; id <= 4; ++id, ++samples)
        sum_m2 += PlaceOf(flight, id).distance2(places[id - 2]);
    };
    for (const Course& course : {Course::Turn(1.15), Course{.climb_deg = 3}, Course::Turn(-1.15),
                                 Course{.climb_deg = -3}}) {
      flight.Steer(1, course);
      flight.Fly(15);
    }
    EXPECT_LT(std::sqrt(sum_m2 / samples), 15);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
  }
}

TEST(AirWingmen, JoinFromAfarAndFromHeadOn) {
  for (const Start& start : {Aircraft({-2000, 1500, 1000}), Aircraft({3000, 0, 1500}, 180),
                             Aircraft({2000, 0, 1500}), Aircraft({0, -3000, 2200}, 90)}) {
    SCOPED_TRACE(::testing::Message() << start.position.x() << ", " << start.position.y());
    Flight flight(OpenSky());
    flight.AddHostFlown(1, Aircraft({0, 0, 1500}));
    flight.Add(2, start);
    flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}});
    EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Regroup{}), 180), Outcome::kCompleted);
    flight.Fly(20);
    ASSERT_EQ(flight.figures().ship_collisions, 0);
    EXPECT_LT(PlaceOf(flight, 2).length(), 50);
  }
}

// For aircraft, and for hover ships.
class Calls : public ::testing::TestWithParam<bool> {
 protected:
  Calls() : flight_(OpenSky()) {
    AddSquad(flight_, GetParam());
    flight_.Fly(3);
  }

  // The place is in weapon ranges from the leader, whose course it keeps.
  void AddEnemy(ShipId id, double ahead, double left) {
    const Craft& leader = flight_.craft(1);
    const btVector3 at =
        leader.position() + btVector3(ahead, left, 0) * leader.spec.weapons[0].range_m;
    flight_.AddHostFlown(id,
                         GetParam() ? Aircraft(at, 0, 100, 2) : Start{.position = at, .team = 2});
  }
  OrderId Call(const Order& order) { return flight_.pilots().GiveSquadOrder(1, order); }

  Flight flight_;
};

INSTANTIATE_TEST_SUITE_P(Vehicles, Calls, ::testing::Bool(),
                         [](const auto& test) { return test.param ? "Aircraft" : "Hover"; });

TEST_P(Calls, AttackMyTargetTakesTheNamedShip) {
  AddEnemy(11, 1.5, 0);
  AddEnemy(12, 1.5, 1.2);
  flight_.pilots().SetTarget(1, 12);
  EXPECT_EQ(flight_.Await(Call(AttackMyTarget{}), 90), Outcome::kTargetDestroyed);
  EXPECT_FALSE(flight_.alive(12));
  EXPECT_TRUE(flight_.alive(11));
}

TEST_P(Calls, AttackMyTargetTakesTheShipOnTheNose) {
  AddEnemy(11, 1.5, 0.2);
  AddEnemy(12, 0.5, -1);
  EXPECT_EQ(flight_.Await(Call(AttackMyTarget{}), 90), Outcome::kTargetDestroyed);
  EXPECT_FALSE(flight_.alive(11));
  EXPECT_TRUE(flight_.alive(12));
}

TEST_P(Calls, AttackMyTargetEndsWhenThereIsNone) {
  AddEnemy(11, -1, 1);
  EXPECT_EQ(flight_.Await(Call(AttackMyTarget{}), 1), Outcome::kTargetLost);
}

TEST_P(Calls, CoverMeAttacksOnlyWhatComesNear) {
  AddEnemy(11, 0, 5);
  Call(CoverMe{});
  flight_.Fly(15);
  EXPECT_EQ(flight_.figures().shots, 0);
  EXPECT_LT(PlaceOf(flight_, 2).length(), 70);
  AddEnemy(12, -1, 0.3);
  EXPECT_TRUE(flight_.FlyUntil([&] { return !flight_.alive(12); }, 120));
  EXPECT_TRUE(flight_.alive(11));
  EXPECT_EQ(flight_.figures().friendly_hits, 0);
}

TEST_P(Calls, BreakSendsEachOutwardsAndRegroupBringsThemBack) {
  Call(BreakFormation{});
  flight_.Fly(GetParam() ? 7 : 2);
  EXPECT_LT(TrackDeg(flight_.craft(2)), -60);
  EXPECT_GT(TrackDeg(flight_.craft(3)), 60);
  flight_.Fly(5);
  EXPECT_EQ(flight_.Await(Call(Regroup{}), 120), Outcome::kCompleted);
  EXPECT_EQ(flight_.figures().ship_collisions, 0);
}

TEST_P(Calls, BreakGoesToTheNamedSide) {
  Call(BreakFormation{BreakFormation::Side::kLeft});
  flight_.Fly(GetParam() ? 7 : 2);
  ASSERT_EQ(flight_.figures().ship_collisions, 0);
  for (const ShipId id : {2, 3}) EXPECT_GT(TrackDeg(flight_.craft(id)), 45) << id;
}

TEST_P(Calls, AreRefusedForALoneShip) {
  for (const Order& call : {Order(AttackMyTarget{}), Order(CoverMe{}), Order(BreakFormation{})}) {
    flight_.problems.clear();
    EXPECT_EQ(flight_.Await(flight_.pilots().GiveOrder(2, call), 1), Outcome::kRefused);
    ASSERT_EQ(flight_.problems.size(), 1);
    EXPECT_THAT(flight_.problems[0].message, HasSubstr("squad"));
  }
}

void AddFourPilots(Flight& flight, double height_m) {
  for (ShipId id = 1; id <= 4; ++id) {
    flight.Add(id, Aircraft({0, 80.0 * static_cast<double>(id), height_m}));
    flight.Why(id);
  }
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3, 4}});
  flight.pilots().GiveSquadOrder(1, Engage{});
}

TEST(AirSquads, ShareOutTheirTargets) {
  Flight flight(OpenSky());
  AddFourPilots(flight, 1500);
  // They cross its path. Fewer would be sent after one that flees.
  flight.AddHostFlown(11, Aircraft({1500, -400, 1500}, 90, 100, 2));
  flight.AddHostFlown(12, Aircraft({2000, 800, 1500}, -90, 100, 2));
  flight.Fly(3);
  std::vector<ShipId> targets;
  for (ShipId id = 1; id <= 4; ++id) targets.push_back(flight.Why(id).target_id.value_or(0));
  EXPECT_THAT(targets, ::testing::UnorderedElementsAre(11, 11, 12, 12));
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(11) && !flight.alive(12); }, 120));
  EXPECT_EQ(flight.match.crafts().size(), 4);
  EXPECT_EQ(flight.figures().friendly_hits, 0);
}

TEST(AirSquads, KeepTopCoverWhenTheyHaveTheNumbersAndTheHeight) {
  Flight flight(OpenSky());
  AddFourPilots(flight, 2000);
  flight.AddHostFlown(11, Aircraft({2000, 0, 1200}, 0, 100, 2), Course::Turn(1.5));
  flight.Fly(3);
  std::vector<ShipId> cover;
  for (ShipId id = 1; id <= 4; ++id) {
    if (flight.Why(id).role == "top_cover") cover.push_back(id);
  }
  ASSERT_EQ(cover.size(), 2);
  Range height_m;
  flight.before_physics = [&] {
    for (const ShipId id : cover) height_m.Add(flight.craft(id).position().z());
  };
  EXPECT_TRUE(flight.FlyUntil([&] { return !flight.alive(11); }, 120));
  EXPECT_GT(height_m.least, 1500);
}

TEST(Bombers, HitAFighterWithTheirTurret) {
  Flight flight(OpenSky());
  flight.Add(1, As(ShipSpec::Bomber(), Aircraft({0, 0, 1500}, 0, 90)));
  flight.GoTo(1, {20'000, 0, 1500}, 100);
  flight.AddHostFlown(2, Aircraft({-500, 60, 1560}, 0, 105, 2));
  flight.Fly(25);
  EXPECT_GT(flight.figures().hits, 5);
}

TEST(Bombers, DiveAndWeaveUnderAttackAndStillArrive) {
  for (const double height_m : {2000, 300}) {
    SCOPED_TRACE(height_m);
    Flight flight(OpenSky());
    const Craft& bomber =
        flight.Add(1, As(Harmless(ShipSpec::Bomber()), Aircraft({0, 0, height_m}, 0, 90)));
    const OrderId order = flight.GoTo(1, {7000, 0, height_m}, 100);
    flight.Add(2, As(Harmless(), Aircraft({-1500, 0, height_m + 100}, 0, 140, 2)));
    flight.pilots().GiveOrder(2, Attack{1});
    Range bank_deg;
    flight.before_physics = [&] { bank_deg.Add(bomber.air.bank_deg); };
    const Extremes seen = Watch(flight, 1, 50);
    ASSERT_TRUE(flight.alive(1));
    EXPECT_GT(bank_deg.most, 30);
    EXPECT_LT(bank_deg.least, -30);
    EXPECT_GT(seen.height_m.least, 50);
    EXPECT_EQ(seen.height_m.least<height_m - 200, height_m> 1000);
    EXPECT_LT(seen.load_g.most, 3.5);
    EXPECT_EQ(flight.Await(order, 200), Outcome::kArrived);
  }
}

}  // namespace
}  // namespace sortie::testing
