#include "proto/doctrine.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "proto/sheet_text.h"

namespace sortie {
namespace {

struct Preset {
  std::string_view name;
  std::string_view differences;  // From the defaults in doctrine.proto.
};

constexpr std::array<Preset, 4> kPresets = {{
    {"easy", R"(think_hz: 5
                gunnery { aim_error_deg: 3 trigger_radii: 1.5 }
                tactics { mobility: 0.2 jink_every_s: 6 cover_below_health: 0 })"},
    {"medium", R"(think_hz: 6
                  gunnery { aim_error_deg: 1.6 trigger_radii: 1.1 }
                  tactics { mobility: 0.5 jink_every_s: 3.5 cover_below_health: 0.2 })"},
    {"hard", ""},
    {"ace", R"(think_hz: 10
               gunnery { aim_error_deg: 0.2 }
               tactics { mobility: 1 jink_every_s: 1.4 })"},
}};

}  // namespace

std::vector<std::string> PresetNames() {
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const Preset& preset : kPresets) names.emplace_back(preset.name);
  return names;
}

std::optional<SheetFault> CompleteDoctrine(v1::Doctrine& doctrine) {
  if (doctrine.preset().empty()) doctrine.set_preset(kDefaultPreset);
  const auto* preset = std::ranges::find(kPresets, doctrine.preset(), &Preset::name);
  if (preset == kPresets.end()) {
    return SheetFault{"preset", absl::StrCat("preset is \"", doctrine.preset().substr(0, 40),
                                             "\"; use easy, medium, hard or ace")};
  }
  v1::Doctrine whole;
  ParseSheet(preset->differences, whole).IgnoreError();
  whole.MergeFrom(doctrine);
  whole.mutable_flying();
  whole.mutable_targeting();
  whole.mutable_gunnery();
  whole.mutable_tactics();
  whole.mutable_dodging();
  doctrine = std::move(whole);
  return CompleteSheet(doctrine);
}

}  // namespace sortie
