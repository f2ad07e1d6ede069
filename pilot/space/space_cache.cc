#include "pilot/space/space_cache.h"

namespace sortie::pilot {
namespace {

struct SpaceCacheTuning {
  // More make each change to the level cost more; fewer are built again more often.
  size_t max_spaces = 64;
  // An octree that has sat out this many searches is dropped as readily as one of twice its size.
  // Fewer, and ships of many sizes that ask in turn each drop the next one's.
  double stale_after_uses = 200;
  // Hull sizes are rounded up to so many for each doubling. Fewer share more octrees, and lose
  // tight gaps.
  float sizes_per_octave = 16;
  // Changes to the level that are kept apart, and the growth in volume at which two are merged.
  // With fewer changes or more growth, more of the octree is thrown away.
  size_t max_held_changes = 512;
  double merge_volume_ratio = 1.5;
};
constexpr SpaceCacheTuning kSpaceCache;

bool IsAlike(const std::optional<Slice>& a, const std::optional<Slice>& b) {
  if (!a || !b) return !a && !b;
  return a->axis == b->axis &&
         std::abs(a->at_m - b->at_m) + std::abs(a->half_m - b->half_m) < a->half_m / 4;
}

void MergeChanges(std::span<const Bounds> places, std::vector<Bounds>& changes) {
  for (const Bounds& place : places) {
    const auto overlapping = std::ranges::find_if(changes, [&](const Bounds& held) {
      const Position margin = Position::Constant(1);
      const auto volume = [&](const Bounds& box) { return (box.sizes() + margin).prod(); };
      return volume(held.merged(place)) <
             kSpaceCache.merge_volume_ratio * std::max(volume(held), volume(place));
    });
    if (overlapping != changes.end()) {
      overlapping->extend(place);
    } else if (changes.size() < kSpaceCache.max_held_changes) {
      changes.push_back(place);
    } else {
      changes.back().extend(place);
    }
  }
}

}  // namespace

void SpaceCache::LevelChanged(std::span<const Bounds> places, std::span<const Bounds> shifted) {
  if (entries_.empty()) return;
  MergeChanges(places, changed_);
  MergeChanges(shifted, shifted_);
}

void SpaceCache::PassOnChanges() {
  for (Entry& entry : entries_) {
    const Sieve& sieve = entry.space.level().sieve();
    if (sieve.home_edition != 0) continue;
    const bool sees_shifts = (~sieve.without & (kDoor | kMoving)) != 0;
    if (entry.users > 0) {
      MergeChanges(changed_, entry.held);
      if (sees_shifts) MergeChanges(shifted_, entry.held);
      continue;
    }
    for (const Bounds& place : entry.held) entry.space.Forget(place);
    for (const Bounds& place : changed_) entry.space.Forget(place);
    for (size_t i = 0; sees_shifts && i < shifted_.size(); ++i) entry.space.Forget(shifted_[i]);
    entry.held.clear();
  }
  changed_.clear();
  shifted_.clear();
}

FreeSpace& SpaceCache::Acquire(const RouteRequest& request) {
  PassOnChanges();
  // Hulls within a few percent of each other share a space.
  const float radius_m =
      std::exp2(std::ceil(std::log2(request.hull_radius_m) * kSpaceCache.sizes_per_octave) /
                kSpaceCache.sizes_per_octave);
  auto found = std::ranges::find_if(entries_, [&](const Entry& entry) {
    const LevelView& view = entry.space.level();
    return entry.held.empty() && entry.space.radius_m() == radius_m &&
           IsAlike(view.slice(), request.plane) && view.fences_for() == request.fences_for &&
           view.sieve() == request.sieve;
  });
  if (found == entries_.end()) {
    if (entries_.size() >= kSpaceCache.max_spaces) Evict();
    entries_.push_back({FreeSpace(
        LevelView(level_, request.plane, request.fences_for, request.sieve), radius_m, work_)});
    found = std::prev(entries_.end());
  }
  ++found->users;
  found->last_used = ++uses_;
  return found->space;
}

void SpaceCache::Release(const FreeSpace& space) {
  for (Entry& entry : entries_) {
    if (&entry.space == &space) --entry.users;
  }
}

size_t SpaceCache::bytes() const {
  size_t bytes = (changed_.capacity() + shifted_.capacity()) * sizeof(Bounds);
  for (const Entry& entry : entries_)
    bytes += entry.space.bytes() + entry.held.capacity() * sizeof(Bounds);
  return bytes;
}

bool SpaceCache::Evict() {
  const auto burden = [&](const Entry& entry) {
    const double staleness =
        static_cast<double>(uses_ - entry.last_used) / kSpaceCache.stale_after_uses;
    return entry.users > 0 ? 0 : static_cast<double>(entry.space.bytes()) * (1 + staleness);
  };
  const auto worst = std::ranges::max_element(entries_, {}, burden);
  if (worst == entries_.end() || worst->users > 0) return false;
  entries_.erase(worst);
  return true;
}

}  // namespace sortie::pilot
