// The choice between an aircraft's manoeuvres.
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot::wing {
namespace {

using enum Maneuver::Kind;
using enum Maneuver::Styles;

struct ManeuverChoiceTuning {
  // Between rollouts. Shorter costs more time; longer, and it misses the moment for a manoeuvre.
  float weigh_every_s = 0.49F;
  // Added to the score of the manoeuvre that it is flying. Less, and it dithers; more, and it keeps
  // to a poor one.
  float loyalty = 0.002F;
  // The planes that a turn is tried in, in radians of roll from its present one. Each costs a
  // rollout.
  std::array<float, 6> tilts = {0.0F, 0.7F, -0.7F, 1.6F, -1.6F, kPi};
  // Taken off the score for each radian of tilt. Less, and it rolls about for tiny gains.
  float tilt_cost = 0.005F;
  // It may close the throttle above this multiple of the stall speed. Lower, and it idles into a
  // stall.
  float idle_stall_margin = 1.7F;
  // With the target beyond this bearing, it turns the way of a bank that is steeper than the
  // second. A smaller bearing, and it takes the long way round.
  float either_way_bearing = Radians(150);
  float committed_bank = Radians(30);
  // A pass is head on with both noses within this angle, and within so many Dogfight::near_m.
  // Smaller, and it turns away in front of the enemy's guns; larger, and it seldom manoeuvres.
  float head_on_angle = Radians(15);
  float head_on_ranges = 1.5F;
};
constexpr ManeuverChoiceTuning kManeuverChoice;

struct Entry : Maneuver::Traits {
  const char* name;
  const Maneuver& maneuver;
};

using Library = std::array<Entry, kWingManeuvers.size()>;

const Library& TheLibrary() {
  static const Library kLibrary = {{
#define SORTIE_MANEUVER(name, Class, from) {Class##Maneuver().traits(), #name, Class##Maneuver()},
#include "proto/repertoire/wing_maneuvers.inc"
#undef SORTIE_MANEUVER
  }};
  return kLibrary;
}

// Null for none.
const Entry* EntryOf(const Maneuver* maneuver) {
  for (const Entry& entry : TheLibrary()) {
    if (&entry.maneuver == maneuver) return &entry;
  }
  return nullptr;
}

const Entry* Plain() { return EntryOf(&TurnAndShootManeuver()); }

struct Choice {
  const Entry* entry = nullptr;  // Null to go on as it is.
  const char* reason = nullptr;
  Style style;
};

// Whether every doctrine has it.
bool IsBasic(const Entry& entry) {
  return entry.kind == kLost || entry.kind == kShot || entry.kind == kApproach;
}

// With the target far round, the way that it is banked is as short.
float UsualSide(const Dogfight& fight) {
  const float bank = fight.path.bank();
  return std::abs(fight.bearing) > kManeuverChoice.either_way_bearing &&
                 std::abs(bank) > kManeuverChoice.committed_bank
             ? Sign(bank)
             : Sign(fight.bearing);
}

const char* ReasonFor(const Entry& entry, const Dogfight& fight) {
  if (fight.Since(fight.memory.ended_at_s[&entry - TheLibrary().data()]) < entry.rest_s)
    return nullptr;
  const char* reason = entry.maneuver.ShouldEnter(fight);
  const auto& allowed = fight.situation.doctrine.airmanship().maneuvers();
  return reason != nullptr && (IsBasic(entry) || std::ranges::count(allowed, entry.name) > 0)
             ? reason
             : nullptr;
}

// `going` is the present manoeuvre, unless that is done.
Choice ByPriority(const Dogfight& fight, const Entry* going) {
  for (const Entry& entry : TheLibrary()) {
    if (going != nullptr && entry.kind >= going->kind) return {};
    if (const char* reason = ReasonFor(entry, fight)) return {&entry, reason, {UsualSide(fight)}};
  }
  return {Plain(), "it knows no better way to bring its guns to bear"};
}

// Foresight is about close combat with the target, and knows nothing of other ships or of tricks.
bool CanForesee(const Dogfight& fight, const Entry& first) {
  const bool other_threat = fight.threat && fight.threat->ship->handle != fight.target.handle;
  return fight.situation.doctrine.airmanship().foresight_s() > 0 && !fight.target.vehicle->hovers &&
         first.kind != kLost && first.kind != kReflex && first.kind != kApproach &&
         !(first.kind == kDefense && other_threat);
}

// Of the manoeuvres whose conditions hold, the one that promises most.
Choice ByForesight(const Dogfight& fight, const Entry* going) {
  // Once the two are lined up on each other, whoever turns away is shot.
  const bool head_on = fight.threat && fight.off_nose < kManeuverChoice.head_on_angle &&
                       fight.range_m < kManeuverChoice.head_on_ranges * fight.near_m &&
                       fight.threat->off_aim < kManeuverChoice.head_on_angle;
  if (head_on) return {Plain(), TurnAndShootManeuver().ShouldEnter(fight)};
  Choice best;
  float most = -kFar;
  const auto weigh = [&](const Choice& choice, float credit) {
    DogfightMemory memory = fight.memory;
    if (choice.entry != nullptr) fight.Start(choice.entry->maneuver, choice.style, memory);
    const float worth =
        ScoreRollout(fight, memory, fight.situation.doctrine.airmanship().foresight_s()) + credit;
    if (worth <= most) return;
    most = worth;
    best = choice;
  };
  if (going != nullptr && !IsBasic(*going)) weigh({}, kManeuverChoice.loyalty);
  const float side = UsualSide(fight);
  for (const Entry& entry : TheLibrary()) {
    const char* reason =
        IsBasic(entry) || entry.kind == kReflex ? nullptr : ReasonFor(entry, fight);
    if (reason == nullptr) continue;
    const float credit = -entry.caution;
    const bool may_idle =
        (entry.styles & kIdling) != 0 && fight.margin() > kManeuverChoice.idle_stall_margin;
    weigh({&entry, reason, {side}}, credit);
    if ((entry.styles & kEitherSide) != 0) weigh({&entry, reason, {-side}}, credit);
    if ((entry.styles & kTilted) != 0) {
      for (const float tilt : kManeuverChoice.tilts)
        weigh({&entry, reason, {side, tilt}}, credit - kManeuverChoice.tilt_cost * std::abs(tilt));
    }
    if (may_idle)
      weigh({&entry,
             reason,
             {side, (entry.styles & kTilted) != 0 ? std::optional(0.0F) : std::nullopt, true}},
            credit);
  }
  const char* reason = TurnAndShootManeuver().ShouldEnter(fight);
  const Choice plain{
      Plain(), reason != nullptr ? reason : "it foresees no better way to bring its guns to bear"};
  if (most == -kFar) return plain;
  weigh(plain, 0);
  return best;
}

}  // namespace

Intent Fight(Dogfight& fight) {
  DogfightMemory& memory = fight.memory;
  const Entry* present = EntryOf(memory.maneuver);
  const Entry* going = nullptr;
  if (present != nullptr) {
    memory.ended_at_s[present - TheLibrary().data()] = fight.now_s;
    if (!memory.maneuver->IsDone(fight)) going = present;
  }

  Choice choice = ByPriority(fight, going);
  if (CanForesee(fight, choice.entry != nullptr ? *choice.entry : *going)) {
    const bool can_wait = present == Plain() || (going != nullptr && !IsBasic(*going));
    choice = {};
    if (!can_wait || fight.Since(memory.weighed_at_s) >= kManeuverChoice.weigh_every_s) {
      memory.weighed_at_s = fight.now_s;
      choice = ByForesight(fight, going);
    }
  }
  if (choice.entry != nullptr) {
    fight.Start(choice.entry->maneuver, choice.style, memory);
    memory.reason = choice.reason;
  }
  return fight.Fly();
}

Doing DescribeFight(const DogfightMemory& memory) {
  const Entry* entry = EntryOf(memory.maneuver);
  return entry != nullptr ? Doing{entry->name, memory.reason} : Doing{};
}

}  // namespace sortie::pilot::wing
