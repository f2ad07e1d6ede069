#pragma once

#include "pilot/airfield/flight_strip.h"
#include "pilot/core/memory_types.h"
#include "pilot/core/orders.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::pilot {

// Learns how fast the fuel goes.
class FuelGauge {
 public:
  // `flying` is whether the time since the last reading says anything about a flight.
  void Read(float share, double now_s, bool flying);
  // Whether there is too little for that long. Once it has said so, it does until there is more.
  bool IsLow(float needed_s);
  // At the rate that it has seen; kFar until it has seen one.
  float endurance_s() const;
  float share() const { return share_; }
  bool empty() const { return share_ <= 0; }

  void Save(saved::Fuel& out) const;
  // A reading that the host has given stands.
  void Restore(const saved::Fuel& memory);

 private:
  float share_ = 1;
  double read_at_s_ = kNever;
  float burnt_ = 0;  // Lately, and over how long.
  float burnt_in_s_ = 0;
  bool low_ = false;
};

enum class Trouble { kNone, kFuel, kDamage, kEmpty };

// As a clause.
const char* Describe(Trouble trouble);

// It has weapons, and all of them are spent.
bool IsEmpty(const Ship& ship);
// Whether there is no point in the order, or in having none, without a weapon.
bool IsForFighting(const Order* order);

bool CanBailOut(const Ship& ship, const v1::Survival& survival);
// The reason to bail out, as a clause, or null.
const char* WhyAbandon(const Ship& ship, const FlightStrip& strip, const FuelGauge& fuel,
                       const v1::Survival& survival);

}  // namespace sortie::pilot
