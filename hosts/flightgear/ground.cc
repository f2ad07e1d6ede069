#include "hosts/flightgear/ground.h"

#include "absl/strings/str_format.h"

namespace sortie::flightgear {
namespace {

constexpr int kPreparedM = 55'000;  // The coarsest tiles are about as wide.
constexpr int kPrepareEveryM = 5000;
constexpr double kWatchEveryS = 2;
constexpr double kSeaM = 20;
constexpr double kMismatchM = 150;

}  // namespace

void Ground::Prepare(const Frame& frame, Cockpit& cockpit) {
  if (!elevation_) {
    auto scenery = std::make_unique<Scenery>(folders_.empty() ? frame.scenery_folders : folders_);
    scenery_ = scenery.get();
    elevation_ = std::move(scenery);
  }
  const arena::Chart chart(frame.state.place);
  bool has_told = false;
  for (int north_m = -kPreparedM; north_m <= kPreparedM; north_m += kPrepareEveryM) {
    for (int west_m = -kPreparedM; west_m <= kPreparedM; west_m += kPrepareEveryM) {
      const Vec3 place = chart.PlaceOf(btVector3(north_m, west_m, 0));
      if (!elevation_->IsReady({&place, 1}) && !std::exchange(has_told, true))
        cockpit.Say("Sortie is reading the scenery.");
      elevation_->HeightAt(place);
    }
  }
}

void Ground::Watch(const Frame& frame, Cockpit& cockpit) {
  const Vec3& place = frame.state.place;
  if (frame.time_s - watched_at_s_ < kWatchEveryS || !elevation_->IsReady({&place, 1})) return;
  watched_at_s_ = frame.time_s;
  const std::optional<float> height_m = elevation_->HeightAt(place);
  const char* source = scenery_ != nullptr ? "scenery" : "elevation file";
  if (!std::exchange(is_in_gap_, !height_m) && !height_m) {
    cockpit.Say(absl::StrFormat("There is no %s at %.2f, %.2f, so the pilots take it to be sea.",
                                source, place.x, place.y));
  }
  if (frame.ground_m - height_m.value_or(0) > (height_m ? kMismatchM : kSeaM) &&
      told_.insert("mismatch").second) {
    cockpit.Say(
        absl::StrFormat("FlightGear has ground at %.0f m here, and the pilots at %.0f m. Use "
                        "--scenery or --terrain.",
                        frame.ground_m, height_m.value_or(0)));
  }
  if (scenery_ == nullptr) return;
  for (const std::string& fault : scenery_->TakeFaults()) {
    if (told_.insert(fault).second)
      cockpit.Say("Sortie takes some ground to be sea, since " + fault);
  }
}

}  // namespace sortie::flightgear
