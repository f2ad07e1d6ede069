#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

btVector3 PostOf(ShipId id) {
  return btVector3(static_cast<int>(id % 12), static_cast<int>(id / 12), 0) * 2000;
}

// Ships far apart, each of which flies a square of its own.
void AddSentries(Flight& flight, ShipId first, ShipId last, const std::string& doctrine = "") {
  for (ShipId id = first; id <= last; ++id) {
    flight.Add(id, {.position = PostOf(id), .doctrine = doctrine});
    Patrol patrol;
    for (const btVector3& corner : {btVector3(150, 0, 0), {150, 150, 40}, {0, 150, 0}, {0, 0, 0}})
      patrol.points.push_back(flight.match.engine().Point(PostOf(id) + corner));
    flight.pilots().GiveOrder(id, patrol);
  }
}

std::array<float, 6> SticksOf(const Craft& craft) {
  const Controls& it = craft.controls;
  return {it.pitch, it.yaw, it.roll, it.throttle, it.strafe_right, it.strafe_up};
}

// Of the ticks in two seconds, for all ships.
double ShareOfFreshCommands(Flight& flight) {
  std::map<ShipId, std::array<float, 6>> last;
  int fresh = 0;
  for (int tick = 0; tick < 120; ++tick) {
    flight.Step();
    for (const auto& [id, craft] : flight.match.crafts())
      fresh += std::exchange(last[id], SticksOf(craft)) != SticksOf(craft) ? 1 : 0;
  }
  return fresh / (120.0 * static_cast<double>(last.size()));
}

TEST(LevelOfDetail, CommandsAreHeldOnlyInALargeWorldAndByDoctrine) {
  for (const auto& [ships, sheet, is_held] :
       {std::tuple(100, "", true), {100, "calm_hz: 60", false}, {99, "", false}}) {
    SCOPED_TRACE(::testing::Message() << ships << " " << sheet);
    Flight flight;
    AddSentries(flight, 1, ships, flight.Doctrine(sheet));
    flight.Fly(6);
    EXPECT_NEAR(ShareOfFreshCommands(flight), is_held ? 0.25 : 1, 0.1);
  }
}

TEST(LevelOfDetail, AnOrderIsAnsweredOnTheNextTick) {
  Flight flight;
  AddSentries(flight, 1, 110);
  flight.Fly(6);
  for (ShipId id = 1; id <= 12; ++id) {
    const std::array before = SticksOf(flight.craft(id));
    flight.GoTo(id, PostOf(id) - btVector3(0, 0, 500));
    flight.Step();
    EXPECT_NE(SticksOf(flight.craft(id)), before);
  }
}

TEST(LevelOfDetail, OneThatFightsAShipOfTheHostsIsFlownOnEveryTick) {
  for (const FlownBy flown_by : {FlownBy::kHost, FlownBy::kSortie}) {
    Flight flight;
    AddSentries(flight, 1, 110);
    flight.Add(200, {.position = PostOf(1) + btVector3(-900, 300, 0),
                     .velocity = {0, 10, 0},
                     .team = 2,
                     .flown_by = flown_by});
    flight.pilots().GiveOrder(1, Attack{200});
    flight.Fly(6);
    int fresh = 0;
    for (int tick = 0; tick < 60; ++tick) {
      const std::array before = SticksOf(flight.craft(1));
      flight.Step();
      fresh += SticksOf(flight.craft(1)) != before ? 1 : 0;
    }
    EXPECT_NEAR(fresh, flown_by == FlownBy::kHost ? 60 : 15, 3);
  }
}

TEST(LevelOfDetail, ATargetIsExplainedByItsNearestRivals) {
  Flight flight;
  AddSentries(flight, 1, 100);
  for (int i = 0; i < 7; ++i) {
    flight.Add(201 + i, {.position = PostOf(1) + btVector3(-400 - 100 * i, 0, 0), .team = 2});
    flight.pilots().GiveOrder(201 + i, Hold{});
  }
  Order order = Engage{};
  order.press_on = true;
  flight.pilots().GiveOrder(1, order);
  flight.Fly(6);
  flight.Why(1);
  flight.Fly(0.1);
  const Explanation why = flight.Why(1);
  ASSERT_EQ(why.targets.size(), 4U);
  EXPECT_EQ(why.targets[0].ship_id, why.target_id);
}

TEST(LevelOfDetail, EveryMemberOfASquadHasItsOwnTargetExplained) {
  Flight flight;
  AddSentries(flight, 1, 100);
  Squad squad{.id = 1};
  for (ShipId id = 201; id <= 208; ++id) {
    const double aside_m = 40.0 * static_cast<double>(id - 200);
    flight.Add(id, {.position = {-5000, aside_m, 0},
                    .doctrine = flight.Doctrine("teamwork { ships_per_target: 1 }")});
    flight.Add(id + 100, {.position = {-4000, aside_m, 0}, .team = 2});
    squad.member_ids.push_back(id);
  }
  flight.pilots().SetSquad(squad);
  flight.pilots().GiveSquadOrder(1, Engage{});
  flight.Fly(4);
  std::set<ShipId> targets;
  for (const ShipId id : squad.member_ids) {
    flight.Why(id);
    flight.Fly(0.1);
    const Explanation why = flight.Why(id);
    if (!why.target_id) continue;
    targets.insert(*why.target_id);
    EXPECT_EQ(std::ranges::count(why.targets, *why.target_id, &TargetScore::ship_id), 1);
  }
  EXPECT_GT(targets.size(), 4U);
}

TEST(LevelOfDetail, HeldCommandsStayWithTheirShipsAsOthersComeAndGo) {
  Flight steady;
  Flight churning;
  for (Flight* flight : {&steady, &churning}) {
    AddSentries(*flight, 1, 130);
    flight->Fly(8);
  }
  for (ShipId id = 1; id <= 20; ++id) {
    churning.match.Remove(id, /*destroyed=*/false);
    if (id % 4 == 0) AddSentries(churning, 200 + id, 201 + id);
    for (Flight* flight : {&steady, &churning}) flight->Step();
    for (ShipId other = 21; other <= 130; ++other)
      ASSERT_EQ(SticksOf(churning.craft(other)), SticksOf(steady.craft(other))) << id;
  }
}

TEST(LevelOfDetail, AskingWhyIsAnsweredAndChangesNothing) {
  Flight quiet;
  Flight asked;
  for (Flight* flight : {&quiet, &asked}) {
    AddSentries(*flight, 1, 100);
    flight->Fly(6);
  }
  for (ShipId id = 1; id <= 6; ++id) {
    asked.Why(id);
    for (Flight* flight : {&quiet, &asked}) flight->Fly(4.0 / 60);
    EXPECT_EQ(asked.Why(id).state, "patrol");
  }
  for (ShipId id = 1; id <= 100; ++id) EXPECT_EQ(asked.craft(id).pose, quiet.craft(id).pose);
}

TEST(LevelOfDetail, OneShipOfManyThatIsWiredBackwardsIsStillFound) {
  Flight flight;
  AddSentries(flight, 1, 120);
  int wired = 0;
  flight.match.wiring = [&](Controls& controls) { controls.yaw *= ++wired % 120 == 0 ? -1 : 1; };
  flight.Fly(20);
  ASSERT_EQ(flight.problems.size(), 1U);
  EXPECT_THAT(flight.problems[0].message, ::testing::HasSubstr("ship 120: yaw is wired backwards"));
}

}  // namespace
}  // namespace sortie::testing
