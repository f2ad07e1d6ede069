#include "pilot/core/explain.h"

#include "absl/strings/str_format.h"

namespace sortie::pilot {

v1::WeighedOption& AddOption(const std::string& name, bool is_chosen,
                             std::initializer_list<std::pair<const char*, float>> terms,
                             WeighedOptions& options) {
  v1::WeighedOption& option = *options.Add();
  option.set_name(name);
  option.set_chosen(is_chosen);
  for (const auto& [term_name, cost] : terms) {
    v1::CostTerm& term = *option.add_terms();
    term.set_name(term_name);
    term.set_cost(std::clamp(cost, -kDearestTerm, kDearestTerm));
    option.set_cost(option.cost() + term.cost());
  }
  return option;
}

std::string NameBeside(const Vec3& velocity, const Vec3& wanted) {
  constexpr float kStillMps = 0.5F;
  if (velocity.norm() < kStillMps) return "stop";
  const float off_deg = wanted.norm() < kStillMps ? 0 : AngleBetween(velocity, wanted) / Radians(1);
  return absl::StrFormat("%.0f m/s", velocity.norm()) +
         (off_deg < 1 ? "" : absl::StrFormat(", %.0f° off", off_deg));
}

}  // namespace sortie::pilot
