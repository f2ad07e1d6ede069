#include "proto/doctrine.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "proto/repertoire.h"

namespace sortie {

std::optional<SheetFault> CompleteDoctrine(v1::Doctrine& doctrine) {
  if (doctrine.has_skill() && !doctrine.preset().empty())
    return SheetFault{"skill", "skill is given with a preset; keep one of the two"};
  if (!doctrine.has_skill() && doctrine.preset().empty()) doctrine.set_preset(kDefaultPreset);
  if (!doctrine.has_skill() && std::ranges::count(PresetNames(), doctrine.preset()) == 0) {
    return SheetFault{"preset", absl::StrCat("preset is \"", doctrine.preset().substr(0, 40),
                                             "\"; use easy, medium, hard or ace")};
  }
  // Faults are named by their place in the user's sheet.
  v1::Doctrine given = doctrine;
  if (auto fault = CompleteSheet(given)) return fault;
  for (int i = 0; i < given.targeting().classes_size(); ++i) {
    if (!given.targeting().classes(i).name().empty()) continue;
    const std::string field = absl::StrCat("targeting.classes[", i, "].name");
    return SheetFault{field, field + " is missing; it is required"};
  }
  if (auto fault = CheckRepertoire(given)) return fault;
  v1::Doctrine whole = PresetAt(PlaceOf(doctrine));
  whole.MergeFrom(doctrine);
  // A class that is named again replaces the earlier entry.
  auto& classes = *whole.mutable_targeting()->mutable_classes();
  for (auto& entry : classes) NormalizeShipClass(*entry.mutable_name());
  for (auto it = classes.begin(); it != classes.end();) {
    const auto is_same = [&](const auto& later) { return later.name() == it->name(); };
    it = std::any_of(it + 1, classes.end(), is_same) ? classes.erase(it) : it + 1;
  }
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
