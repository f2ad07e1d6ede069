#include "pilot/sense/spots.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr float kSearchEveryS = 1;
// So that a hurt pilot still fights: this many times the longest stay.
constexpr float kRestBetweenStays = 3;

bool PickCover(const Situation& situation, const Ship& attacker, Mind& mind) {
  const std::optional<Position> cover = FindSpot(situation, attacker, Sight::kHidden);
  if (cover) mind.cover = *cover;
  return cover.has_value();
}

// Gets out of sight of an attacker that is winning, and slips from one hiding place to the next
// with its guns ready.
class TakeCover final : public Behavior {
 public:
  const char* name() const override { return "take_cover"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    constexpr const char* kReason = "it is badly hurt, and its attacker is in better shape";
    const v1::Tactics& tactics = situation.doctrine.tactics();
    const Ship* attacker = situation.Known(situation.self.attacker);
    if (attacker == nullptr || !mind.target) return nullptr;
    if (active) {
      mind.sought_cover_at_s = situation.now_s() + kRestBetweenStays * tactics.cover_s();
      if (situation.Since(mind.state_since_s) > tactics.cover_s()) return nullptr;
      const bool exposed = situation.HasLine(attacker->motion.position, mind.cover);
      const bool there =
          Distance(situation.position(), mind.cover) < 2 * situation.vehicle().radius_m;
      return !(exposed || there) || PickCover(situation, *attacker, mind) ? kReason : nullptr;
    }
    if (!situation.under_fire() || situation.self.health >= tactics.cover_below_health() ||
        attacker->health <= situation.self.health ||
        situation.Since(mind.sought_cover_at_s) < kSearchEveryS) {
      return nullptr;
    }
    mind.sought_cover_at_s = situation.now_s();
    return PickCover(situation, *attacker, mind) ? kReason : nullptr;
  }

  Intent Fly(const Situation& situation, Mind& mind) const override {
    Intent intent = FlyDirect(situation, {.goal = mind.cover,
                                          .speed_mps = situation.vehicle().cruise_mps,
                                          .radius_m = situation.vehicle().radius_m});
    intent.aim_at = situation.self.attacker;
    return intent;
  }
};

}  // namespace

const Behavior& TakeCoverBehavior() {
  static const TakeCover kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
