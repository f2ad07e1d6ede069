// Gravity that varies with place.
#include "tests/support/flight.h"

namespace sortie::testing {
namespace {

constexpr double kRadiusM = 1000;
constexpr double kPullMps2 = 12;

struct Orbiter {
  Orbiter(bool is_declared, double side_mps2)
      : flight({.scenery = {.balls = {{{0, 0, 0}, kRadiusM}}}}) {
    const ShipSpec truth{.sideways_mps2 = side_mps2, .vertical_mps2 = side_mps2};
    ShipSpec declared = truth;
    declared.falls = is_declared;
    if (is_declared) {
      flight.pilots().PlaceZone("planet", {.kind = Zone::Kind::kGravity,
                                           .shape = Zone::Sphere{kRadiusM},
                                           .gravity_mps2 = kPullMps2});
    }
    flight.Add(1, {.position = {0, 0, 1400}, .declared = declared, .truth = truth});
    flight.before_physics = [this] {
      const btVector3 radii = flight.craft(1).position() / kRadiusM;
      flight.craft(1).velocity -= radii * (kPullMps2 / 60 / std::pow(radii.length(), 3));
    };
  }

  Flight flight;
};

const btVector3 kGoals[] = {{0, 0, 1}, {1, 0, 0}, {0, 0.6, -0.8}};

TEST(Planets, AShipReachesGoalsJustOverAPlanetThatNobodyToldItOf) {
  Orbiter orbiter(/*is_declared=*/false, 20);
  Flight& flight = orbiter.flight;
  for (const btVector3& up : kGoals) {
    EXPECT_EQ(flight.Await(flight.GoTo(1, up * (kRadiusM + 30)), 120), Outcome::kArrived);
    flight.Fly(5);
  }
  EXPECT_EQ(flight.figures().wall_hits, 0);
}

TEST(Planets, AShipStandsUprightAllRoundAPlanetThatIsDeclared) {
  Orbiter orbiter(/*is_declared=*/true, 15);
  Flight& flight = orbiter.flight;
  for (const btVector3& up : kGoals) {
    EXPECT_EQ(flight.Await(flight.GoTo(1, up * (kRadiusM + 30)), 150), Outcome::kArrived);
    flight.Fly(8);
    EXPECT_LT(btDegrees(flight.craft(1).pose.getBasis().getColumn(2).angle(up)), 2);
    EXPECT_LT(flight.craft(1).position().distance(up * (kRadiusM + 30)), 1);
  }
  EXPECT_EQ(flight.figures().wall_hits, 0);
  EXPECT_THAT(flight.problems, ::testing::IsEmpty());
}

TEST(Planets, OneWithNoPullOrOfAnotherShapeIsRefused) {
  Flight flight;
  flight.pilots().PlaceZone("a", {.kind = Zone::Kind::kGravity, .shape = Zone::Sphere{10}});
  flight.pilots().PlaceZone(
      "b", {.kind = Zone::Kind::kGravity, .shape = Zone::Box{{1, 1, 1}}, .gravity_mps2 = 1});
  flight.Step();
  ASSERT_EQ(flight.problems.size(), 2);
  EXPECT_EQ(flight.problems[0].field, "gravity_mps2");
  EXPECT_THAT(flight.problems[1].message, ::testing::HasSubstr("sphere"));
}

}  // namespace
}  // namespace sortie::testing
