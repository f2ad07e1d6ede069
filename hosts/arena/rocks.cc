#include "hosts/arena/rocks.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace sortie::arena {
namespace {

constexpr ShipId kFirstRockId = 1'000'000;
constexpr double kEdgeM = 150;
constexpr double kSmallestM = 5;
constexpr double kLargestM = 40;
constexpr double kFastestMps = 15;
constexpr double kFreeAroundStartM = 20;
constexpr int kSpots = 20'000;
constexpr int kRockTries = 1'000'000;

btVector3 InCube(bool flat, double half, Dice& dice) {
  return {dice.Between(-half, half), dice.Between(-half, half),
          flat ? 0 : dice.Between(-half, half)};
}

btVector3 AnyDirection(bool flat, Dice& dice) {
  for (;;) {
    const btVector3 point = InCube(flat, 1, dice);
    if (point.length() <= 1 && point.length() > 0.01) return point.normalized();
  }
}

}  // namespace

std::vector<btVector3> FieldSpots(bool flat, uint64_t seed) {
  Dice dice(seed, 3'000'000);
  std::vector<btVector3> spots(kSpots);
  for (btVector3& spot : spots) spot = InCube(flat, kFieldM / 2 - kEdgeM, dice);
  return spots;
}

std::vector<Rock> ScatterRocks(bool flat, std::span<const btVector3> starts, Dice& dice) {
  double unfilled = flat ? 0.1 * std::pow(kFieldM, 2) : 0.02 * std::pow(kFieldM, 3);
  std::vector<Rock> rocks;
  for (int tries = 0; unfilled > 0;) {
    Rock rock{.id = kFirstRockId + rocks.size(), .radius_m = dice.Between(kSmallestM, kLargestM)};
    do {
      if (++tries > kRockTries)
        throw std::runtime_error("the ships leave no room for the rocks; lower --ships");
      rock.position = InCube(flat, kFieldM / 2, dice);
    } while (std::ranges::any_of(starts, [&](const btVector3& start) {
      return start.distance(rock.position) < rock.radius_m + kFreeAroundStartM;
    }));
    rock.velocity = AnyDirection(flat, dice);
    rock.velocity *= dice.Between(0, kFastestMps);
    unfilled -= SIMD_PI * (flat ? std::pow(rock.radius_m, 2) : std::pow(rock.radius_m, 3) * 4 / 3);
    rocks.push_back(rock);
  }
  return rocks;
}

}  // namespace sortie::arena
