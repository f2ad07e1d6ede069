#include "hosts/arena/city.h"

#include "hosts/arena/dice.h"

namespace sortie::arena {
namespace {

constexpr int kBlocksAcross = 6;

struct Span {
  double from;
  double to;
};

// The blocks along one axis, with a street before each and after the last.
std::vector<Span> LayOutBlocks(Dice& dice, double& extent_m) {
  std::vector<Span> blocks;
  extent_m = dice.Between(16, 24);
  for (int i = 0; i < kBlocksAcross; ++i) {
    blocks.push_back({extent_m, extent_m + dice.Between(48, 72)});
    extent_m = blocks.back().to + dice.Between(16, 24);
  }
  for (Span& block : blocks) block = {block.from - extent_m / 2, block.to - extent_m / 2};
  return blocks;
}

// Halves a block, usually with an alley between the halves.
std::vector<Span> Divide(const Span& block, Dice& dice) {
  const double middle = block.from + (block.to - block.from) * dice.Between(0.4, 0.6);
  const double alley_m = dice.Chance(0.45) ? dice.Between(9, 13) : 0;
  return {{block.from, middle - alley_m / 2}, {middle + alley_m / 2, block.to}};
}

void AddBuildings(const Span& along_x, const Span& along_y, Dice& dice, Scenery& city) {
  const std::vector<Span> rows = Divide(along_y, dice);
  for (const Span& x : Divide(along_x, dice)) {
    for (const Span& y : rows) {
      const double height_m = dice.Chance(0.15) ? dice.Between(4, 8) : dice.Between(26, 60);
      city.AddBlock({{x.from, y.from, 0}, {x.to, y.to, height_m}});
    }
  }
}

void AddBridge(double x_from, double x_to, double y, Dice& dice, Scenery& city) {
  const double deck_m = dice.Between(10, 18);
  city.AddBlock({{x_from, y, deck_m}, {x_to, y + 6, deck_m + 3}});
  for (const double x : {x_from - 3, x_to}) city.AddBlock({{x, y, 0}, {x + 3, y + 6, deck_m + 3}});
}

}  // namespace

Scenery GenerateCity(uint64_t seed) {
  Dice dice(seed, 0);
  double width_m = 0;
  double depth_m = 0;
  const std::vector<Span> columns = LayOutBlocks(dice, width_m);
  const std::vector<Span> rows = LayOutBlocks(dice, depth_m);

  Scenery city;
  city.AddBlock({{-width_m / 2, -depth_m / 2, -1}, {width_m / 2, depth_m / 2, 0}});
  for (size_t i = 0; i < columns.size(); ++i) {
    for (const Span& row : rows) {
      if (!dice.Chance(0.14)) AddBuildings(columns[i], row, dice, city);
      if (i > 0 && dice.Chance(0.2)) {
        AddBridge(columns[i - 1].to, columns[i].from, row.from + dice.Between(2, 10), dice, city);
      }
    }
  }
  return city;
}

}  // namespace sortie::arena
