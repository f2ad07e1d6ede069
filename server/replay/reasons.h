#pragma once

#include "absl/container/flat_hash_map.h"
#include "absl/functional/function_ref.h"
#include "pilot/engine/world.h"
#include "sortie/v1/recording.pb.h"

namespace sortie::server {

// The best that is known of why one ship did what it did on a tick.
struct Reasons {
  enum class Source {
    kNone,
    // Recomputed by a build that flies this ship's very commands, or asked for by the host.
    kWhole,
    // The recording's own Decision, which has none of the detail.
    kStored,
    // Format 1 has no decisions. These are of a build that flies nearly the recorded commands.
    kInferred,
    // And these of one that does not. They are only the state and the target, which follow from the
    // recorded orders and positions more than from how a ship is steered.
    kOutline,
  };

  bool has_detail() const { return source == Source::kWhole || source == Source::kInferred; }
  bool is_inferred() const { return source == Source::kInferred || source == Source::kOutline; }

  Source source = Source::kNone;
  const v1::Explanation* why = nullptr;  // In the host's axes. Null for kNone.
};

// Follows each ship's stored decisions, and whether this build still flies its recorded commands.
// The states that a replay feeds in are the recorded ones, so one ship that is flown differently
// does not disturb the others.
class ReasonFinder {
 public:
  // Call after each tick that was flown. Both replies must last until the next call.
  void Update(const v1::Exchange& recorded, const v1::Reply& again, const pilot::World& world,
              absl::FunctionRef<bool(uint64_t ship_id)> wanted);
  void Forget(uint64_t ship_id) { tracks_.erase(ship_id); }

  // For a wanted ship that the last tick has commands for. Valid until the next call.
  Reasons Of(uint64_t ship_id) const;

 private:
  struct Track {
    pilot::ShipHandle ship;
    v1::Decision decision;
    double state_since_s = 0;
    bool has_differed = false;
    double strayed_at_s = pilot::kNever;
    const v1::Explanation* recomputed = nullptr;
    const v1::Explanation* asked_for = nullptr;
  };

  void CompareCommands(const v1::Controls& recorded, const v1::Controls& again);

  absl::flat_hash_map<uint64_t, Track> tracks_;
  double now_s_ = 0;
  mutable v1::Explanation merged_;
};

}  // namespace sortie::server
