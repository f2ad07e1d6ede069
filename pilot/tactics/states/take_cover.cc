#include "pilot/sense/spots.h"
#include "pilot/tactics/state.h"

namespace sortie::pilot {
namespace {

struct TakeCoverTuning {
  // Between searches for cover. Shorter casts more rays; longer, and it flies past cover.
  float search_every_s = 1;
  // Between stays, in multiples of the longest stay. Less, and a hurt pilot hardly fights.
  float rest_ratio = 3;
  // Within so many hull radii of one spot it picks the next. Less, and it has to slow down for
  // each.
  float arrived_radii = 2;
};
constexpr TakeCoverTuning kTakeCover;

bool PickCover(const Situation& situation, const Ship& attacker, TacticalMemory& memory) {
  const std::optional<Position> cover = FindSpot(situation, attacker, Sight::kHidden);
  if (cover) memory.cover = *cover;
  return cover.has_value();
}

// Gets out of sight of an attacker that is winning, and slips from one hiding place to the next
// with its guns ready.
class TakeCover final : public State {
 public:
  const char* Applies(Decision& decision, bool active) const override {
    const Situation& situation = decision.situation;
    TacticalMemory& memory = decision.memory;
    constexpr const char* kReason = "it is badly hurt, and its attacker is in better shape";
    const v1::Tactics& tactics = situation.doctrine.tactics();
    const Ship* attacker = situation.Known(situation.self.attacker);
    if (attacker == nullptr || !memory.target || !decision.vehicle().hovers) return nullptr;
    if (active) {
      memory.sought_cover_at_s = situation.now_s() + kTakeCover.rest_ratio * tactics.cover_s();
      if (decision.age_s() > tactics.cover_s()) return nullptr;
      const bool exposed = situation.HasLine(attacker->motion.position, memory.cover);
      const bool there = Distance(situation.position(), memory.cover) <
                         kTakeCover.arrived_radii * situation.vehicle().radius_m;
      return !(exposed || there) || PickCover(situation, *attacker, memory) ? kReason : nullptr;
    }
    if (!situation.under_fire() || situation.self.health >= tactics.cover_below_health() ||
        attacker->health <= situation.self.health ||
        situation.Since(memory.sought_cover_at_s) < kTakeCover.search_every_s) {
      return nullptr;
    }
    memory.sought_cover_at_s = situation.now_s();
    return PickCover(situation, *attacker, memory) ? kReason : nullptr;
  }

  Goal Decide(Decision& decision) const override {
    return {Goal::Reach{.point = decision.memory.cover,
                        .speed_mps = decision.craft.CruiseSpeed(),
                        .radius_m = decision.craft.Precision(),
                        .straight = true,
                        .aim_at = decision.situation.self.attacker}};
  }
};

}  // namespace

SORTIE_DEFINE_STATE(TakeCover)

}  // namespace sortie::pilot
