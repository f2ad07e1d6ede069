#include "pilot/families/thruster/avoidance/arcs.h"

#include "pilot/space/slice.h"
#include "tests/support/properties.h"

namespace sortie::pilot::thruster {
namespace {

constexpr float kHorizonS = 8;

struct Case {
  explicit Case(bool is_flat) : flat(is_flat) {}

  Vec3 Any(int most) const {
    const Vec3 vector = AnyVector(-most, most);
    return flat ? Flat(vector) : vector;
  }
  Arcs NoArcs() const { return Arcs(flat ? std::optional<Vec3>(Vec3::UnitZ()) : std::nullopt); }
  Ball AnyBall() const {
    const Ball ball{Any(200), Any(45), AnyNumber(3, 60)};
    RC_PRE(ball.position.norm() > 1.1F * ball.radius_m);
    return ball;
  }
  // Evenly spread.
  std::vector<Vec3> Sample() const {
    constexpr int kCount = 1500;
    std::vector<Vec3> directions;
    for (int i = 0; i < kCount; ++i) {
      const float z = flat ? 0 : (2 * static_cast<float>(i) + 1) / kCount - 1;
      const float angle = static_cast<float>(i) * (flat ? 2 * kPi / kCount : 2.399963F);
      directions.emplace_back(std::cos(angle) * std::sqrt(1 - z * z),
                              std::sin(angle) * std::sqrt(1 - z * z), z);
    }
    return directions;
  }

  bool flat;
};

float Miss(const Ball& ball, const Vec3& velocity) {
  const Vec3 span = (ball.velocity - velocity) * kHorizonS;
  return (ball.position + span * NearestShare(ball.position, span)).norm();
}

TEST(Arcs, HoldEveryDirectionThatMeetsTheBall) {
  ExpectProperty([](bool flat) {
    const Case space(flat);
    const Ball ball = space.AnyBall();
    const float speed_mps = AnyNumber(5, 80);
    Arcs arcs = space.NoArcs();
    arcs.Add(ball, speed_mps, kHorizonS);
    RC_ASSERT(arcs.all().size() <= (ball.velocity.norm() < speed_mps ? 1U : 2U));
    for (const Vec3& direction : space.Sample()) {
      if (Miss(ball, direction * speed_mps) < 0.95F * ball.radius_m)
        RC_ASSERT(arcs.Blocks(direction));
    }
  });
}

TEST(Arcs, InAPlaneHoldLittleElse) {
  ExpectProperty([] {
    const Case space(true);
    const Ball ball = space.AnyBall();
    const float speed_mps = AnyNumber(5, 80);
    Arcs arcs = space.NoArcs();
    arcs.Add(ball, speed_mps, kHorizonS);
    int blocked = 0;
    int meeting = 0;
    for (const Vec3& direction : space.Sample()) {
      blocked += arcs.Blocks(direction) ? 1 : 0;
      meeting += Miss(ball, direction * speed_mps) < ball.radius_m ? 1 : 0;
    }
    RC_ASSERT(blocked <= meeting * 103 / 100 + 3);
  });
}

TEST(Arcs, OfABallAtRestAreItsOutline) {
  Arcs arcs(std::nullopt);
  arcs.Add({{0, 60, 80}, Vec3::Zero(), 50}, 30, kHorizonS);
  ASSERT_EQ(arcs.all().size(), 1);
  EXPECT_NEAR(arcs.all()[0].half_angle, Radians(30), Radians(1));
  EXPECT_TRUE(arcs.all()[0].axis.isApprox(Vec3(0, 0.6F, 0.8F), 1e-3F));
}

TEST(Arcs, TheFirstGapIsTheNearestFreeDirection) {
  ExpectProperty([](bool flat) {
    const Case space(flat);
    Arcs arcs = space.NoArcs();
    for (int i = static_cast<int>(AnyNumber(0, 16)); i > 0; --i)
      arcs.Add({UnitOr(space.Any(9), Vec3::UnitX()), Radians(AnyNumber(1, flat ? 40 : 80))});
    const Vec3 wanted = UnitOr(space.Any(9), Vec3::UnitY());
    const Directions gaps = arcs.Gaps(wanted);
    for (const Vec3& gap : gaps) {
      RC_ASSERT(!arcs.Blocks(gap));
      RC_ASSERT(std::abs(gap.norm() - 1) < 1e-3F);
      RC_ASSERT(!flat || std::abs(gap.z()) < 1e-5F);
    }
    const float nearest = gaps.size > 0 ? AngleBetween(gaps.list[0], wanted) : kFar;
    for (const Vec3& direction : space.Sample()) {
      // A gap that is a hair wide does not count.
      const bool is_free = std::ranges::all_of(arcs.all(), [&](const Arc& arc) {
        return AngleBetween(arc.axis, direction) > arc.half_angle + 0.005F;
      });
      if (is_free) RC_ASSERT(AngleBetween(direction, wanted) > nearest - 0.01F);
    }
  });
}

TEST(Slices, KeepWhatLiesWithinThemAndNothingElse) {
  ExpectProperty([] {
    const Slice slice{2, AnyNumber(-5, 5), AnyNumber(1, 3)};
    const Triangle triangle{AnyVector(-9, 9), AnyVector(-9, 9), AnyVector(-9, 9)};
    const float u = AnyNumber(0, 1);
    const Vec3 point = triangle[0] + (triangle[1] - triangle[0]) * u +
                       (triangle[2] - triangle[0]) * ((1 - u) * AnyNumber(0, 1));
    const Vec3 flat(point.x(), point.y(), static_cast<float>(slice.at_m));
    float distance_m = kFar;
    slice.Cut(Position::Zero(), triangle, [&](const Triangle& piece) {
      distance_m = std::min(
          distance_m, NearestToOrigin({piece[0] - flat, piece[1] - flat, piece[2] - flat}).norm());
    });
    const auto [low, high] = std::minmax({triangle[0].z(), triangle[1].z(), triangle[2].z()});
    if (std::abs(point.z() - flat.z()) < slice.half_m) RC_ASSERT(distance_m < 1e-2F);
    if (low > flat.z() + slice.half_m + 1e-3F || high < flat.z() - slice.half_m - 1e-3F)
      RC_ASSERT(distance_m == kFar);
  });
}

}  // namespace
}  // namespace sortie::pilot::thruster
