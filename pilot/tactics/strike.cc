#include "pilot/families/wing/maneuvers/raid.h"
#include "pilot/tactics/behavior.h"

namespace sortie::pilot {
namespace {

constexpr int kMostFruitless = 4;

const Ship* GroundTarget(const Situation& situation, const Mind& mind) {
  const Ship* target = situation.Known(mind.target);
  return target != nullptr && target->grounded() ? target : nullptr;
}

// Empty when it has nothing to attack, or nothing to attack it with.
std::optional<Loadout> LoadoutOf(const Situation& situation, const Mind& mind) {
  const Duty::Raid& raid = situation.duty.raid;
  const bool has_target = GroundTarget(situation, mind) != nullptr;
  return has_target || raid.point ? LoadoutFor(situation.self, raid.method, !has_target)
                                  : std::nullopt;
}

bool IsCommitted(const Mind& mind) { return mind.raid.phase >= RaidMemory::kAttack; }

// Attacks something on the ground, or looks for that in an area.
class Strike final : public Behavior {
 public:
  const char* name() const override { return "strike"; }

  const char* Applies(const Situation& situation, Mind& mind, bool active) const override {
    if (!active) {
      mind.raid.phase = RaidMemory::kSpacing;
      // One that is behind its leader has done some of its spacing.
      const Ship* leader = situation.Known(situation.duty.leader);
      const float behind_m =
          leader != nullptr
              ? Between(situation.position(), leader->motion.position).dot(situation.path().ahead)
              : 0;
      mind.raid.since_s = situation.now_s() - std::max(behind_m, 0.0F) / situation.path().speed_mps;
    }
    if (LoadoutOf(situation, mind)) return situation.duty.reason;
    if (IsCommitted(mind)) return "it has a pass to finish";
    const auto* task = CurrentTask<Order::Strike>(mind);
    return task != nullptr && task->radius_m > 0
               ? "it was ordered to attack what it finds in an area"
               : nullptr;
  }

  // It flies straight for the last seconds before a pass, and through it.
  bool MayEvade(const Situation& situation, const Mind& mind) const override {
    const float height_m = Between(mind.raid.mark, situation.position()).z();
    const bool is_near = LevelDistance(situation.position(), mind.raid.mark) <
                         24 * situation.path().speed_mps + std::min(height_m, 1000.0F);
    return !IsCommitted(mind) && !(mind.raid.phase == RaidMemory::kRunIn && is_near);
  }

  FlightIntent FlyWinged(const Situation& situation, Mind& mind) const override {
    mind.station.reset();
    const std::optional<Loadout> loadout = LoadoutOf(situation, mind);
    const auto* task = CurrentTask<Order::Strike>(mind);
    if (mind.raid.fruitless >= kMostFruitless && !IsCommitted(mind) &&
        mind.orders->current() != nullptr) {
      mind.raid = {.mark = mind.raid.mark};
      const FlightIntent intent =
          Raid(situation, GroundTarget(situation, mind), loadout, mind.raid, mind.random);
      mind.orders->Finish(v1::OUTCOME_UNREACHABLE);
      return intent;
    }
    if (loadout || IsCommitted(mind) || task == nullptr)
      return Raid(situation, GroundTarget(situation, mind), loadout, mind.raid, mind.random);
    mind.raid.phase = RaidMemory::kSetUp;
    mind.raid.since_s = situation.now_s();
    const double height_m =
        std::max<double>(task->height_m, situation.position().z() - task->position.z());
    return Circle(situation, task->position + Position::UnitZ() * height_m, task->radius_m / 2,
                  OrderedSpeed(situation, mind));
  }

  std::pair<const char*, const char*> Doing(const Situation& situation,
                                            const Mind& mind) const override {
    if (!IsCommitted(mind) && !LoadoutOf(situation, mind))
      return {"search", "it has no target there yet"};
    return DescribeRaid(mind.raid);
  }
};

}  // namespace

const Behavior& StrikeBehavior() {
  static const Strike kBehavior;
  return kBehavior;
}

}  // namespace sortie::pilot
