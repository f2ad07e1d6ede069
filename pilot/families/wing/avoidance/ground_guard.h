#pragma once

#include <memory>

#include "pilot/families/wing/avoidance/valley_way.h"

namespace sortie::pilot::wing {

// Lets a setpoint stand for as long as one way out of it still clears the level, and flies that way
// out when none would. A way out rolls level, pulls up, and ends above everything or in most of a
// circle, so that it cannot lead into a dead end. Outside combat, it may first follow a valley.
class GroundGuard {
 public:
  // At each decision.
  void Check(const Situation& situation, const Setpoint& wanted);

  bool active() const { return active_; }
  // On each tick while it is active.
  Setpoint Escape(const Situation& situation) const;

 private:
  struct WayOut {
    float climb = 0;                    // At most.
    float turn = 0;                     // To the right or the left.
    float straight_s = 0;               // Before it turns.
    std::optional<Vec3> heading;        // Meanwhile, to make room for the turn. Default: as it is.
    bool all_out = false;               // It turns with all the lift that there is.
    const ValleyWay* valley = nullptr;  // In place of all that.
  };
  struct Verdict {
    float cost = 0;  // 0 when it keeps its clearance all the way.
    float gap_m = kFar;
    float in_s = 0;
    Vec3 surface = Vec3::Zero();  // Relative to the aircraft.
  };

  static Setpoint SetpointFor(const WayOut& way, float time_s, const Path& path,
                              const Situation& situation);
  // Flies `first` for `first_s`, and then the way out. It gives up once it is worse than `worst`.
  static Verdict Try(const Situation& situation, const Setpoint& first, float first_s,
                     const WayOut& way, float worst);
  // Likewise against the doctrine's whole clearance over the ground below. Empty if it keeps that.
  static std::optional<Verdict> TryDeck(const Situation& situation, const Setpoint& first,
                                        float first_s);
  // Whether `first` leaves a way out along a valley that it has not yet found. It keeps that.
  bool FindValley(const Situation& situation, const Setpoint& first, float first_s);
  static void Explain(const Situation& situation, const Verdict& verdict);
  void ExplainWays(const Situation& situation, const Setpoint& wanted,
                   const Verdict& wanted_verdict, std::span<const WayOut> ways) const;

  WayOut way_{kPi / 4, 1, 6};
  double chosen_at_s_ = kNever;
  std::unique_ptr<ValleyWay> valley_;  // While it has no other way out.
  double dead_end_at_s_ = kNever;
  bool follows_valley_ = false;
  bool active_ = false;
};

}  // namespace sortie::pilot::wing
