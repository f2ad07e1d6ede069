#include "pilot/tactics/state.h"
#include "pilot/weapon/point_defense.h"

namespace sortie::pilot {
namespace {

struct InterceptTuning {
  // It goes for a missile within so many of its gun's ranges. More leaves its ward for longer.
  float reach_ranges = 3;
  // It waits for the missile this share of its range further along, and so many of its radii to one
  // side. Nearer, and the missile crosses its sight too fast, or bursts on it.
  float ahead_share = 0.5F;
  float aside_radii = 4;
};
constexpr InterceptTuning kIntercept;

// The range of its longest fixed gun or beam that has anything to fire, or 0.
float FixedRange(const Ship& ship) {
  float range_m = 0;
  for (size_t i = 0; i < ship.vehicle->mounts.size(); ++i) {
    const Mount& mount = ship.vehicle->mounts[i];
    if (mount.has_trigger() && !mount.is_turret && ship.Ammunition(i) > 0)
      range_m = std::max(range_m, mount.range_m);
  }
  return range_m;
}

// An escort turns its fixed guns on a missile that is coming for its ward, and that can be shot
// down. Turrets need no state for that.
class Intercept final : public State {
 public:
  const char* Applies(Decision& decision, bool /*active*/) const override {
    const Situation& situation = decision.situation;
    const Ship* ward = Find(situation.scene.ships, situation.duty.ward);
    const ShipHandle last = std::exchange(decision.memory.intercepted, {});
    if (ward == nullptr || situation.scene.missiles.empty() || !decision.vehicle().hovers ||
        situation.duty.hold_fire || !situation.doctrine.gunnery().point_defense())
      return nullptr;
    const float range_m = FixedRange(situation.self);
    if (range_m == 0) return nullptr;
    const Ship* missile =
        MissileToShoot(situation, kIntercept.reach_ranges * range_m, last, [&](const Ship& it) {
          const float left_s = TimeToImpact(it, ward);
          const Vec3 line = Between(situation.position(), it.motion.position);
          const Vec3 run = it.motion.velocity * left_s;
          const bool is_in_time =
              left_s < kFar && (line + run * NearestShare(line, run)).norm() - range_m <
                                   decision.craft.CruiseSpeed() * left_s;
          return IsBreakable(it) && is_in_time ? 0 : -1;
        });
    if (missile == nullptr) return nullptr;
    decision.memory.intercepted = missile->handle;
    return "a missile that can be shot down is coming for the ship that it escorts";
  }

  Goal Decide(Decision& decision) const override {
    const Situation& situation = decision.situation;
    const Ship& missile = situation.scene.ships[decision.memory.intercepted.slot];
    const Ship& ward = situation.scene.ships[situation.duty.ward.slot];
    decision.memory.target = missile.handle;
    const Vec3 course = UnitOr(missile.motion.velocity, Vec3::UnitX());
    const Vec3 out = Between(missile.motion.position, situation.position());
    const float aside_m = kIntercept.aside_radii * decision.vehicle().radius_m +
                          missile.vehicle->sheet.missile().fuze_m();
    // It stays ahead of the missile for as long as there is room, or else behind it.
    const float apart_m = kIntercept.ahead_share * FixedRange(situation.self);
    const float ahead_m =
        std::clamp(std::min(out.dot(course), ward.GapTo(missile) - aside_m), -apart_m, apart_m);
    const Vec3 aside = UnitOr(Across(out, course), situation.RightOf(course)) * aside_m;
    return {Goal::Reach{.point = Moved(missile.motion.position, course * ahead_m + aside),
                        .speed_mps = decision.vehicle().top_speed_mps,
                        .radius_m = decision.craft.Precision(),
                        .stops = true,
                        .aim_at = missile.handle,
                        .drift = Limited(missile.motion.velocity, decision.craft.CruiseSpeed())}};
  }

  std::optional<Objective> Pursues(const Decision& /*decision*/) const override {
    return std::nullopt;
  }
};

}  // namespace

SORTIE_DEFINE_STATE(Intercept)

}  // namespace sortie::pilot
