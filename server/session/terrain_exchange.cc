#include "server/session/terrain_exchange.h"

namespace sortie::server {
namespace {

using pilot::TileTree;

constexpr size_t kMostAsked = 32;
// Indexing a tile takes about half a millisecond, so this bounds what one tick is made to wait.
constexpr size_t kMostAskedAtOnce = 8;
constexpr double kSurveyEveryS = 1;
constexpr double kResurveyAfterM = 1000;
// A host that answers at once has sent a ship's first tiles by then, and the ship is not held up.
constexpr double kOverdueS = 1;
// Surveys in a row. By then, all that no ship wants has been dropped.
constexpr int kFullBeforeTelling = 4;
constexpr double kAskAgainAfterS = 5;
constexpr float kMostHeightM = 100'000;

TileTree::Settings ReadTerrain(const v1::Terrain& given) {
  const float spacing_m = given.has_spacing_m() ? given.spacing_m() : 50;
  const float highest_m = given.has_highest_m() ? given.highest_m() : 8850;
  const uint32_t megabytes = given.has_max_megabytes() ? given.max_megabytes() : 100;
  if (!(spacing_m >= 1 && spacing_m <= 1000))
    throw BadValue("terrain.spacing_m", "is ", spacing_m, "; use from 1 to 1000");
  if (!(std::abs(highest_m) <= kMostHeightM))
    throw BadValue("terrain.highest_m", "is ", highest_m, "; use a height within ", kMostHeightM);
  if (megabytes < 8 || megabytes > 4000)
    throw BadValue("terrain.max_megabytes", "is ", megabytes, "; use from 8 to 4000");
  return {spacing_m, highest_m, megabytes * kBytesPerMb / TileTree::kBytesPerTile};
}

}  // namespace

TerrainExchange::TerrainExchange(const v1::Terrain* terrain, Context& context) : context_(context) {
  if (terrain != nullptr) tree_.emplace(ReadTerrain(*terrain), context.world.level());
}

void TerrainExchange::Take(const v1::Tile& tile) {
  if (tile.id() == 0 || tile.id() > last_id_) {
    throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "tile.id",
                  absl::StrCat("tile.id is ", tile.id(),
                               ", which no reply has asked for; send a TileRequest's id"));
  }
  const auto asked = asked_.find(tile.id());
  if (!tree_ || asked == asked_.end()) return;
  const TileTree::Key key = asked->second;
  asked_.erase(asked);
  spoilt_[key] = context_.world.now_s();
  if (tile.heights_size() != TileTree::kSamples) {
    throw BadValue("tile.heights", "has ", tile.heights_size(),
                   " numbers; send one for each of the ", TileTree::kSamples, " places");
  }
  const Frame& frame = context_.frame;
  std::vector<float> heights_m;
  heights_m.reserve(TileTree::kSamples);
  for (const float height : tile.heights()) {
    if (!(std::abs(height * frame.unit_m()) <= kMostHeightM)) {
      throw BadValue("tile.heights", "has ", height, " for place ", heights_m.size(),
                     "; send finite heights within ", kMostHeightM,
                     " m. Pilots keep above what that tile could be until it is asked for again");
    }
    heights_m.push_back(static_cast<float>(frame.origin().z() + height * frame.unit_m()));
  }
  spoilt_.erase(key);
  tree_->Fill(key, std::move(heights_m));
  has_news_ = true;
}

void TerrainExchange::NoteShiftOfOrigin() {
  if (!tree_) return;
  for (const auto& [id, key] : std::exchange(asked_, {})) {
    tree_->Reask(key);
    withdrawn_.push_back(id);
  }
}

void TerrainExchange::Survey() {
  if (!tree_) return;
  const pilot::World& world = context_.world;
  const double now_s = world.now_s();
  if (now_s - pruned_at_s_ >= kSurveyEveryS) Prune();
  needs_.resize(world.ships().size());
  for (const pilot::Ship& ship : world.ships()) {
    if (!ship.present || !world.IsPiloted(ship.handle)) continue;
    Need& need = needs_[ship.handle.slot];
    if (need.ship != ship.handle) need = {ship.handle};
    if (now_s - need.surveyed_at_s >= kSurveyEveryS || (has_news_ && need.lacks_since_s) ||
        pilot::Distance(need.surveyed_from, ship.motion.position) > kResurveyAfterM)
      Survey(ship, need);
  }
  has_news_ = false;
}

void TerrainExchange::Survey(const pilot::Ship& ship, Need& need) {
  const double now_s = context_.world.now_s();
  const std::optional<double> could_be_m = tree_->Survey(ship.motion, now_s);
  need = {ship.handle, ship.motion.position, now_s,
          could_be_m ? std::optional(need.lacks_since_s.value_or(now_s)) : std::nullopt};
  const bool is_overdue = could_be_m && now_s - need.lacks_since_s.value_or(now_s) >= kOverdueS;
  context_.world.SetUncharted(ship.handle, is_overdue ? *could_be_m : -pilot::kFar);
}

void TerrainExchange::Prune() {
  const bool was_full = tree_->is_full();
  pruned_at_s_ = context_.world.now_s();
  const std::vector<TileTree::Key> dropped = tree_->Prune(pruned_at_s_);
  std::erase_if(asked_, [&](const auto& asked) {
    const bool is_dropped = std::ranges::binary_search(dropped, asked.second);
    if (is_dropped) withdrawn_.push_back(asked.first);
    return is_dropped;
  });
  std::erase_if(spoilt_, [&](const auto& spoilt) {
    if (std::ranges::binary_search(dropped, spoilt.first)) return true;
    const bool is_due = pruned_at_s_ - spoilt.second >= kAskAgainAfterS;
    if (is_due) tree_->Reask(spoilt.first);
    return is_due;
  });
  full_for_ = was_full ? full_for_ + 1 : 0;
  if (full_for_ < kFullBeforeTelling || std::exchange(has_told_of_limit_, true)) return;
  context_.problems.Report(
      {v1::Problem::CODE_OVER_LIMIT, "terrain.max_megabytes",
       "the pilots need more tiles than terrain.max_megabytes holds, so some keep above what the "
       "ground could be; raise it, or terrain.spacing_m"},
      "");
}

void TerrainExchange::Write(v1::Reply& reply) {
  if (!tree_) return;
  reply.mutable_withdrawn_tiles()->Assign(withdrawn_.begin(), withdrawn_.end());
  withdrawn_.clear();
  reply.clear_tile_requests();
  const Frame& frame = context_.frame;
  for (const TileTree::Key& key :
       tree_->TakeWanted(std::min(kMostAskedAtOnce, kMostAsked - asked_.size()))) {
    v1::TileRequest& request = *reply.add_tile_requests();
    request.set_id(++last_id_);
    request.set_spacing_m(tree_->SpacingOf(key));
    asked_.emplace(last_id_, key);
    for (int sample = 0; sample < TileTree::kSamples; ++sample) {
      Position point = tree_->PlaceOf(key, sample);
      point.z() = frame.origin().z();
      const Position place = frame.HostPoint(point);
      request.mutable_places()->Add(place.begin(), place.end());
    }
  }
}

}  // namespace sortie::server
