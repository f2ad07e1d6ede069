#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "pilot/space/level.h"

namespace sortie::pilot {

// Ground that comes tile by tile. Each tile of a quadtree has the same number of samples, and gives
// way in the level to its four quarters once they have all come.
class TileTree {
 public:
  static constexpr int kCells = 32;
  static constexpr int kSamples = (kCells + 1) * (kCells + 1);
  // Of a tile in the level, with its index.
  static constexpr size_t kBytesPerTile = 250'000;

  struct Settings {
    float spacing_m;
    float highest_m;
    size_t most_tiles;
  };

  // Level 0 is the finest.
  struct Key {
    Key Quarter(int which) const { return {level - 1, 2 * x + which % 2, 2 * y + which / 2}; }
    Key Parent() const { return {level + 1, x >> 1, y >> 1}; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated comparison.
    auto operator<=>(const Key&) const = default;

    int level;
    int64_t x;
    int64_t y;
  };

  TileTree(const Settings& settings, Level& level);

  // Notes the tiles that a ship wants. If it lacks some that it cannot do without, the result is
  // how high the ground there could be.
  std::optional<double> Survey(const Motion& motion, double now_s);
  // Up to `most` of those that are wanted and have not been asked for, the most pressing first.
  std::vector<Key> TakeWanted(size_t most);
  // The answer to one of those: kSamples heights.
  void Fill(const Key& key, std::vector<float> heights_m);
  // It is to be asked for again.
  void Reask(const Key& key);
  // Drops what no ship has wanted for a while. Returns those of them that had been asked for and
  // had not come.
  std::vector<Key> Prune(double now_s);

  float SpacingOf(const Key& key) const { return std::ldexp(settings_.spacing_m, key.level); }
  // At a height of 0.
  Position PlaceOf(const Key& key, int sample) const;
  // A ship has gone without tiles that it needs, for lack of room, since the last Prune.
  bool is_full() const { return is_full_; }

 private:
  struct Tile {
    bool has_come() const { return !heights_m.empty(); }

    std::vector<float> heights_m;
    float top_m = 0;
    bool is_asked = false;
    bool is_split = false;  // Its quarters are in the level, in its place.
    double wanted_at_s = kNever;
    float due_s = kFar;  // When the ship that last wanted it would get there.
  };

  // The ground that a ship may soon be over.
  struct Outlook {
    Position centre;
    float radius_m;
    float speed_mps;
    double now_s;
  };

  float SideOf(const Key& key) const { return kCells * SpacingOf(key); }
  float LevelGap(const Key& key, const Position& point) const;
  float NeededWithin(float wanted_m, const Outlook& outlook) const;
  // Returns false if there is no room.
  bool Want(std::span<const Key> keys, const Outlook& outlook, bool is_needed);
  void Descend(const Key& key, const Outlook& outlook, std::optional<double>& could_be_m);
  double CouldBe(const Key& key, const Position& centre, float radius_m) const;
  void Show(const Key& key);

  Settings settings_;
  Level& level_;
  int top_level_ = 0;
  std::map<Key, Tile> tiles_;
  size_t unasked_ = 0;
  bool is_short_ = false;  // Of room for what is merely wanted.
  bool is_full_ = false;
};

}  // namespace sortie::pilot
