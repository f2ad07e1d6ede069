#include "hosts/arena/tally.h"

#include <gtest/gtest.h>

#include <cmath>

namespace sortie::arena {
namespace {

// Runs `step(time, craft, happenings)` at 20 Hz.
template <class Step>
Figures Count(double seconds, Step step) {
  Tally tally;
  std::map<ShipId, Craft> crafts = {{1, {.id = 1}}};
  for (int tick = 1; tick <= seconds * 20; ++tick) {
    Happenings happenings;
    step(tick / 20.0, crafts[1], happenings);
    tally.Count(tick / 20.0, 0.05, crafts, happenings);
  }
  return tally.Total();
}

int WallHits(const std::vector<std::pair<double, double>>& spells) {
  return Count(10,
               [&](double time_s, Craft&, Happenings& happenings) {
                 for (const auto& [from_s, to_s] : spells) {
                   if (time_s > from_s - 0.01 && time_s < to_s + 0.01)
                     happenings.contacts.push_back({1, {}, {0, 0, -1}, 0});
                 }
               })
      .wall_hits;
}

TEST(Tally, CountsContactsAsHits) {
  EXPECT_EQ(WallHits({{1, 1}}), 1);
  EXPECT_EQ(WallHits({{1, 1}, {1.4, 1.4}}), 1) << "under half a second apart";
  EXPECT_EQ(WallHits({{1, 1}, {1.5, 1.5}}), 2);
  EXPECT_EQ(WallHits({{1, 4.5}}), 4) << "a lasting contact counts again every second";
}

TEST(Tally, SortsHitsBySideAndSpeed) {
  const Figures figures = Count(1, [](double time_s, Craft&, Happenings& happenings) {
    if (time_s == 0.5) happenings.contacts.push_back({1, {}, {0.2, -0.9, 0.1}, 12});
  });
  EXPECT_EQ(figures.wall_hits_by_side, (std::array{0, 0, 0, 1, 0, 0}));
  EXPECT_EQ(figures.wall_hits_by_speed, (std::array{0, 0, 1, 0}));
}

TEST(Tally, SwingingOnTheSpotIsStalledUnlessItHitsAnEnemy) {
  const auto swing = [](bool hits) {
    return Count(10,
                 [hits](double time_s, Craft& craft, Happenings& happenings) {
                   craft.pose.setOrigin({5 * std::sin(3 * time_s), 0, 0});
                   if (hits && time_s == 5) happenings.hits.push_back({2, 1, false, false});
                 })
        .stalled_s;
  };
  EXPECT_NEAR(swing(false), 10, 0.11);
  EXPECT_EQ(swing(true), 0);
  EXPECT_EQ(Count(10,
                  [](double t, Craft& craft, Happenings&) {
                    craft.pose.setOrigin({5 * t, 0, 0});
                  })
                .stalled_s,
            0);
}

TEST(Tally, CirclingASpotIsStalled) {
  const auto circle = [](double radius_m) {
    return Count(10,
                 [=](double time_s, Craft& craft, Happenings&) {
                   craft.pose.setOrigin(btVector3(radius_m, 0, 0).rotate({0, 0, 1}, 1.5 * time_s));
                 })
        .stalled_s;
  };
  EXPECT_NEAR(circle(5.8), 10, 0.11);
  EXPECT_EQ(circle(6.2), 0);
}

TEST(Tally, OverASecondOfHighAlphaOrSideslipIsADeparture) {
  const auto departures = [](const AirData& air, double for_s) {
    return Count(5,
                 [&](double time_s, Craft& craft, Happenings&) {
                   craft.spec.airframe.emplace();
                   craft.air = time_s < for_s ? air : AirData();
                 })
        .departures;
  };
  EXPECT_EQ(departures({.alpha_deg = 23}, 3), 1);
  EXPECT_EQ(departures({.sideslip_deg = -26}, 3), 1);
  EXPECT_EQ(departures({.sideslip_deg = 26}, 0.9), 0);
  EXPECT_EQ(departures({.alpha_deg = 21, .sideslip_deg = 24}, 3), 0);
}

TEST(Referee, AFightIsDecidedWhenMoreThanHalfOfADestroyedSideFellToTheEnemy) {
  using enum Happenings::Loss::Cause;
  const auto winner = [](int ships, const std::vector<Happenings::Loss::Cause>& losses) {
    Referee referee(ships);
    for (const auto cause : losses) referee.CountLoss(1, cause);
    EXPECT_EQ(referee.is_over(), std::ssize(losses) == ships);
    return referee.winner();
  };
  EXPECT_EQ(winner(1, {kEnemyFire}), 0U);
  EXPECT_EQ(winner(1, {kLevel}), std::nullopt);
  EXPECT_EQ(winner(4, {kLevel, kCollision, kFriendlyFire, kEnemyFire}), std::nullopt);
  EXPECT_EQ(winner(4, {kLevel, kLevel, kEnemyFire, kEnemyFire}), std::nullopt);
  EXPECT_EQ(winner(4, {kEnemyFire, kEnemyFire, kEnemyFire, kLevel}), 0U);
  EXPECT_EQ(winner(4, {kEnemyFire, kEnemyFire, kEnemyFire}), std::nullopt);
}

}  // namespace
}  // namespace sortie::arena
