#pragma once

#include "hosts/jsbsim/hangar.h"
#include "hosts/jsbsim/levers.h"
#include "hosts/jsbsim/lockstep.h"
#include "hosts/jsbsim/reading.h"
#include "hosts/jsbsim/wiring.h"

namespace sortie::jsbsim {

// In level flight, untrimmed, with gear and flaps up and the engines running; or on its wheels.
struct Start {
  btVector3 position{0, 0, 0};
  double heading_rad = 0;
  double airspeed_mps = 0;  // True.
  double alpha_rad = 0;
  btVector3 wind{0, 0, 0};
  bool stands = false;      // Then alpha_rad is its pitch.
  bool keeps_fuel = false;  // Its tanks are topped up as it flies.
  double latitude_deg = 0;
  double longitude_deg = 0;
};

// One aircraft in a JSBSim process of its own.
class Aircraft {
 public:
  // Long enough for engines to start and to reach their power.
  static constexpr double kRunUpS = 4;

  // It is held at its start, as in a wind tunnel, until Release.
  Aircraft(const Hangar& hangar, const Rigging& rigging, const Start& start);

  // Lets the engines and the control surfaces settle.
  void RunUp(const Controls& controls, double seconds = kRunUpS);
  void Release();
  // Each takes a tick. They throw std::runtime_error for an unknown property.
  double Get(const std::string& property);
  void Set(const std::string& property, double value);

  // From the next tick on.
  void SetWind(const btVector3& wind);

  // As in Lockstep. The controls take effect one step into the tick.
  void Begin(const Controls& controls);
  void Continue();
  void Finish();
  void Tick(const Controls& controls);

  const Reading& reading() const { return reading_; }
  // Its numbers stopped being finite, or its model stopped it, as some do when overstressed. The
  // reading is then the last sound one.
  bool broken() const { return broken_; }
  pid_t pid() const { return jsbsim_.pid(); }

 private:
  template <class Call>
  void UnlessBroken(const Call& call);

  Rigging rigging_;
  std::optional<Levers> levers_;  // Only for one that began on its wheels.
  Lockstep jsbsim_;
  Reading reading_;
  std::string commands_;  // For the next tick.
  std::string refill_;
  int ticks_to_refill_ = 0;
  double turned_deg_ = 0;
  bool held_ = true;
  bool broken_ = false;
};

}  // namespace sortie::jsbsim
