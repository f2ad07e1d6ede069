#pragma once

#include <memory>
#include <vector>

#include "pilot/airfield/circuit_plan.h"
#include "pilot/airfield/fuel_queue.h"
#include "pilot/airfield/ground_control.h"
#include "pilot/squad/radio.h"

namespace sortie::pilot {

// A way to land on one runway.
struct Approach {
  const Runway* runway;
  Circuit circuit;
  RollOut roll_out;
  bool is_long_enough;
};

// Runs one airfield: who has the runway, who lands next, and who parks where. Its runways are
// given to one aircraft at a time, since they may cross.
class Tower {
 public:
  Tower(std::shared_ptr<const Airfield> airfield, const Scene& scene, Radio& radio)
      : airfield_(std::move(airfield)), scene_(scene), radio_(radio) {}

  const std::shared_ptr<const Airfield>& airfield() const { return airfield_; }

  // Whether it is open to that ship's team, and has what the ship needs.
  bool Takes(const Ship& ship) const;
  // These two weigh the wind, the runways' lengths and the country round them.
  const Runway* BestRunwayToLeave(const Ship& ship) const;
  // To that runway, if one is given, and to none that is blocked for that ship. Nothing if no
  // approach is clear.
  std::optional<Approach> BestApproach(const Lander& lander, const Runway* only, int misses,
                                       const Ship* unblocked_for = nullptr) const;
  // Whether something stands on it.
  bool IsBlocked(const Ship& user, const Runway& runway) const {
    return IsAnyOn(runway, user, Pace::kStanding);
  }
  // How long those who are already there will take to land.
  float queue_s() const { return queue_s_; }
  FuelQueue& fuel_queue() { return fuel_queue_; }
  // `wanted` if that is free and can be reached, or else any that is, the back rows first.
  std::optional<size_t> FreeParking(const Ship& ship, std::optional<size_t> wanted) const;
  // Whether every parking place was somebody's when the visitors were listed.
  bool IsFull() const { return claimed_count_ == airfield_->parking.size(); }

  // The visitors are listed afresh before each Run.
  void ForgetVisitors();
  void Admit(const Ship& ship, FlightStrip& strip);
  void Run();

 private:
  // A call from a visitor, and one to it.
  void Hear(const Ship& ship, const FlightStrip& strip, v1::Radio::Call call);
  void Tell(const Ship& ship, const FlightStrip& strip, v1::Radio::Call call);
  void Listen(const Visitor& visitor);
  void Sequence();
  void Taxi(const Visitor& visitor, const GroundControl& ground);
  void GiveRunway(const GroundControl& ground);
  bool IsInTheWayOfGlider(const FlightStrip& strip) const;
  bool StillNeedsRunway(const Visitor& visitor) const;
  enum class Pace { kStanding, kMoving, kAny };
  bool IsAnyOn(const Runway& runway, const Ship& user, Pace pace) const;
  bool IsObstructed(const Visitor& user) const;
  const std::optional<CircuitPlan>& PlanFor(const Runway& runway, const Lander& lander,
                                            int misses) const;
  // In m/s of headwind.
  float WorthOf(const Runway& runway, float stall_mps) const;
  // Whether the way to the first parking place leads over the second.
  bool IsBehind(size_t place, size_t other, const Ship& ship) const;
  bool IsFree(size_t place, const Ship& ship, bool unclaimed) const;

  std::shared_ptr<const Airfield> airfield_;
  const Scene& scene_;
  Radio& radio_;
  std::vector<Visitor> visitors_;
  std::vector<bool> claimed_;  // By parking place.
  size_t claimed_count_ = 0;
  std::vector<Visitor> room_;  // For the sequence to work in.
  float queue_s_ = 0;
  float glider_s_ = kFar;  // Until the first with no power lands.
  FuelQueue fuel_queue_;
  // By runway: the last that was planned, since a whole squad asks on one tick.
  struct KeptPlan {
    std::tuple<double, uint32_t, const Vehicle*, const v1::Airmanship*, int> asked{
        kNever, 0, {}, {}, 0};
    std::optional<CircuitPlan> plan;
  };
  mutable std::vector<KeptPlan> kept_plans_;
};

}  // namespace sortie::pilot
