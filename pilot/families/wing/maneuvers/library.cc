#include "pilot/families/wing/maneuvers/library.h"

namespace sortie::pilot::wing {
namespace {

using enum Maneuver::Kind;

struct ManeuverChoiceTuning {
  // Between searches, and more by this multiple of the pilot's reaction time. Shorter costs more
  // time; longer, and it misses the moment for a manoeuvre.
  float weigh_every_s = 0.29F;
  float weigh_reactions = 1;
  // With the target beyond this bearing, it turns the way of a bank that is steeper than the
  // second. A smaller bearing, and it takes the long way round.
  float either_way_bearing = Radians(150);
  float committed_bank = Radians(30);
  // A distant target is weighed like a near one once they would meet within this time. Shorter, and
  // it arrives at the wrong speed and head on.
  float merge_s = 10;
  // Once begun, foresight goes on within so many Dogfight::near_m. Fewer, and a plan is dropped
  // half flown, with its speed and height wasted.
  float fight_ranges = 4.5F;
  // With a weapon that reaches further than this, foresight begins here. Further, and it manoeuvres
  // when it could be locking on.
  float gun_fight_m = 2000;
};
constexpr ManeuverChoiceTuning kManeuverChoice;

// `going` is the present manoeuvre, unless that is done.
Choice ByPriority(const Dogfight& fight, const LibraryEntry* going) {
  for (const LibraryEntry& entry : Library()) {
    if (going != nullptr && entry.kind >= going->kind) return {.style = fight.memory.style};
    if (!entry.by_priority) continue;
    if (const char* reason = entry.ReasonFor(fight)) return {&entry, reason, {UsualSide(fight)}};
  }
  return {EntryOf(&TurnAndShootManeuver()), "it knows no better way to bring its guns to bear"};
}

// Foresight is about close combat with an aircraft, and knows nothing of other ships.
bool CanForesee(const Dogfight& fight, const LibraryEntry& first) {
  const bool other_threat = fight.threat && fight.threat->ship->handle != fight.target.handle;
  const bool merges =
      fight.range_m < kManeuverChoice.merge_s * fight.closure_mps && fight.aspect > kPi / 2;
  const bool goes_on =
      fight.memory.is_foreseen && fight.range_m < kManeuverChoice.fight_ranges * fight.near_m;
  const bool is_for_guns = std::min(fight.reach_m, fight.range_m) < kManeuverChoice.gun_fight_m;
  return is_for_guns && fight.situation.doctrine.airmanship().foresight_s() > 0 &&
         fight.target.vehicle->sheet.has_fixed_wing() && first.kind != kLost &&
         first.kind != kRunOut && (first.kind != kApproach || merges || goes_on) &&
         !(first.kind <= kDefense && other_threat);
}

}  // namespace

std::span<const LibraryEntry> Library() {
  static const std::array<LibraryEntry, kWingManeuvers.size()> kLibrary = [] {
    size_t place = 0;
    return std::array<LibraryEntry, kWingManeuvers.size()>{{
#define SORTIE_MANEUVER(name, Class, from) \
  {Class##Maneuver().traits(), #name, Class##Maneuver(), place++},
#include "proto/repertoire/wing_maneuvers.inc"
#undef SORTIE_MANEUVER
    }};
  }();
  return kLibrary;
}

const LibraryEntry* EntryOf(const Maneuver* maneuver) {
  for (const LibraryEntry& entry : Library()) {
    if (&entry.maneuver == maneuver) return &entry;
  }
  return nullptr;
}

const char* LibraryEntry::ReasonFor(const Dogfight& fight) const {
  if (fight.Since(fight.memory.ended_at_s[place]) < rest_s) return nullptr;
  const char* reason = maneuver.ShouldEnter(fight);
  const auto& allowed = fight.situation.doctrine.airmanship().maneuvers();
  return reason != nullptr && (kind == kShot || kWingManeuvers[place].from == Skill::kAlways ||
                               std::ranges::count(allowed, name) > 0)
             ? reason
             : nullptr;
}

float UsualSide(const Dogfight& fight) {
  const float bank = fight.path.bank();
  return std::abs(fight.bearing) > kManeuverChoice.either_way_bearing &&
                 std::abs(bank) > kManeuverChoice.committed_bank
             ? Sign(bank)
             : Sign(fight.bearing);
}

Intent Fight(Dogfight& fight) {
  DogfightMemory& memory = fight.memory;
  const v1::Doctrine& doctrine = fight.situation.doctrine;
  const LibraryEntry* present = EntryOf(memory.maneuver);
  if (present != nullptr) memory.ended_at_s[present->place] = fight.now_s;
  const LibraryEntry* going =
      present != nullptr && !present->maneuver.IsDone(fight) ? present : nullptr;
  const bool is_committed = present != nullptr && present->kind != kLost && !fight.IsInDanger() &&
                            fight.age_s() < doctrine.airmanship().commitment_s();

  // What it flies by foresight says nothing of what it would fly without.
  Choice choice = ByPriority(fight, memory.is_foreseen ? nullptr : going);
  if (CanForesee(fight, choice.entry != nullptr ? *choice.entry : *going)) {
    choice = {.style = memory.style};
    if (present == nullptr ||
        fight.Since(memory.weighed_at_s) >=
            kManeuverChoice.weigh_every_s +
                kManeuverChoice.weigh_reactions * doctrine.alertness().reaction_s()) {
      choice = ByForesight(fight, is_committed ? present : going, is_committed ? present : nullptr);
      memory.weighed_at_s = fight.now_s;
      memory.is_foreseen = true;
    }
  } else if (is_committed) {
    choice = {.style = memory.style};
  } else {
    memory.is_foreseen = false;
  }
  memory.style = choice.style;
  if (choice.entry != nullptr) {
    fight.Start(choice.entry->maneuver, choice.style);
    memory.reason = choice.reason;
  }
  return fight.Fly();
}

Doing DescribeFight(const DogfightMemory& memory) {
  const LibraryEntry* entry = EntryOf(memory.maneuver);
  return entry != nullptr ? Doing{entry->name, memory.reason} : Doing{};
}

}  // namespace sortie::pilot::wing
