#pragma once

#include <chrono>
#include <future>
#include <map>

#include "hosts/arena/elevation.h"
#include "hosts/flightgear/bucket.h"

namespace sortie::flightgear {

// The ground in FlightGear's scenery. It reads the files itself: fgelev takes a tenth of a second
// for each place, and cannot tell a place with no scenery from the sea.
class Scenery final : public arena::Elevation {
 public:
  explicit Scenery(std::vector<std::string> folders) : folders_(std::move(folders)) {}

  // It throws nothing. A file that cannot be used counts as none, and TakeFaults tells of it.
  std::optional<float> HeightAt(const Vec3& place) override;
  bool IsReady(std::span<const Vec3> places) override;

  std::vector<std::string> TakeFaults() { return std::exchange(faults_, {}); }

 private:
  using Clock = std::chrono::steady_clock;

  struct Entry {
    std::optional<Relief> relief;
    std::future<std::optional<Relief>> loading;
    Clock::time_point loaded_at;
    uint64_t used_at = 0;
  };

  // Returns whether it is there. One with no scenery is looked for again from time to time, since
  // TerraSync may fetch it.
  bool Fetch(const Bucket& bucket, bool waits);
  void Finish(Entry& entry);

  std::vector<std::string> folders_;
  std::map<int, Entry> entries_;
  std::optional<int> loading_;
  uint64_t uses_ = 0;
  std::vector<std::string> faults_;
};

}  // namespace sortie::flightgear
