#include <cmath>

#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAre;

const ShipSpec kToothless{.weapons = {{.damage = 0}}};

// Ships `first` and on, in a line along Y, as squad `first`.
void AddSquad(Flight& flight, ShipId first, int size, const std::string& doctrine = "",
              const btVector3& at = {0, 0, 0}) {
  Squad squad{.id = first};
  for (int i = 0; i < size; ++i) {
    flight.Add(
        first + i,
        {.position = at + btVector3(0, 25.0 * i, 0), .declared = kToothless, .doctrine = doctrine});
    squad.member_ids.push_back(first + i);
    flight.Why(first + i);
  }
  flight.pilots().SetSquad(squad);
}

Craft& AddFoe(Flight& flight, ShipId id, const btVector3& position,
              const btVector3& velocity = {0, 0, 0}, const std::string& sheet = "") {
  ShipSpec spec = kToothless;
  spec.extra_sheet = sheet;
  Craft& enemy = flight.Add(id, {.position = position,
                                 .velocity = velocity,
                                 .team = 2,
                                 .declared = spec,
                                 .flown_by = FlownBy::kHost});
  enemy.controls.boost = true;
  return enemy;
}

// 0 stands for none.
std::vector<ShipId> Targets(Flight& flight, ShipId first, int count) {
  std::vector<ShipId> targets;
  for (ShipId id = first; id < first + count; ++id)
    targets.push_back(flight.Why(id).target_id.value_or(0));
  return targets;
}

// Keeps the enemy's gun on the ship.
void Snipe(Flight& flight, Craft& enemy, ShipId at) {
  flight.before_physics = [&flight, &enemy, at] {
    enemy.pose.setRotation(
        shortestArcQuat({1, 0, 0}, (flight.craft(at).position() - enemy.position()).normalized()));
    enemy.controls.fire = 1;
  };
}

TEST(Leaders, ANoviceSendsOneShipATargetAndAnExpertTwo) {
  for (const bool expert : {false, true}) {
    Flight flight;
    AddSquad(flight, 1, 4, expert ? "hard" : "easy");
    for (int i = 0; i < 5; ++i) AddFoe(flight, 20 + i, {1000.0 + 700 * i, 0, 0});
    flight.pilots().GiveSquadOrder(1, Engage{});
    flight.Fly(1);
    EXPECT_THAT(Targets(flight, 1, 4), expert ? UnorderedElementsAre(20, 20, 21, 21)
                                              : UnorderedElementsAre(20, 21, 22, 23));
  }
}

TEST(Leaders, AnExpertWithNumbersAndHeightKeepsTheRestAbove) {
  for (const auto& [doctrine, height_m, covers] :
       {std::tuple("hard", 300.0, true), {"hard", 0.0, false}, {"medium", 300.0, false}}) {
    Flight flight({.hz = 20});
    AddSquad(flight, 1, 4, doctrine, {0, 0, height_m});
    AddFoe(flight, 20, {400, 0, 0});
    flight.pilots().GiveSquadOrder(1, Engage{});
    flight.Fly(0.5);
    EXPECT_EQ(std::ranges::count(Targets(flight, 1, 4), 20), covers ? 2 : 4)
        << doctrine << height_m;
    if (!covers) continue;
    flight.Fly(25);
    EXPECT_EQ(flight.Why(1).role, "top_cover");
    EXPECT_LT(flight.craft(1).position().distance({400, 0, 250}), 30);
    AddFoe(flight, 21, {900, 0, 400});
    flight.Fly(1);
    EXPECT_THAT(Targets(flight, 1, 4), UnorderedElementsAre(20, 20, 21, 21));
  }
}

TEST(Leaders, AnAceDeclinesHopelessOddsAndSaysWhyButANoviceGoesIn) {
  for (const bool ace : {true, false}) {
    Flight flight;
    AddSquad(flight, 1, 2, ace ? "ace" : "easy");
    for (int i = 0; i < 8; ++i) AddFoe(flight, 20 + i, {1500, 30.0 * i, 0});
    flight.pilots().GiveSquadOrder(1, Engage{});
    flight.Fly(3);
    EXPECT_EQ(flight.craft(1).position().x() < 5, ace);
    std::erase_if(flight.events,
                  [](const Event& event) { return event.kind == Event::Kind::kRadio; });
    ASSERT_EQ(flight.events.size(), ace ? 1 : 0);
    if (!ace) continue;
    EXPECT_EQ(flight.events[0].kind, Event::Kind::kDecline);
    EXPECT_EQ(flight.events[0].reason, "outnumbered");
  }
}

TEST(Leaders, SquadsOfOneTeamSpreadOverTheirTargets) {
  Flight flight;
  for (int i = 0; i < 3; ++i) {
    AddSquad(flight, 1 + 2 * i, 2, "", {0, 50.0 * i, 0});
    AddFoe(flight, 20 + i, {1000.0 + 40 * i, 0, 0});
    flight.pilots().GiveSquadOrder(1 + 2 * i, Engage{});
  }
  flight.Fly(2);
  EXPECT_THAT(Targets(flight, 1, 6), UnorderedElementsAre(20, 20, 21, 21, 22, 22));
}

TEST(Leaders, ASuccessorCarriesOnTheOrderWithinASecond) {
  Flight flight;
  AddSquad(flight, 1, 3);
  const OrderId order =
      flight.pilots().GiveSquadOrder(1, Patrol{.points = {{200, 0, 0}, {200, 300, 0}}, .laps = 1});
  ASSERT_TRUE(flight.FlyUntil([&] { return !flight.events.empty(); }, 15));
  flight.match.Remove(1, true);
  EXPECT_TRUE(flight.FlyUntil(
      [&] { return flight.Why(2).state == "patrol" && flight.Why(2).wanted_velocity.y > 20; },
      0.2));
  EXPECT_EQ(flight.Await(order, 20), Outcome::kCompleted);
  EXPECT_EQ(flight.events.back().squad_id, 1);
  EXPECT_LT(flight.craft(3).position().distance(flight.craft(2).position()), 40);
}

TEST(Wingmen, KeepTheirFormationOnAPilotOrAPlayer) {
  for (const auto& [formation, place] : {std::pair(Formation::kWedge, btVector3(-21.2, 21.2, 0)),
                                         {Formation::kLineAbreast, {0, 30, 0}},
                                         {Formation::kTrail, {-60, 0, 0}},
                                         {Formation::kEchelon, {-42.4, -42.4, 0}}}) {
    Flight flight({.hz = 30});
    const bool player = formation >= Formation::kTrail;
    AddSquad(flight, 1, 3);
    flight.pilots().SetSquad(
        {.id = 1, .member_ids = {1, 2, 3}, .formation = formation, .spacing_m = 30});
    if (player) {
      flight.pilots().HandOver(1, FlownBy::kHost);
      flight.craft(1).velocity = {25, 0, 0};
    } else {
      flight.pilots().GiveSquadOrder(1, GoTo{{3000, 0, 0}});
    }
    flight.Fly(15);
    EXPECT_GT(flight.craft(1).position().x(), 300);
    EXPECT_LT((flight.craft(3).position() - flight.craft(1).position()).distance(place), 3);
    EXPECT_EQ(flight.figures().ship_collisions, 0);
  }
}

TEST(Leaders, SlowDownForAWingmanThatHasFallenBehind) {
  Flight flight({.hz = 30});
  ShipSpec spec = kToothless;
  spec.boost_mps = spec.cruise_mps;
  flight.Add(1, {.declared = spec});
  flight.Add(2, {.position = {-250, 0, 0}, .declared = spec});
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2}, .spacing_m = 30});
  flight.pilots().GiveSquadOrder(1, GoTo{{3000, 0, 0}});
  flight.Fly(20);
  EXPECT_LT(flight.craft(1).position().distance(flight.craft(2).position()), 50);
  EXPECT_GT(flight.craft(1).velocity.length(), 0.75 * spec.cruise_mps);
}

TEST(Wingmen, TurnOnAnEnemyThatThreatensThemOrTheirLeader) {
  for (const auto& [victim, rule] :
       {std::pair<ShipId, std::string>(2, "defends_itself"), {1, "covers_leader"}}) {
    for (const bool allowed : {true, false}) {
      Flight flight;
      AddSquad(flight, 1, 2,
               flight.Doctrine("teamwork { " + rule + (allowed ? ": true }" : ": false }")));
      AddFoe(flight, 20, {3000, 0, 0});
      Snipe(flight, AddFoe(flight, 21, {60, victim == 1 ? -90.0 : 110.0, 0}), victim);
      flight.pilots().GiveSquadOrder(1, Attack{20});
      flight.Fly(1.5);
      EXPECT_THAT(Targets(flight, 1, 2), ElementsAre(20, allowed ? 21 : 20)) << rule;
    }
  }
}

TEST(Wingmen, ReturnWhenDrawnTooFarFromTheirLeader) {
  Flight flight({.hz = 20});
  AddSquad(flight, 1, 2);
  flight.pilots().HandOver(1, FlownBy::kHost);
  AddFoe(flight, 20, {200, 0, 0}, {25, 0, 0});
  flight.pilots().GiveSquadOrder(1, Engage{});
  ASSERT_TRUE(flight.FlyUntil([&] { return flight.Why(2).role == "rejoining"; }, 40));
  EXPECT_NEAR(flight.craft(2).position().length(), 600, 40);
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.craft(2).position().length() < 310; }, 20));
}

TEST(SquadOrders, HoldFireAndRegroupBreakOffAFight) {
  Flight flight({.hz = 30});
  AddSquad(flight, 1, 3, "easy");
  for (int i = 0; i < 3; ++i) AddFoe(flight, 20 + i, {250, 300.0 * (i - 1), 0});
  flight.pilots().GiveSquadOrder(1, Engage{});
  flight.Fly(10);
  ASSERT_GT(flight.figures().shots, 0);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}, .hold_fire = true});
  flight.Fly(0.1);
  const int shots = flight.figures().shots;
  flight.Fly(2);
  EXPECT_EQ(flight.figures().shots, shots);
  flight.pilots().SetSquad({.id = 1, .member_ids = {1, 2, 3}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Regroup{}), 30), Outcome::kCompleted);
  EXPECT_EQ(flight.figures().shots, shots);
  for (const ShipId id : {2, 3})
    EXPECT_LT(flight.craft(id).position().distance(flight.craft(1).position()), 45);
}

TEST(SquadOrders, AnEscortStaysByItsWardAndTakesItsAttackerFirst) {
  Flight flight({.hz = 30});
  AddSquad(flight, 1, 2);
  Craft& ward =
      flight.Add(9, {.position = {200, 0, 0}, .velocity = {15, 0, 0}, .flown_by = FlownBy::kHost});
  AddFoe(flight, 20, {400, 900, 0});
  const OrderId order = flight.pilots().GiveSquadOrder(1, Escort{9});
  flight.Fly(25);
  EXPECT_LT(flight.craft(1).position().distance(ward.position()), 80);
  AddFoe(flight, 21, ward.position() + btVector3(0, 170, 0));
  Snipe(flight, AddFoe(flight, 22, ward.position() + btVector3(0, -190, 0)), 9);
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        return Targets(flight, 1, 2) == std::vector<ShipId>{22, 22};
      },
      7));
  flight.before_physics = {};
  flight.match.Remove(9, true);
  EXPECT_EQ(flight.Await(order, 1), Outcome::kTargetDestroyed);
}

TEST(SquadOrders, AtMostThreeOfTenGuardsChaseADecoyAndTheyComeBack) {
  for (const int squad_size : {1, 5, 10}) {
    Flight flight({.hz = 20});
    for (int first = 1; first <= 10; first += squad_size) {
      AddSquad(flight, first, squad_size, flight.Doctrine("filters { max_intercept_s: 1e6 }"),
               {0, 25.0 * first - 130, 0});
      flight.pilots().GiveSquadOrder(first, Guard{{0, 0, 0}, 600});
    }
    AddFoe(flight, 20, {200, 0, 0}, {55, 0, 0});
    std::set<ShipId> chasers;
    flight.before_physics = [&] {
      EXPECT_LE(std::ranges::count(Targets(flight, 1, 10), 20), 3);
      for (ShipId id = 1; id <= 10; ++id) {
        if (flight.craft(id).position().length() > 400) chasers.insert(id);
      }
    };
    flight.Fly(45);
    EXPECT_THAT(chasers.size(), ::testing::AllOf(::testing::Ge(1), ::testing::Le(3))) << squad_size;
    for (ShipId id = 1; id <= 10; ++id)
      EXPECT_LT(flight.craft(id).position().length(), 330) << squad_size;
  }
}

TEST(SquadOrders, APatrolIsNotDrawnOnForEver) {
  Flight flight({.hz = 20});
  flight.Add(1, {.declared = kToothless});
  AddFoe(flight, 20, {150, 0, 0}, {25, 0, 0});
  flight.pilots().GiveOrder(1, Patrol{{{0, 0, 0}, {0, 100, 0}}});
  flight.Fly(40);
  EXPECT_LT(flight.craft(1).position().length(), 150);
}

TEST(SquadOrders, AMembersOwnOrderComesFirst) {
  Flight flight({.hz = 30});
  AddSquad(flight, 1, 2);
  flight.pilots().GiveSquadOrder(1, Hold{});
  EXPECT_EQ(flight.Await(flight.GoTo(2, {200, 0, 0}), 15), Outcome::kArrived);
  flight.Fly(15);
  EXPECT_LT(flight.craft(2).position().length(), 30);
}

TEST(SquadOrders, AreCancelledWhenTheirSubjectJoinsOrTheSquadIsDisbanded) {
  Flight flight;
  AddSquad(flight, 1, 2);
  flight.Add(3, {.position = {100, 0, 0}});
  const OrderId escort = flight.pilots().GiveSquadOrder(1, Escort{3});
  const OrderId hold = flight.pilots().AppendSquadOrder(1, Hold{});
  flight.Step();
  flight.pilots().SetSquad({.id = 1, .member_ids = {3, 1, 2}});
  EXPECT_EQ(flight.Await(escort, 0.1), Outcome::kCancelled);
  flight.pilots().SetSquad({.id = 2, .member_ids = {1, 2, 3}});
  EXPECT_EQ(flight.Await(hold, 0.1), Outcome::kCancelled);
}

TEST(Leaders, OneWithNothingToFireHandsOverTheAttack) {
  Flight flight({.hz = 20});
  AddSquad(flight, 1, 2);
  AddFoe(flight, 20, {1200, 0, 0});
  flight.pilots().SetAmmunition(1, 0, 0);
  flight.pilots().GiveSquadOrder(1, Attack{20});
  EXPECT_TRUE(flight.FlyUntil([&] { return flight.figures().hits > 0; }, 35));
  EXPECT_EQ(flight.Why(2).role, "leader");
}

TEST(Wingmen, TakeAShotThatTheyHaveWhileTheirOwnTargetIsOutOfReach) {
  Flight flight;
  AddSquad(flight, 1, 2, "ace");
  flight.craft(2).pose.setOrigin({0, 450, 0});
  AddFoe(flight, 20, {150, 0, 0});
  AddFoe(flight, 21, {0, 600, 0});
  flight.pilots().GiveSquadOrder(1, Engage{});
  flight.Fly(0.6);
  EXPECT_THAT(Targets(flight, 1, 2), ElementsAre(20, 21));
}

TEST(SquadOrders, BadSquadsAndOrdersAreRefused) {
  Flight flight;
  AddSquad(flight, 1, 2);
  AddFoe(flight, 20, {900, 0, 0});
  flight.pilots().SetSquad({.id = 5, .member_ids = {1, 20}});
  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(5, Engage{}), 1), Outcome::kRefused);
  EXPECT_EQ(flight.Await(flight.pilots().GiveSquadOrder(1, Escort{2}), 1), Outcome::kRefused);
  EXPECT_EQ(flight.problems.size(), 3);
}

TEST(Relations, DecideWhoIsAnEnemy) {
  Flight flight;
  flight.Add(1, {.declared = kToothless});
  flight.Add(2, {.position = {100, 0, 0}, .team = 7, .flown_by = FlownBy::kHost});
  flight.Add(3, {.position = {0, 900, 0}, .team = 4'000'000'000, .flown_by = FlownBy::kHost});
  flight.pilots().SetRelation(7, 1, Relation::kNeutral);
  flight.pilots().GiveOrder(1, Engage{});
  flight.Why(1);
  flight.Fly(1);
  EXPECT_EQ(flight.Why(1).target_id, 3);
  flight.pilots().SetRelation(1, 7, Relation::kEnemy);
  flight.pilots().SetRelation(1, 4'000'000'000, Relation::kAlly);
  flight.Fly(0.6);
  EXPECT_EQ(flight.Why(1).target_id, 2);
}

// What a lone pilot makes of one enemy.
TargetScore Verdict(const std::string& own_sheet, const std::function<void(Flight&)>& add_enemy,
                    double seconds = 0.2) {
  Flight flight({.hz = 20});
  flight.Add(1, {.declared = {.extra_sheet = own_sheet}});
  add_enemy(flight);
  flight.Fly(seconds);
  flight.pilots().GiveOrder(1, Engage{});
  flight.Why(1);
  flight.Step();
  return flight.Why(1).targets.at(0);
}

float Term(const TargetScore& score, const std::string& name) {
  const auto found = std::ranges::find(score.terms, name, &ScoreTerm::name);
  return found != score.terms.end() ? found->points : NAN;
}

TEST(Filters, RuleOutWhatCannotBeCaught) {
  const std::string slow_climber =
      "performance { ceiling_m: 3000 rows { altitude_m: 0 top_speed_mps: 55 climb_mps: 10 } }";
  const auto filter = [&](const btVector3& position, const btVector3& velocity,
                          const std::string& sheet = "") {
    return Verdict(
               slow_climber,
               [&](Flight& f) {
                 f.pilots().PlaceZone(
                     "home",
                     {Zone::Kind::kTerritory, {{0, 4000, 0}}, Zone::Box{{9000, 4000, 9000}}, 2});
                 AddFoe(f, 20, position, velocity, sheet);
               })
        .ruled_out_by;
  };
  EXPECT_EQ(filter({1000, 0, 0}, {40, 0, 0}), "");
  EXPECT_EQ(filter({1000, 0, 0}, {54, 0, 0}), "too_long");
  EXPECT_EQ(filter({0, 1000, 0}, {0, 40, 0}), "gets_home");
  EXPECT_EQ(filter({0, 0, 3100}, {0, 0, 0}), "above_ceiling");
  EXPECT_EQ(filter({0, 0, 1500}, {0, 0, 0}), "outclimbs");
  EXPECT_EQ(filter({0, 0, 1500}, {0, 0, 0}, slow_climber), "");
}

TEST(Scores, TakeSpeedAndClimbAtTheTargetsAltitudeOrFromItsFlight) {
  const TargetScore tabled = Verdict("", [](Flight& f) {
    AddFoe(f, 20, {2000, 0, 500}, {0, 0, 0}, R"(ship_class: "bomber" performance {
        rows { altitude_m: 0 top_speed_mps: 100 climb_mps: 20 } rows { altitude_m: 2000 top_speed_mps: 140 climb_mps: 12 } })");
  });
  constexpr float kScale = 0.2F;  // It turns round in 2 s.
  EXPECT_NEAR(Term(tabled, "speed"), 110 / 27.78, 0.01);
  EXPECT_NEAR(Term(tabled, "climb"), kScale * 1.8, 0.01);
  EXPECT_NEAR(Term(tabled, "height"), kScale * 0.25, 0.01);
  EXPECT_NEAR(Term(tabled, "class"), kScale * 0.5, 0.01);
  EXPECT_NEAR(Term(tabled, "intercept"), -std::hypot(2000, 500) / 55 / 60, 0.01);

  const TargetScore watched = Verdict("", [](Flight& f) {
    f.pilots().DefineVehicle("unknown", "hull { radius_m: 3 }");
    f.pilots().Spawn({.id = 20, .vehicle = "unknown", .team = 2, .flown_by = FlownBy::kHost});
    f.pilots().SetState(20, {.position = {900, 0, 0}, .velocity = {0, 80, 6}});
  });
  EXPECT_NEAR(Term(watched, "speed"), 80 / 27.78, 0.01);
  EXPECT_NEAR(Term(watched, "climb"), kScale * 0.6, 0.01);
}

TEST(Scores, TwoIdenticalEnemiesThatShootBackCauseNoDithering) {
  Flight flight({.hz = 30});
  flight.Add(1);
  for (const ShipId id : {2, 3})
    flight.Add(id,
               {.position = {150, id == 2 ? 90.0 : -90.0, 0}, .team = 2, .declared = kToothless});
  for (const ShipId id : {1, 2, 3}) flight.pilots().GiveOrder(id, Engage{});
  std::optional<ShipId> target;
  double switched_at_s = -9;
  EXPECT_TRUE(flight.FlyUntil(
      [&] {
        if (flight.match.crafts().size() < 3) return true;
        const std::optional<ShipId> last = std::exchange(target, flight.Why(1).target_id);
        if (last && last != target) {
          EXPECT_GT(flight.time_s() - std::exchange(switched_at_s, flight.time_s()), 5);
        }
        return false;
      },
      60));
}

}  // namespace
}  // namespace sortie::testing
