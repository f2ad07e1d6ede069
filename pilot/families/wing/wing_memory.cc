// What an aircraft's pilot saves.
#include "pilot/core/memory_frame.h"
#include "pilot/families/wing/wing_pilot.h"

namespace sortie::pilot::wing {
namespace {

// These only bound what a memory can claim. Each is beyond what a raid can come to.
struct RaidLimits {
  uint32_t count = 1000;
  float margin = 4;
  float least_steepness = 0.3F;
  float error = 1;
};
constexpr RaidLimits kRaidLimits;

// A new memory goes out as the flaps pass each of so many steps.
constexpr float kFlapSteps = 4;

constexpr std::pair<RaidMemory::Phase, saved::Raid::Phase> kSavedRaidPhases[] = {
    {RaidMemory::kSetUp, saved::Raid::SET_UP},
    {RaidMemory::kSpacing, saved::Raid::SPACING},
    {RaidMemory::kRunIn, saved::Raid::RUN_IN},
    {RaidMemory::kAttack, saved::Raid::ATTACK},
    {RaidMemory::kPullOut, saved::Raid::PULL_OUT}};

void SaveRaid(const RaidMemory& raid, bool is_under_way, const SaveFrame& frame, saved::Raid& out) {
  out.set_fruitless(raid.fruitless);
  out.set_margin(raid.margin);
  out.set_steepness(raid.steepness);
  if (!is_under_way) return;
  out.set_phase(ToSaved(kSavedRaidPhases, raid.phase));
  out.set_ago_s(frame.Ago(raid.since_s));
  out.set_method(raid.loadout.method);
  out.set_weapon(static_cast<uint32_t>(raid.loadout.weapon));
  frame.StorePlace(raid.mark, *out.mutable_mark());
  Store(raid.run, *out.mutable_run());
  Store(raid.error, *out.mutable_error());
  out.set_released(raid.released);
  out.set_fired(raid.fired);
}

bool CanDeliver(const Vehicle& vehicle, uint32_t method, uint32_t weapon) {
  if (weapon >= vehicle.mounts.size()) return false;
  const Mount& mount = vehicle.mounts[weapon];
  if (method == v1::Strike::METHOD_STRAFE) return mount.is_aimed();
  if (method == v1::Strike::METHOD_ROCKETS) return mount.kind == v1::Weapon::kRockets;
  return mount.kind == v1::Weapon::kBombs &&
         (method == v1::Strike::METHOD_LEVEL_BOMBING || method == v1::Strike::METHOD_DIVE_BOMBING);
}

void RestoreRaid(const saved::Raid& memory, const RestoreFrame& frame, RaidMemory& raid) {
  raid.fruitless = static_cast<int>(std::min(memory.fruitless(), kRaidLimits.count));
  raid.margin = std::clamp(memory.margin(), raid.margin, kRaidLimits.margin);
  raid.steepness = std::clamp(memory.steepness(), kRaidLimits.least_steepness, raid.steepness);
  if (!memory.has_ago_s() || !CanDeliver(*frame.self.vehicle, memory.method(), memory.weapon()))
    return;
  raid.is_resumed = true;
  raid.phase = FromSaved(kSavedRaidPhases, memory.phase());
  raid.since_s = frame.Happened(memory.ago_s());
  raid.loadout = {static_cast<v1::Strike::Method>(memory.method()), memory.weapon()};
  raid.mark = frame.Place(memory.mark());
  raid.run = UnitOr(Flat(Restored(memory.run(), 1)), Vec3::UnitX());
  raid.error = Restored(memory.error(), kRaidLimits.error);
  raid.released = static_cast<int>(std::min(memory.released(), kRaidLimits.count));
  raid.fired = memory.fired();
}

}  // namespace

void WingPilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  Pilot::Save(frame, out);
  saved::Wing& wing = *out.mutable_wing();
  controller_.Save(wing);
  SaveRaid(own_.raid, std::holds_alternative<Goal::Strike>(own_.goal.what), frame,
           *wing.mutable_raid());
  wing.set_strain(strain_);
  wing.set_flaps(systems_.flaps);
  wing.set_gear_up(systems_.gear_up);
}

void WingPilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  Pilot::Restore(memory, frame);
  const saved::Wing& wing = memory.wing();
  controller_.Restore(wing);
  if (wing.has_raid()) RestoreRaid(wing.raid(), frame, own_.raid);
  strain_ = std::clamp(wing.strain(), 0.0F, 1.0F);
  own_.raid.impact_at_s = frame.self.impact_at_s;
  const v1::Systems& has = frame.self.vehicle->sheet.systems();
  systems_.flaps = has.flaps() ? std::clamp(wing.flaps(), 0.0F, 1.0F) : 0;
  systems_.gear_up = has.retractable_gear() && wing.gear_up();
}

void WingPilot::AddMilestones(Digest& digest) const {
  Pilot::AddMilestones(digest);
  const bool raids = std::holds_alternative<Goal::Strike>(own_.goal.what);
  digest.Add(raids ? 1 + own_.raid.phase : 0, kFlapSteps * systems_.flaps, systems_.gear_up);
}

}  // namespace sortie::pilot::wing
