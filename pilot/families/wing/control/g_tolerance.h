#pragma once

#include "pilot/core/wide.h"
#include "sortie/v1/doctrine.pb.h"

namespace sortie::pilot::wing {

// How much g a pilot bears. Load above what it can sustain draws on a reserve, and load below that
// refills it. Its strain is the share of the reserve that is spent.
struct GTolerance {
  // Airmanship.g_endurance_s is for this much over the sustained load.
  static constexpr float kEnduredG = 3;
  // It spends what is left over no less than this. Less eases the pull with a jerk.
  static constexpr float kFadeS = 3;

  template <Number N>
  N MostLoad(N strain) const {
    return sustained_g + (1 - strain) * (reserve_gs / kFadeS);
  }
  template <Number N>
  N StrainAfter(N strain, N load, float dt_s) const {
    return Min(Max(strain + (load - sustained_g) * (dt_s / reserve_gs), All<N>(0)), All<N>(1));
  }

  float sustained_g = 100;
  float reserve_gs = 1;  // In g-seconds.
};

inline GTolerance ToleranceOf(const v1::Doctrine& doctrine) {
  return {doctrine.airmanship().sustained_g(),
          GTolerance::kEnduredG * doctrine.airmanship().g_endurance_s()};
}

}  // namespace sortie::pilot::wing
