#include "hosts/flightgear/player.h"

#include "absl/strings/str_cat.h"
#include "hosts/jsbsim/units.h"

namespace sortie::flightgear {

PlayerType::PlayerType(const Setup::Figures& given, const Frame& frame) {
  constexpr double kApproachStalls = 1.3;
  constexpr double kUsualStalls = 1.8;  // Between a climb and a cruise.
  constexpr double kSlowestStalls = 1.1;
  constexpr double kTopStalls = 3.2;
  constexpr double kCruiseOfTop = 0.62;
  constexpr double kSlowestMps = 20;
  const auto speed = [](std::optional<double> kts, double told_mps, double guess_mps) {
    return kts ? *kts * jsbsim::kKnotMps : told_mps > 0 ? told_mps : guess_mps;
  };
  const double now_mps = std::max(frame.indicated_mps, kSlowestMps);
  // The player may be flying slowly, and then the limit is the better guide. Too high a stall speed
  // does no harm.
  const double guess_mps = std::max(now_mps / kUsualStalls,
                                    std::min(frame.top_mps / kTopStalls, now_mps / kSlowestStalls));
  stall_mps = speed(given.stall_kts, frame.approach_mps / kApproachStalls, guess_mps);
  // What the user has said comes before a guess.
  if (given.cruise_kts) stall_mps = std::min(stall_mps, *given.cruise_kts * jsbsim::kKnotMps / 1.4);
  if (given.top_kts) stall_mps = std::min(stall_mps, *given.top_kts * jsbsim::kKnotMps / 1.6);
  cruise_mps = std::max(
      speed(given.cruise_kts, frame.cruise_mps, std::max(now_mps, kCruiseOfTop * frame.top_mps)),
      1.4 * stall_mps);
  top_mps = std::max(speed(given.top_kts, frame.top_mps, 1.5 * cruise_mps), 1.6 * stall_mps);
  cruise_mps = std::min(cruise_mps, top_mps);
  max_g = given.max_g.value_or(frame.max_g >= 1.5 ? std::min(frame.max_g, 15.0) : 2.5);
}

std::string PlayerType::Sheet() const {
  return absl::StrCat("hull { length_m: ", kLengthM, " width_m: ", kSpanM, " height_m: ", kHeightM,
                      " } fixed_wing { stall_speed_mps: ", stall_mps,
                      " cruise_speed_mps: ", cruise_mps, " max_speed_mps: ", top_mps,
                      " max_g: ", max_g, " } ");
}

}  // namespace sortie::flightgear
