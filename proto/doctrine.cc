#include "proto/doctrine.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "proto/repertoire.h"
#include "proto/sheet_text.h"

namespace sortie {
namespace {

struct Preset {
  std::string_view name;
  std::string_view differences;  // From the defaults in doctrine.proto.
};

constexpr std::string_view kClasses = R"(targeting {
  classes { name: "fighter" points: 1 } classes { name: "bomber" points: 0.5 } })";

constexpr std::array<Preset, 4> kPresets = {{
    {"easy", R"(think_hz: 5
                airmanship { pull_share: 0.7 ground_clearance_m: 100 foresight_s: 0 }
                alertness { reaction_s: 0.7 awareness: 0.2 memory_s: 10 search_s: 5 }
                filters { max_intercept_s: 900 respects_territory: false max_odds: 1000
                          much_higher_m: 3000 }
                targeting { climb_points: 0 height_points: 0 company_points: 0 damage_points: 0 }
                teamwork { ships_per_target: 1 keeps_top_cover: false covers_leader: false
                           leash_s: 60 }
                gunnery { aim_error_deg: 2.6 trigger_radii: 1.6 settle_s: 2.5 burst_s: 1.5
                          pause_s: 0.5 open_fire_at: 1 thrifty_below: 0 }
                tactics { mobility: 0.2 jink_every_s: 6 cover_below_health: 0
                          surrounded_deg: 360 })"},
    {"medium", R"(think_hz: 6
                  airmanship { pull_share: 0.85 ground_clearance_m: 80 foresight_s: 0 }
                  alertness { reaction_s: 0.45 awareness: 0.5 memory_s: 20 search_s: 8 }
                  filters { max_intercept_s: 500 max_odds: 12 much_higher_m: 1500 }
                  targeting { climb_points: 0.5 height_points: 0.25 company_points: -0.05
                              damage_points: 0.4 }
                  teamwork { ships_per_target: 1 keeps_top_cover: false leash_s: 30 }
                  gunnery { aim_error_deg: 1.5 trigger_radii: 1.2 settle_s: 1.6 burst_s: 2
                            pause_s: 0.35 open_fire_at: 1 thrifty_below: 0.15 }
                  tactics { mobility: 0.5 jink_every_s: 3.5 cover_below_health: 0.2
                            surrounded_deg: 200 })"},
    {"hard", ""},
    {"ace", R"(think_hz: 10
               airmanship { pull_share: 1 foresight_s: 7 }
               alertness { reaction_s: 0.1 awareness: 1 memory_s: 45 search_s: 14 }
               filters { max_intercept_s: 240 max_odds: 3 much_higher_m: 800 }
               targeting { damage_points: 1.5 company_points: -0.4 attacker_points: 0.2
                           hidden_points: -0.3 }
               teamwork { ships_per_target: 4 }
               gunnery { aim_error_deg: 0.2 settle_s: 0.5 burst_s: 4 pause_s: 0.1 }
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
  // Faults are named by their place in the user's sheet.
  v1::Doctrine given = doctrine;
  if (auto fault = CompleteSheet(given)) return fault;
  for (int i = 0; i < given.targeting().classes_size(); ++i) {
    if (!given.targeting().classes(i).name().empty()) continue;
    const std::string field = absl::StrCat("targeting.classes[", i, "].name");
    return SheetFault{field, field + " is missing; it is required"};
  }
  if (auto fault = CheckRepertoire(given)) return fault;
  ParseSheet(kClasses, whole).IgnoreError();
  v1::Doctrine differences;
  ParseSheet(preset->differences, differences).IgnoreError();
  whole.MergeFrom(differences);
  whole.MergeFrom(doctrine);
  // A class that is named again replaces the earlier entry.
  auto& classes = *whole.mutable_targeting()->mutable_classes();
  for (auto& entry : classes) NormalizeShipClass(*entry.mutable_name());
  for (auto it = classes.begin(); it != classes.end();) {
    const auto is_same = [&](const auto& later) { return later.name() == it->name(); };
    it = std::any_of(it + 1, classes.end(), is_same) ? classes.erase(it) : it + 1;
  }
  whole.mutable_flying();
  whole.mutable_gunnery();
  whole.mutable_tactics();
  whole.mutable_dodging();
  whole.mutable_alertness();
  whole.mutable_filters();
  whole.mutable_teamwork();
  whole.mutable_survival();
  if (whole.airmanship().maneuvers().empty()) {
    for (const ManeuverRow& row : kWingManeuvers) {
      if (row.from != Skill::kAlways && row.from <= SkillOf(whole))
        whole.mutable_airmanship()->add_maneuvers(row.name);
    }
  }
  doctrine = std::move(whole);
  return CompleteSheet(doctrine);
}

}  // namespace sortie
