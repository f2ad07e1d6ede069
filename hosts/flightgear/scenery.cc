#include "hosts/flightgear/scenery.h"

#include <algorithm>

namespace sortie::flightgear {
namespace {

constexpr size_t kMostBuckets = 200;  // Of about 0.6 MB each.
constexpr std::chrono::seconds kLookAgainAfter{30};

}  // namespace

void Scenery::Finish(Entry& entry) {
  entry.loaded_at = Clock::now();
  try {
    entry.relief = entry.loading.get();
  } catch (const std::runtime_error& error) {
    faults_.emplace_back(error.what());
  }
  loading_.reset();
}

bool Scenery::Fetch(const Bucket& bucket, bool waits) {
  const auto found = entries_.find(bucket.index);
  if (found != entries_.end()) {
    Entry& entry = found->second;
    entry.used_at = ++uses_;
    if (entry.relief) return true;
    if (!entry.loading.valid() && Clock::now() - entry.loaded_at < kLookAgainAfter) return true;
  }
  // One at a time, so that FlightGear keeps its cores.
  if (loading_) {
    Entry& busy = entries_.at(*loading_);
    if (!waits && busy.loading.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
      return false;
    const bool is_this = loading_ == bucket.index;
    Finish(busy);
    if (is_this) return true;
  }
  if (found == entries_.end() && entries_.size() >= kMostBuckets) {
    entries_.erase(
        std::ranges::min_element(entries_, {}, [](const auto& one) { return one.second.used_at; }));
  }
  Entry& entry = entries_[bucket.index];
  entry.used_at = ++uses_;
  // Most of the Earth is sea, which needs no thread.
  const bool is_quick = waits || std::ranges::none_of(folders_, [&](const std::string& folder) {
                          std::error_code ignored;
                          return std::filesystem::exists(folder / bucket.ListPath(), ignored);
                        });
  entry.loading = std::async(is_quick ? std::launch::deferred : std::launch::async, Relief::Load,
                             bucket, folders_);
  loading_ = bucket.index;
  if (is_quick) Finish(entry);
  return is_quick;
}

std::optional<float> Scenery::HeightAt(const Vec3& place) {
  const Bucket bucket = Bucket::At(place);
  Fetch(bucket, /*waits=*/true);
  const std::optional<Relief>& relief = entries_.at(bucket.index).relief;
  return relief ? std::optional(relief->HeightAt(place)) : std::nullopt;
}

bool Scenery::IsReady(std::span<const Vec3> places) {
  return std::ranges::all_of(
      places, [&](const Vec3& place) { return Fetch(Bucket::At(place), /*waits=*/false); });
}

}  // namespace sortie::flightgear
