#include "pilot/families/thruster/avoidance/allowance.h"

#include <algorithm>

namespace sortie::pilot::thruster {
namespace {

struct AllowanceTuning {
  // What it earns in a second, and may save up. More finds better ways, for more CPU.
  float steps_per_s = 500;
  float most_saved = 2500;
  float emergency_steps_per_s = 900;
  float most_emergency_saved = 6000;
  // A decision spends a share of what is saved beyond a reserve, and a smaller one of all of it.
  // While its best costs more than this, it spends these shares. More leaves less for the next one.
  float reserve = 1000;
  float usual_share = 0.12F;
  float least_share = 0.02F;
  float urgent_cost = 1;
  float urgent_share = 0.5F;
  float emergency_share = 0.25F;
  // Under this share of the most, it is low. More tries fewer ways out of the wanted course.
  float low_share = 0.25F;
};
constexpr AllowanceTuning kAllowance;

}  // namespace

void Allowance::Earn(float time_s) {
  usual_ = std::min(usual_ + kAllowance.steps_per_s * time_s, kAllowance.most_saved);
  emergency_ = std::min(emergency_ + kAllowance.emergency_steps_per_s * time_s,
                        kAllowance.most_emergency_saved);
}

float Allowance::For(float cost, bool crashes) const {
  if (cost > kAllowance.urgent_cost)
    return kAllowance.urgent_share * usual_ +
           (crashes ? kAllowance.emergency_share * emergency_ : 0);
  return kAllowance.usual_share * std::max(0.0F, usual_ - kAllowance.reserve) +
         kAllowance.least_share * usual_;
}

void Allowance::Spend(int steps, int of_them_crashing) {
  const float urgent = std::min(static_cast<float>(of_them_crashing), emergency_);
  emergency_ -= urgent;
  usual_ = std::max(0.0F, usual_ - (static_cast<float>(steps) - urgent));
}

bool Allowance::is_low() const {
  return usual_ + emergency_ / 2 < kAllowance.low_share * kAllowance.most_saved;
}

}  // namespace sortie::pilot::thruster
