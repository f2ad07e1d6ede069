#include "pilot/space/tile_tree.h"

#include "absl/strings/str_cat.h"

namespace sortie::pilot {
namespace {

struct TileTreeTuning {
  // The coarsest tiles are at least this wide. Less needs more of them for a far view; more takes
  // more round trips to get down to the finest.
  float top_side_m = 50'000;
  // A ship's outlook is a circle about where it will be in this time, of this many seconds' flight.
  // More asks sooner, and for more; less leaves a slow host no time.
  float ahead_s = 8;
  float radius_s = 12;
  // Within this share of the distance at which a tile is wanted, and this time's flight, it is
  // needed. More holds pilots up for tiles that are still far; less leaves no room to turn away.
  float needed_share = 0.5F;
  float needed_s = 25;
  // Height over a tile counts this many times as distance. More leaves a diving ship with coarse
  // ground; less fetches detail that a high one never uses.
  float height_weight = 4;
  // Between samples, the ground may rise by this share of their spacing above the highest. Less
  // misses peaks; more keeps pilots higher.
  float hidden_rise = 0.7F;
  // A tile is dropped when it has been unwanted for this long, or the second when room is short.
  // Less fetches it again on every circuit; it must exceed the time between a ship's surveys.
  float kept_s = 60;
  float briefly_kept_s = 2.5F;
  // The share of the room that is for tiles that are wanted but not yet needed.
  float wanted_share = 0.8F;
};
constexpr TileTreeTuning kTileTree;

constexpr int kRow = TileTree::kCells + 1;

// It is not UTF-8, so no host can name it.
std::string PieceName(const TileTree::Key& key) {
  return absl::StrCat("\xFE", key.level, " ", key.x, " ", key.y);
}

// A skirt hangs from each edge, to close the gap to a neighbour of another level.
MeshData MeshOf(std::span<const float> heights_m, float spacing_m) {
  constexpr float kFlare = 0.01F;
  constexpr int kCells = TileTree::kCells;
  MeshData data{.terrain = true};
  data.vertices.reserve(TileTree::kSamples + 4 * kRow + 1);
  data.triangles.reserve(size_t{2} * kCells * (kCells + 4));
  for (uint32_t i = 0; i < TileTree::kSamples; ++i) {
    const uint32_t row = i / kRow;
    data.vertices.emplace_back(static_cast<float>(row) * spacing_m,
                               static_cast<float>(i % kRow) * spacing_m, heights_m[i]);
    if (i % kRow < kCells && row < kCells)
      data.triangles.insert(data.triangles.end(),
                            {{i, i + 1, i + kRow + 1}, {i, i + kRow + 1, i + kRow}});
  }
  const auto add_skirt = [&](uint32_t first, uint32_t stride, const Vec3& out) {
    for (uint32_t step = 0; step < kRow; ++step) {
      const uint32_t top = first + step * stride;
      const auto hem = static_cast<uint32_t>(data.vertices.size());
      const Vec3 vertex = data.vertices[top] + (kFlare * out - Vec3::UnitZ()) * spacing_m;
      data.vertices.push_back(vertex);
      if (step > 0)
        data.triangles.insert(data.triangles.end(),
                              {{top - stride, top, hem}, {top - stride, hem, hem - 1}});
    }
  };
  add_skirt(0, 1, -Vec3::UnitX());
  add_skirt(kCells * kRow, 1, Vec3::UnitX());
  add_skirt(0, kRow, -Vec3::UnitY());
  add_skirt(kCells, kRow, Vec3::UnitY());
  return data;
}

std::array<TileTree::Key, 4> QuartersOf(const TileTree::Key& key) {
  return {key.Quarter(0), key.Quarter(1), key.Quarter(2), key.Quarter(3)};
}

}  // namespace

TileTree::TileTree(const Settings& settings, Level& level) : settings_(settings), level_(level) {
  while (SideOf({top_level_, 0, 0}) < kTileTree.top_side_m) ++top_level_;
}

Position TileTree::PlaceOf(const Key& key, int sample) const {
  const int row = sample / kRow;
  return Position(static_cast<double>(key.x * kCells + row),
                  static_cast<double>(key.y * kCells + sample % kRow), 0) *
         SpacingOf(key);
}

float TileTree::LevelGap(const Key& key, const Position& point) const {
  return static_cast<float>(Bounds(PlaceOf(key, 0), PlaceOf(key, kSamples - 1))
                                .exteriorDistance(Position(point.x(), point.y(), 0)));
}

std::optional<double> TileTree::Survey(const Motion& motion, double now_s) {
  const float side_m = SideOf({top_level_, 0, 0});
  // Anything faster would want more of the coarsest tiles than it can use.
  const Vec3 velocity = Limited(motion.velocity, side_m / kTileTree.radius_s);
  Outlook outlook{Moved(motion.position, kTileTree.ahead_s * velocity),
                  kTileTree.radius_s * velocity.norm(), velocity.norm(), now_s};
  outlook.centre.z() = std::min(outlook.centre.z(), motion.position.z());
  const float wanted_m = outlook.radius_m + side_m;
  const auto index = [&](double at_m) { return static_cast<int64_t>(std::floor(at_m / side_m)); };
  const Position& centre = outlook.centre;
  std::optional<double> could_be_m;
  for (int64_t x = index(centre.x() - wanted_m); x <= index(centre.x() + wanted_m); ++x) {
    for (int64_t y = index(centre.y() - wanted_m); y <= index(centre.y() + wanted_m); ++y) {
      const Key key{top_level_, x, y};
      const float gap_m = LevelGap(key, centre);
      if (gap_m > wanted_m) continue;
      const bool is_needed = gap_m <= NeededWithin(wanted_m, outlook);
      if (Want({&key, 1}, outlook, is_needed) && tiles_.at(key).has_come()) {
        Descend(key, outlook, could_be_m);
      } else if (is_needed) {
        could_be_m = settings_.highest_m;
      }
    }
  }
  return could_be_m;
}

float TileTree::NeededWithin(float wanted_m, const Outlook& outlook) const {
  return std::min(kTileTree.needed_share * wanted_m,
                  kTileTree.needed_s * outlook.speed_mps + SideOf({0, 0, 0}) / 4);
}

void TileTree::Descend(const Key& key, const Outlook& outlook, std::optional<double>& could_be_m) {
  if (key.level == 0) return;
  const Tile& tile = tiles_.at(key);
  const float over_m = static_cast<float>(outlook.centre.z()) - tile.top_m;
  const float gap_m = std::max(LevelGap(key, outlook.centre), kTileTree.height_weight * over_m);
  const float wanted_m = outlook.radius_m + SideOf(key) / 2;
  if (gap_m > wanted_m) return;
  const float needed_m = NeededWithin(wanted_m, outlook);
  const std::array<Key, 4> quarters = QuartersOf(key);
  const bool is_needed = LevelGap(key, outlook.centre) <= needed_m;
  Want(quarters, outlook, is_needed);
  if (tile.is_split) {
    for (const Key& quarter : quarters) Descend(quarter, outlook, could_be_m);
  } else if (is_needed) {
    could_be_m = std::max(could_be_m.value_or(-kFar), CouldBe(key, outlook.centre, needed_m));
  }
}

bool TileTree::Want(std::span<const Key> keys, const Outlook& outlook, bool is_needed) {
  if (!tiles_.contains(keys[0])) {
    const float room =
        static_cast<float>(settings_.most_tiles) * (is_needed ? 1 : kTileTree.wanted_share);
    if (static_cast<float>(tiles_.size() + keys.size()) > room) {
      is_short_ = true;
      is_full_ |= is_needed;
      return false;
    }
    unasked_ += keys.size();
  }
  for (const Key& key : keys) {
    Tile& tile = tiles_[key];
    tile.wanted_at_s = outlook.now_s;
    if (tile.is_asked) continue;
    tile.due_s =
        std::min(tile.due_s, LevelGap(keys.size() > 1 ? key.Parent() : key, outlook.centre) /
                                 std::max(outlook.speed_mps, 1.0F));
  }
  return true;
}

double TileTree::CouldBe(const Key& key, const Position& centre, float radius_m) const {
  const std::vector<float>& heights_m = tiles_.at(key).heights_m;
  const float spacing_m = SpacingOf(key);
  const Position at = (centre - PlaceOf(key, 0)) / spacing_m;
  const double reach = radius_m / spacing_m + 1;
  const auto index = [](double cells) {
    return static_cast<int>(std::clamp(cells, 0.0, 1.0 * kCells));
  };
  float top_m = -kFar;
  for (int row = index(at.x() - reach); row <= index(at.x() + reach + 1); ++row) {
    for (int column = index(at.y() - reach); column <= index(at.y() + reach + 1); ++column)
      top_m = std::max(top_m, heights_m[row * kRow + column]);
  }
  return std::min(top_m + kTileTree.hidden_rise * spacing_m, std::max(settings_.highest_m, top_m));
}

std::vector<TileTree::Key> TileTree::TakeWanted(size_t most) {
  if (unasked_ == 0 || most == 0) return {};
  std::vector<std::pair<float, Key>> due;
  for (const auto& [key, tile] : tiles_) {
    if (!tile.is_asked) due.emplace_back(tile.due_s, key);
  }
  std::ranges::sort(due);
  std::vector<Key> keys;
  for (size_t i = 0; i < std::min(most, due.size()); ++i) {
    keys.push_back(due[i].second);
    tiles_.at(keys.back()).is_asked = true;
  }
  unasked_ -= keys.size();
  return keys;
}

void TileTree::Reask(const Key& key) {
  tiles_.at(key).is_asked = false;
  ++unasked_;
}

void TileTree::Fill(const Key& key, std::vector<float> heights_m) {
  Tile& tile = tiles_.at(key);
  tile.top_m = std::ranges::max(heights_m);
  tile.heights_m = std::move(heights_m);
  if (key.level == top_level_) return Show(key);
  const std::array<Key, 4> quarters = QuartersOf(key.Parent());
  if (!std::ranges::all_of(quarters, [&](const Key& one) { return tiles_.at(one).has_come(); }))
    return;
  tiles_.at(key.Parent()).is_split = true;
  level_.Remove(PieceName(key.Parent()));
  for (const Key& quarter : quarters) Show(quarter);
}

void TileTree::Show(const Key& key) {
  level_.Place(
      PieceName(key),
      std::make_shared<Mesh>(level_.device(), MeshOf(tiles_.at(key).heights_m, SpacingOf(key))),
      {.position = PlaceOf(key, 0), .is_rough = key.level > 0});
}

std::vector<TileTree::Key> TileTree::Prune(double now_s) {
  const float kept_s =
      std::exchange(is_short_, false) ? kTileTree.briefly_kept_s : kTileTree.kept_s;
  is_full_ = false;
  std::vector<Key> withdrawn;
  // Quarters are wanted together, and no later than their parent, which comes after them.
  std::erase_if(tiles_, [&](const auto& entry) {
    const auto& [key, tile] = entry;
    if (now_s - tile.wanted_at_s <= kept_s) return false;
    if (!tile.is_asked) --unasked_;
    if (tile.is_asked && !tile.has_come()) withdrawn.push_back(key);
    level_.Remove(PieceName(key));
    if (key.level == top_level_) return true;
    Tile& parent = tiles_.at(key.Parent());
    if (std::exchange(parent.is_split, false) && now_s - parent.wanted_at_s <= kept_s)
      Show(key.Parent());
    return true;
  });
  return withdrawn;
}

}  // namespace sortie::pilot
