#include "pilot/families/wing/maneuvers/raid_plan.h"

#include "pilot/families/wing/guidance/bombsight.h"

namespace sortie::pilot::wing {
namespace {

using v1::Strike;

constexpr float kVerticalDive = Radians(80);
constexpr float kSteepDive = Radians(50);
constexpr float kRocketDive = Radians(25);
constexpr float kStrafingDive = Radians(20);
constexpr float kDiveGain = 1.25F;       // On the speed, in one of those.
constexpr float kDiveEntrySpeed = 1.7F;  // Of the stall speed.
constexpr float kTrackS = 5;             // On the target, before it lets go.
constexpr float kFireS = 2.5F;
constexpr float kRunInS = 8;
constexpr float kLevelRunInS = 16;

float FallTime(float sinking_mps, float height_m) {
  return (std::sqrt(Square(sinking_mps) + 2 * kG * std::max(height_m, 0.0F)) - sinking_mps) / kG;
}

// A dive with the engine idle.
struct Plunge {
  Plunge(const Situation& situation, float entry_mps)
      : envelope(situation.envelope),
        has_brakes(situation.vehicle().sheet.systems().air_brakes()),
        speed_mps(entry_mps) {}

  void Step(float turn_load, float dt_s) {
    // Air brakes are taken to hold a vertical dive a little under the top speed.
    const float drag =
        std::max(envelope.Drag(speed_mps, 0),
                 has_brakes ? Square(speed_mps / (0.85F * envelope.max_speed_mps)) : 0);
    speed_mps += kG * (std::sin(dive) - drag) * dt_s;
    dive += kG * (std::cos(dive) - turn_load) / speed_mps * dt_s;
    ahead_m += speed_mps * std::cos(dive) * dt_s;
    down_m += speed_mps * std::sin(dive) * dt_s;
    time_s += dt_s;
  }

  const Envelope& envelope;
  bool has_brakes;
  float speed_mps;
  float dive = 0;
  float ahead_m = 0;
  float down_m = 0;
  float time_s = 0;
};

Plunge PushOver(const Situation& situation, float entry_mps, float dive) {
  Plunge plunge(situation, entry_mps);
  plunge.Step(1, situation.envelope.load_lag_s + situation.think_interval_s() / 2);
  while (plunge.dive < dive - Radians(5) && plunge.time_s < 40)
    plunge.Step(PushOverLoad(plunge.envelope, plunge.speed_mps), 0.2F);
  return plunge;
}

}  // namespace

float PullOutLoad(const Situation& situation, float speed_mps) {
  return std::max(std::min(situation.doctrine.airmanship().pull_share(), 0.85F) *
                      situation.envelope.MaxLoad(speed_mps),
                  1.5F);
}

float PullOutHeight(const Situation& situation, const RaidMemory& raid, float speed_mps,
                    float dive) {
  const float turn_m = Square(speed_mps) / (kG * (PullOutLoad(situation, speed_mps) - 0.8F));
  const float late_s =
      2 * situation.envelope.load_lag_s + situation.think_interval_s() + situation.forecast.ahead_s;
  const float blast_m =
      situation.vehicle().sheet.weapons(static_cast<int>(raid.loadout.weapon)).bombs().blast_m();
  return std::max(situation.doctrine.airmanship().ground_clearance_m(), 2 * blast_m) +
         raid.margin * (turn_m * (1 - std::cos(dive)) + speed_mps * std::sin(dive) * late_s);
}

RaidPlan::RaidPlan(const Situation& situation, const RaidMemory& raid, float height_m,
                   const Vec3& run) {
  const Envelope& envelope = situation.envelope;
  const Strike::Method method = raid.loadout.method;
  const float tailwind_mps = situation.air.wind.dot(run);
  entry_mps = std::min(envelope.cruise_mps, std::max(0.9F * envelope.top_speed_mps,
                                                     kDiveEntrySpeed * envelope.stall_mps()));
  if (method == Strike::METHOD_LEVEL_BOMBING) {
    entry_height_m = release_height_m =
        std::max(situation.duty.raid.height_m, 1.5F * PullOutHeight(situation, raid, entry_mps, 0));
    entry_m = (entry_mps + tailwind_mps) * (FallTime(0, entry_height_m) + kFireS);
  } else if (method == Strike::METHOD_DIVE_BOMBING) {
    dive = raid.steepness *
           (situation.vehicle().sheet.systems().air_brakes() ? kVerticalDive : kSteepDive);
    entry_mps = std::min(entry_mps, kDiveEntrySpeed * envelope.stall_mps());
    Plunge plunge = PushOver(situation, entry_mps, dive);
    for (int i = 0; i < 10; ++i) plunge.Step(0, kTrackS / 10);
    release_height_m = PullOutHeight(situation, raid, plunge.speed_mps, dive);
    entry_height_m = release_height_m + plunge.down_m;
    const Plunge now = PushOver(
        situation, raid.phase == RaidMemory::kRunIn ? situation.path().speed_mps : entry_mps, dive);
    const float fall_s = FallTime(now.speed_mps * std::sin(now.dive),
                                  std::max(height_m, 0.85F * entry_height_m) - now.down_m);
    entry_m = now.ahead_m + now.speed_mps * std::cos(now.dive) * fall_s +
              tailwind_mps * (now.time_s + fall_s);
  } else {
    dive = method == Strike::METHOD_ROCKETS ? kRocketDive : kStrafingDive;
    const float range_m = situation.vehicle().mounts[raid.loadout.weapon].range_m;
    const auto firing_s = [&](float speed_mps) {
      return (range_m - PullOutHeight(situation, raid, speed_mps, dive) / std::sin(dive)) /
             speed_mps;
    };
    // With a short weapon it comes in more slowly, so as to have time in range before the pull-out.
    while (entry_mps > kDiveEntrySpeed * envelope.stall_mps() &&
           firing_s(kDiveGain * entry_mps) < kFireS)
      entry_mps *= 0.95F;
    const float diving_mps = kDiveGain * entry_mps;
    release_height_m = PullOutHeight(situation, raid, diving_mps, dive);
    const float nosing_m = Square(entry_mps) * dive / kG;
    entry_height_m =
        release_height_m + ((kTrackS - 1 + kFireS) * diving_mps + nosing_m / 2) * std::sin(dive);
    entry_m = std::max(height_m, entry_height_m) / std::tan(dive) + nosing_m / 2 + entry_mps;
  }
  const float run_in_s = method == Strike::METHOD_LEVEL_BOMBING ? kLevelRunInS : kRunInS;
  wheel_m = entry_m + run_in_s * entry_mps +
            1.5F * TurnRadius(entry_mps, std::min(situation.doctrine.airmanship().route_g(),
                                                  0.6F * envelope.MaxLoad(entry_mps)));
}

}  // namespace sortie::pilot::wing
