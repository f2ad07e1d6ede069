// The table of an aircraft's manoeuvres, and the choice between them.
#include "pilot/families/wing/maneuvers/dogfight.h"

namespace sortie::pilot {
namespace {

// By the book, a manoeuvre goes on until it is done, or one of a more urgent kind should start.
enum Kind { kLost, kReflex, kDefense, kShot, kEnergy, kApproach, kYoYo, kTurn };

// The styles that foresight may try it in.
enum Styles : uint8_t { kPlain = 0, kEitherSide = 1, kIdling = 2, kTilted = 4 };

struct Entry {
  const AirManeuver& (*get)();
  Kind kind;
  float rest_s = 0;  // Before it is flown again.
  int styles = kPlain;
  // What it must promise beyond turning and shooting. A forecast flatters whatever gives up turn.
  float caution = 0.012F;
};

// By the book, the first that should start is flown.
constexpr std::array<Entry, 19> kLibrary = {{
    {AirSearchManeuver, kLost},
    {SnapRollManeuver, kReflex, 20},
    {ScissorsManeuver, kDefense, 2},
    {SplitSManeuver, kDefense, 2},
    {SkidManeuver, kDefense, 10},
    {BeamDefenseManeuver, kDefense, 4},
    {TurnAndShootManeuver, kShot},
    {HalfLoopManeuver, kEnergy, 2},
    {ZoomClimbManeuver, kEnergy, 2},
    {SteepClimbManeuver, kEnergy, 2},
    {CombatTurnManeuver, kEnergy, 2, kEitherSide | kIdling},
    {ClimbToTargetManeuver, kApproach},
    {AirPursueManeuver, kApproach},
    {HighYoYoManeuver, kYoYo, 2, kEitherSide | kIdling},
    {LowYoYoManeuver, kYoYo, 2, kEitherSide},
    {AscendingSpiralManeuver, kTurn, 0, kEitherSide, 0.026F},
    {DescendingSpiralManeuver, kTurn, 0, kEitherSide | kIdling},
    {MaxRateTurnManeuver, kTurn, 0, kEitherSide | kIdling},
    {SustainedTurnManeuver, kTurn, 0, kEitherSide | kIdling | kTilted, 0.008F},
}};
static_assert(kLibrary.size() <= std::tuple_size_v<decltype(DogfightMemory::ended_at_s)>);
constexpr const Entry* kTurnAndShoot = std::ranges::find(kLibrary, kShot, &Entry::kind);

constexpr std::array kTilts = {0.0F, 0.7F, -0.7F, 1.6F, -1.6F, kPi};
constexpr float kWeighEveryS = 0.49F;
constexpr float kLoyalty = 0.002F;      // To the manoeuvre that it is flying.
constexpr float kRollCaution = 0.005F;  // For each radian of tilt.
constexpr float kIdlingMargin = 1.7F;   // Of the stall speed, below which it needs its engine.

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
  return std::abs(fight.bearing) > Radians(150) && std::abs(bank) > Radians(30)
             ? Sign(bank)
             : Sign(fight.bearing);
}

const char* ReasonFor(const Entry& entry, const Dogfight& fight) {
  if (fight.Since(fight.memory.ended_at_s[&entry - kLibrary.data()]) < entry.rest_s) return nullptr;
  const char* reason = entry.get().ShouldEnter(fight);
  const auto& allowed = fight.situation.doctrine.airmanship().maneuvers();
  return reason != nullptr &&
                 (IsBasic(entry) || std::ranges::count(allowed, entry.get().name()) > 0)
             ? reason
             : nullptr;
}

// `going` is the present manoeuvre, unless that is done.
Choice ByTheBook(const Dogfight& fight, const Entry* going) {
  for (const Entry& entry : kLibrary) {
    if (going != nullptr && entry.kind >= going->kind) return {};
    if (const char* reason = ReasonFor(entry, fight)) return {&entry, reason, {UsualSide(fight)}};
  }
  return {kTurnAndShoot, "it knows no better way to bring its guns to bear"};
}

// Foresight is about close combat with the target, and knows nothing of other ships or of tricks.
bool CanForesee(const Dogfight& fight, const Entry& booked) {
  const bool other_threat = fight.threat && fight.threat->ship->handle != fight.target.handle;
  return fight.situation.doctrine.airmanship().foresight_s() > 0 &&
         fight.target.vehicle->winged() && booked.kind != kLost && booked.kind != kReflex &&
         booked.kind != kApproach && !(booked.kind == kDefense && other_threat);
}

// Of the manoeuvres whose conditions hold, the one that promises most.
Choice ByForesight(const Dogfight& fight, const Entry* going) {
  // Once the two are lined up on each other, whoever turns away is shot.
  const bool jousting = fight.threat && fight.off_nose < Radians(15) &&
                        fight.range_m < 1.5F * fight.near_m && fight.threat->off_aim < Radians(15);
  if (jousting) return {kTurnAndShoot, kTurnAndShoot->get().ShouldEnter(fight)};
  Choice best;
  float most = -kFar;
  const auto weigh = [&](const Choice& choice, float credit) {
    DogfightMemory memory = fight.memory;
    if (choice.entry != nullptr) fight.Start(choice.entry->get(), choice.style, memory);
    const float worth =
        ScoreRollout(fight, memory, fight.situation.doctrine.airmanship().foresight_s()) + credit;
    if (worth <= most) return;
    most = worth;
    best = choice;
  };
  if (going != nullptr && !IsBasic(*going)) weigh({}, kLoyalty);
  const float side = UsualSide(fight);
  for (const Entry& entry : kLibrary) {
    const char* reason =
        IsBasic(entry) || entry.kind == kReflex ? nullptr : ReasonFor(entry, fight);
    if (reason == nullptr) continue;
    const float credit = -entry.caution;
    const bool may_idle = (entry.styles & kIdling) != 0 && fight.margin() > kIdlingMargin;
    weigh({&entry, reason, {side}}, credit);
    if ((entry.styles & kEitherSide) != 0) weigh({&entry, reason, {-side}}, credit);
    if ((entry.styles & kTilted) != 0) {
      for (const float tilt : kTilts)
        weigh({&entry, reason, {side, tilt}}, credit - kRollCaution * std::abs(tilt));
    }
    if (may_idle)
      weigh({&entry,
             reason,
             {side, (entry.styles & kTilted) != 0 ? std::optional(0.0F) : std::nullopt, true}},
            credit);
  }
  const char* reason = kTurnAndShoot->get().ShouldEnter(fight);
  const Choice plain{kTurnAndShoot, reason != nullptr
                                        ? reason
                                        : "it foresees no better way to bring its guns to bear"};
  if (most == -kFar) return plain;
  weigh(plain, 0);
  return best;
}

}  // namespace

FlightIntent Fight(Dogfight& fight) {
  DogfightMemory& memory = fight.memory;
  const auto* present = std::ranges::find_if(
      kLibrary, [&](const Entry& entry) { return &entry.get() == memory.maneuver; });
  const Entry* going = nullptr;
  if (present != kLibrary.end()) {
    memory.ended_at_s[present - kLibrary.begin()] = fight.now_s;
    if (!memory.maneuver->IsDone(fight)) going = present;
  }

  Choice choice = ByTheBook(fight, going);
  if (CanForesee(fight, choice.entry != nullptr ? *choice.entry : *going)) {
    const bool can_wait = present == kTurnAndShoot || (going != nullptr && !IsBasic(*going));
    choice = {};
    if (!can_wait || fight.Since(memory.weighed_at_s) >= kWeighEveryS) {
      memory.weighed_at_s = fight.now_s;
      choice = ByForesight(fight, going);
    }
  }
  if (choice.entry != nullptr) {
    fight.Start(choice.entry->get(), choice.style, memory);
    memory.reason = choice.reason;
  }
  return fight.Fly();
}

}  // namespace sortie::pilot
