#include "proto/presets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "proto/sheet_check.h"
#include "proto/sheet_text.h"

namespace sortie {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

struct Preset {
  std::string_view name;
  std::string_view differences;  // From the defaults in doctrine.proto.
};

constexpr std::string_view kClasses = R"(targeting {
  classes { name: "fighter" points: 1 } classes { name: "bomber" points: 0.5 } })";

constexpr std::array<Preset, 4> kPresets = {{
    {"easy", R"(think_hz: 5
                airmanship { pull_share: 0.92 ground_clearance_m: 100 foresight_s: 2
                             misjudgment: 0.05 sustained_g: 5.3 g_endurance_s: 32 }
                dodging { run_from_missiles_s: 10 }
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
                  airmanship { pull_share: 0.93 ground_clearance_m: 80 foresight_s: 4
                               misjudgment: 0.03 sustained_g: 5.4 g_endurance_s: 35 }
                  dodging { run_from_missiles_s: 15 }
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
               airmanship { pull_share: 1 misjudgment: 0
                            sustained_g: 5.8 g_endurance_s: 50 }
               alertness { reaction_s: 0.1 awareness: 1 memory_s: 45 search_s: 14 }
               filters { max_intercept_s: 240 max_odds: 3 much_higher_m: 800 }
               targeting { damage_points: 1.5 company_points: -0.4 attacker_points: 0.2
                           hidden_points: -0.3 }
               teamwork { ships_per_target: 4 }
               gunnery { aim_error_deg: 0.2 settle_s: 0.5 burst_s: 4 pause_s: 0.1 }
               tactics { mobility: 1 jink_every_s: 1.4 })"},
}};

v1::Doctrine Whole(const Preset& preset) {
  v1::Doctrine whole;
  ParseSheet(kClasses, whole).IgnoreError();
  v1::Doctrine differences;
  ParseSheet(preset.differences, differences).IgnoreError();
  whole.MergeFrom(differences);
  const auto& fields = *whole.GetDescriptor();
  for (int i = 0; i < fields.field_count(); ++i) {
    if (fields.field(i)->message_type() != nullptr && fields.field(i)->name() != "states")
      whole.GetReflection()->MutableMessage(&whole, fields.field(i));
  }
  CompleteSheet(whole);
  return whole;
}

// Moves each number a share of the way to the other's. Most are times and ranges, so they go by
// ratio where they can.
void Blend(Message& sheet, const Message& other, float share) {
  const auto& reflection = *sheet.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(sheet, &fields);
  for (const FieldDescriptor* field : fields) {
    if (field->is_repeated()) continue;
    if (field->message_type() != nullptr) {
      Blend(*reflection.MutableMessage(&sheet, field), reflection.GetMessage(other, field), share);
    } else if (field->cpp_type() == FieldDescriptor::CPPTYPE_FLOAT) {
      const float from = reflection.GetFloat(sheet, field);
      const float to = reflection.GetFloat(other, field);
      reflection.SetFloat(
          &sheet, field,
          from * to > 0 ? from * std::pow(to / from, share) : std::lerp(from, to, share));
    }
  }
}

}  // namespace

std::vector<std::string> PresetNames() {
  std::vector<std::string> names;
  names.reserve(kPresets.size());
  for (const Preset& preset : kPresets) names.emplace_back(preset.name);
  return names;
}

float PlaceOf(const v1::Doctrine& doctrine) {
  if (doctrine.has_skill()) return doctrine.skill() * (kPresets.size() - 1);
  return static_cast<float>(std::ranges::find(kPresets, doctrine.preset(), &Preset::name) -
                            kPresets.begin());
}

v1::Doctrine PresetAt(float place) {
  const float nearest = std::round(place);
  v1::Doctrine whole = Whole(kPresets.at(static_cast<size_t>(nearest)));
  if (const float beyond = place - nearest; beyond != 0)
    Blend(whole, Whole(kPresets.at(static_cast<size_t>(nearest + std::copysign(1.0F, beyond)))),
          std::abs(beyond));
  return whole;
}

}  // namespace sortie
