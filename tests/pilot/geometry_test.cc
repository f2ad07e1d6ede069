#include "pilot/engine/world.h"
#include "pilot/space/primitives.h"
#include "pilot/space/ship_index.h"
#include "pilot/weapon/lead.h"
#include "tests/support/properties.h"

namespace sortie::pilot {
namespace {

template <class Measure>
float LeastOver(const Triangle& triangle, Measure measure) {
  constexpr int kSteps = 30;
  float least = kFar;
  for (int i = 0; i <= kSteps; ++i) {
    for (int j = 0; i + j <= kSteps; ++j) {
      least = std::min(
          least, measure(Vec3((triangle[0] * i + triangle[1] * j + triangle[2] * (kSteps - i - j)) /
                              kSteps)));
    }
  }
  return least;
}

Triangle AnyTriangle() {
  Triangle triangle;
  for (Vec3& corner : triangle) corner = AnyVector(-8, 8);
  if (AnyNumber(0, 1) < 0.2F) triangle[2] = triangle[1];
  return triangle;
}

TEST(Triangle, TheNearestPointIsAsNearAsAnySample) {
  ExpectProperty([] {
    const Triangle triangle = AnyTriangle();
    const float sampled = LeastOver(triangle, [](const Vec3& point) { return point.norm(); });
    RC_ASSERT(NearestToOrigin(triangle).norm() <= sampled + 1e-3F);
    RC_ASSERT(NearestToOrigin(triangle).norm() >= sampled - 0.6F);
  });
}

TEST(Triangle, ASweptGapIsNeverOverstatedNorFarUnderstated) {
  ExpectProperty([] {
    const Triangle triangle = AnyTriangle();
    const Vec3 half_size = AnyVector(0, 2).array() + 0.1F;
    const Vec3 half_move = AnyVector(-3, 3);
    const float sampled = LeastOver(triangle, [&](const Vec3& point) {
      float least = kFar;
      for (int step = -15; step <= 15; ++step) {
        least = std::min(
            least, ((point - half_move * step / 15).cwiseAbs() - half_size).cwiseMax(0).norm());
      }
      return least;
    });
    const Triangles triangles = {WideVec3::All(triangle[0]), WideVec3::All(triangle[1]),
                                 WideVec3::All(triangle[2])};
    const float gap = SweptBoxGaps(half_size, half_move, triangles, kFar, kAllLanes).size_m[0];
    RC_ASSERT(gap <= sampled + 1e-3F);
    RC_ASSERT(std::max(gap, 0.0F) >= sampled / 2 - 0.5F);
  });
}

TEST(ShipIndex, FindsWhatASearchOfAllShipsFinds) {
  v1::VehicleType sheet;
  sheet.mutable_hull()->set_length_m(2);
  const auto vehicle = MakeVehicle(sheet);
  ExpectProperty([&] {
    Ships ships(1 + static_cast<size_t>(AnyNumber(0, 150)));
    for (uint32_t i = 0; i < ships.size(); ++i) {
      ships[i] = {.motion = {AnyVector(-100, 100).cast<double>()},
                  .vehicle = vehicle,
                  .handle = {i, 1},
                  .team = 1 + i % 3,
                  .present = true};
    }
    const Relations relations;
    ShipIndex index(relations);
    index.Rebuild(ships);
    const ShipIndex::Query query{.asker = ships.data(),
                                 .from = ships[0].motion.position,
                                 .span = AnyVector(-50, 50) * std::round(AnyNumber(0, 1)),
                                 .side = ShipIndex::Side::kEnemies};
    std::vector<float> expected;
    for (const Ship& ship : ships) {
      const Vec3 start = Between(ship.motion.position, query.from);
      if (ship.team != 1)
        expected.push_back(
            std::max(0.0F, (start + query.span * NearestShare(start, query.span)).norm() - 1));
    }
    std::ranges::sort(expected);
    expected.resize(std::min(expected.size(), query.count));
    const ShipIndex::Found found = index.Nearest(query);
    RC_ASSERT(found.size == expected.size());
    for (size_t i = 0; i < found.size; ++i)
      RC_ASSERT(std::abs(found.distances_m[i] - expected[i]) < 1e-3F);
  });
}

TEST(Level, AnswersForRotatedAndScaledPiecesFarFromTheOrigin) {
  const Position far(1e9, -1e9, 0);
  Level level;
  Primitives primitives(level);
  primitives.PlaceBox("slab", {far, Quat(Eigen::AngleAxisf(kPi / 2, Vec3::UnitZ())), {100, 2, 10}});
  primitives.PlaceCapsule("ball", {far + Position(0, 0, 500)}, 100, 0);
  level.Commit();
  EXPECT_NEAR(level.Raycast(far + Position(-20, 45, 0), Vec3::UnitX(), 100), 19, 1e-3);
  EXPECT_EQ(level.Raycast(far + Position(-20, 55, 0), Vec3::UnitX(), 100), 100);
  const Level::Surface surface = level.Nearest(far + Position(4, 0, 9), 50);
  EXPECT_NEAR(surface.distance_m, 5, 1e-3);
  EXPECT_TRUE(surface.away.isApprox(Vec3(0.6F, 0, 0.8F), 1e-3F));
  EXPECT_NEAR(level.Nearest(far + Position(0, 0, 390), 50).distance_m, 9.8, 0.21);
}

TEST(Lead, ARoundMeetsAnAcceleratingTarget) {
  ExpectProperty([] {
    const Vec3 position = AnyVector(-140, 140);
    const Vec3 velocity = AnyVector(-40, 40);
    const Vec3 acceleration = AnyVector(-12, 12);
    RC_PRE(position.norm() > 1);
    const Lead lead = SolveLead(position, velocity, acceleration, {300}).value();
    const Vec3 target =
        position + velocity * lead.flight_s + acceleration * Square(lead.flight_s) / 2;
    RC_ASSERT((lead.direction * 300 * lead.flight_s - target).norm() < 0.05F);
  });
  EXPECT_FALSE(SolveLead({100, 0, 0}, {400, 0, 0}, Vec3::Zero(), {300}));
}

}  // namespace
}  // namespace sortie::pilot
