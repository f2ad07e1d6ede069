#include "hosts/jsbsim/handling.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr double kDepartureSideslipDeg = 25;
constexpr int kUncountedStickTicks = 5 * kTickHz;  // A flight begins untrimmed.
constexpr double kOnItsStop = 0.99;
constexpr double kLowM = 300;

}  // namespace

void Handling::Count(const Reading& now, const Controls& controls, bool in_combat,
                     Figures& figures) {
  const bool counts_stick = ++ticks_ > kUncountedStickTicks && !now.on_wheels;
  const std::array positions = {controls.pitch, controls.roll, controls.yaw,
                                controls.throttle + (controls.boost ? 1.0F : 0.0F)};
  for (size_t i = 0; i < strokes_.size(); ++i) {
    if (strokes_[i].Reverses(positions[i]) && counts_stick) ++figures.stick_reversals[i];
  }
  if (counts_stick) figures.stick_s += kTickS;
  if (counts_stick && std::abs(controls.yaw) > kOnItsStop) figures.rudder_stop_s += kTickS;
  if (controls.boost) figures.afterburner_s += kTickS;
  if (now.on_wheels) return;

  const double alpha_deg = now.alpha_rad / kDegreeRad;
  const double sideslip_deg = std::abs(now.beta_rad) / kDegreeRad;
  const double bank_deg = std::abs(now.bank_rad) / kDegreeRad;
  figures.max_g = std::max(figures.max_g, now.load_g);
  figures.min_g = std::min(figures.min_g, now.load_g);
  figures.max_alpha_deg = std::max(figures.max_alpha_deg, alpha_deg);
  figures.max_sideslip_deg = std::max(figures.max_sideslip_deg, sideslip_deg);
  figures.max_bank_deg = std::max(figures.max_bank_deg, bank_deg);
  if (now.position.z() < kLowM && !in_combat)
    figures.max_low_bank_deg = std::max(figures.max_low_bank_deg, bank_deg);
  const bool departing =
      stall_alpha_deg_ && (alpha_deg > *stall_alpha_deg_ || sideslip_deg > kDepartureSideslipDeg);
  departing_ticks_ = departing ? departing_ticks_ + 1 : 0;
  if (departing_ticks_ == kTickHz + 1) ++figures.departures;
}

}  // namespace sortie::jsbsim
