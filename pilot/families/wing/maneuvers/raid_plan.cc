#include "pilot/families/wing/maneuvers/raid_plan.h"

#include "pilot/families/wing/guidance/bombsight.h"

namespace sortie::pilot::wing {
namespace {

using v1::Strike;

struct RaidPlanTuning {
  // For bombs with air brakes and without, for rockets and for guns. Steeper is more accurate, and
  // gains more speed and needs a higher pull-out.
  float braked_dive = Radians(80);
  float unbraked_dive = Radians(50);
  float rocket_dive = Radians(25);
  float strafing_dive = Radians(20);
  // It enters at cruise, but at no more than this share of its top speed. Higher, and it may never
  // reach the speed that it planned for.
  float entry_top_speed_share = 0.9F;
  // Of the stall speed: the entry to a bombing dive, and the least to any. Lower, and it wallows in
  // the push-over; higher, and the dive overspeeds.
  float entry_stall_margin = 1.7F;
  // On the speed, in a dive with guns or rockets. Too low, and the pull-out comes earlier than
  // planned.
  float dive_speed_ratio = 1.25F;
  // Air brakes are taken to hold a vertical dive at this share of the speed limit. Too low,
  // likewise.
  float braked_speed_share = 0.85F;
  // The push-over is over this near to the dive's angle. Wider, and the dive begins too late.
  float pushed_over_within = Radians(5);
  // The entry is placed for at least this share of its height. Lower, and one that is still
  // climbing places it too near.
  float least_height_share = 0.85F;
  // On the target before it lets go, and for firing. Shorter, and its aim has not settled; longer,
  // and it must start higher.
  float track_s = 5;
  float fire_s = 2.5F;
  // Of straight flight before a dive, and before a level drop. Shorter, and it is not lined up.
  float run_in_s = 8;
  float level_run_in_s = 16;
  // It leaves so many turn radii to turn in, at no more than this share of its load. Less room, and
  // it overshoots the line; more, and passes are far apart.
  float turn_in_radii = 1.5F;
  float turn_in_load_share = 0.6F;

  // A pull-out takes at most this share of its load, and at least so many g. More leaves nothing in
  // hand; less must begin higher.
  float pull_out_load_share = 0.85F;
  float least_pull_out_load = 1.5F;
  // In g, what gravity takes from that on average. Lower, and it bottoms out under the plan.
  float pull_out_gravity = 0.8F;
  // It stays so many blast radii up. Under 1, its own bomb reaches it.
  float blast_clearance = 2;
  // Level bombing is at least this multiple of the lowest safe height. Near 1, avoidance upsets the
  // run.
  float level_height_ratio = 1.5F;

  // The push-over is simulated in these steps, for at most so long. Coarser misplaces the entry.
  float push_step_s = 0.2F;
  float longest_push_s = 40;
  // Each try at an entry speed is this share of the last. Lower, and it enters slower than it must.
  float slowing_ratio = 0.95F;
};
constexpr RaidPlanTuning kRaidPlan;

float FallTime(float sinking_mps, float height_m) {
  return (std::sqrt(Square(sinking_mps) + 2 * kG * std::max(height_m, 0.0F)) - sinking_mps) / kG;
}

// A dive with the engine idle.
struct IdleDive {
  IdleDive(const Situation& situation, float entry_mps)
      : envelope(situation.envelope),
        has_brakes(situation.vehicle().sheet.systems().air_brakes()),
        speed_mps(entry_mps) {}

  void Step(float turn_load, float dt_s) {
    const float drag = std::max(
        envelope.Drag(speed_mps, 0),
        has_brakes ? Square(speed_mps / (kRaidPlan.braked_speed_share * envelope.max_speed_mps))
                   : 0);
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

IdleDive PushOver(const Situation& situation, float entry_mps, float dive) {
  IdleDive diving(situation, entry_mps);
  diving.Step(1, situation.envelope.load_lag_s + situation.think_interval_s() / 2);
  while (diving.dive < dive - kRaidPlan.pushed_over_within &&
         diving.time_s < kRaidPlan.longest_push_s)
    diving.Step(PushOverLoad(diving.envelope, diving.speed_mps), kRaidPlan.push_step_s);
  return diving;
}

}  // namespace

float PullOutLoad(const Situation& situation, float speed_mps) {
  return std::max(
      std::min(situation.doctrine.airmanship().pull_share(), kRaidPlan.pull_out_load_share) *
          situation.envelope.MaxLoad(speed_mps),
      kRaidPlan.least_pull_out_load);
}

float PullOutHeight(const Situation& situation, const RaidMemory& raid, float speed_mps,
                    float dive) {
  const float turn_m =
      Square(speed_mps) / (kG * (PullOutLoad(situation, speed_mps) - kRaidPlan.pull_out_gravity));
  const float late_s =
      2 * situation.envelope.load_lag_s + situation.think_interval_s() + situation.forecast.ahead_s;
  const float blast_m =
      situation.vehicle().sheet.weapons(static_cast<int>(raid.loadout.weapon)).bombs().blast_m();
  return std::max(situation.doctrine.airmanship().ground_clearance_m(),
                  kRaidPlan.blast_clearance * blast_m) +
         raid.margin * (turn_m * (1 - std::cos(dive)) + speed_mps * std::sin(dive) * late_s);
}

RaidPlan::RaidPlan(const Situation& situation, const RaidMemory& raid, float height_m,
                   const Vec3& run) {
  const Envelope& envelope = situation.envelope;
  const Strike::Method method = raid.loadout.method;
  const float tailwind_mps = situation.air.wind.dot(run);
  entry_mps = std::min(envelope.cruise_mps,
                       std::max(kRaidPlan.entry_top_speed_share * envelope.top_speed_mps,
                                kRaidPlan.entry_stall_margin * envelope.stall_mps()));
  if (method == Strike::METHOD_LEVEL_BOMBING) {
    entry_height_m = release_height_m =
        std::max(situation.duty.raid.height_m,
                 kRaidPlan.level_height_ratio * PullOutHeight(situation, raid, entry_mps, 0));
    entry_m = (entry_mps + tailwind_mps) * (FallTime(0, entry_height_m) + kRaidPlan.fire_s);
  } else if (method == Strike::METHOD_DIVE_BOMBING) {
    dive = raid.steepness * (situation.vehicle().sheet.systems().air_brakes()
                                 ? kRaidPlan.braked_dive
                                 : kRaidPlan.unbraked_dive);
    entry_mps = std::min(entry_mps, kRaidPlan.entry_stall_margin * envelope.stall_mps());
    IdleDive diving = PushOver(situation, entry_mps, dive);
    for (int i = 0; i < 10; ++i) diving.Step(0, kRaidPlan.track_s / 10);
    release_height_m = PullOutHeight(situation, raid, diving.speed_mps, dive);
    entry_height_m = release_height_m + diving.down_m;
    const IdleDive now = PushOver(
        situation, raid.phase == RaidMemory::kRunIn ? situation.path().speed_mps : entry_mps, dive);
    const float fall_s =
        FallTime(now.speed_mps * std::sin(now.dive),
                 std::max(height_m, kRaidPlan.least_height_share * entry_height_m) - now.down_m);
    entry_m = now.ahead_m + now.speed_mps * std::cos(now.dive) * fall_s +
              tailwind_mps * (now.time_s + fall_s);
  } else {
    dive = method == Strike::METHOD_ROCKETS ? kRaidPlan.rocket_dive : kRaidPlan.strafing_dive;
    const float range_m = situation.vehicle().mounts[raid.loadout.weapon].range_m;
    const auto firing_s = [&](float speed_mps) {
      return (range_m - PullOutHeight(situation, raid, speed_mps, dive) / std::sin(dive)) /
             speed_mps;
    };
    // With a short weapon it comes in more slowly, so as to have time in range before the pull-out.
    while (entry_mps > kRaidPlan.entry_stall_margin * envelope.stall_mps() &&
           firing_s(kRaidPlan.dive_speed_ratio * entry_mps) < kRaidPlan.fire_s)
      entry_mps *= kRaidPlan.slowing_ratio;
    const float diving_mps = kRaidPlan.dive_speed_ratio * entry_mps;
    release_height_m = PullOutHeight(situation, raid, diving_mps, dive);
    const float nosing_m = Square(entry_mps) * dive / kG;
    entry_height_m =
        release_height_m +
        ((kRaidPlan.track_s - 1 + kRaidPlan.fire_s) * diving_mps + nosing_m / 2) * std::sin(dive);
    entry_m = std::max(height_m, entry_height_m) / std::tan(dive) + nosing_m / 2 + entry_mps;
  }
  const float run_in_s =
      method == Strike::METHOD_LEVEL_BOMBING ? kRaidPlan.level_run_in_s : kRaidPlan.run_in_s;
  wheel_m = entry_m + run_in_s * entry_mps +
            kRaidPlan.turn_in_radii *
                TurnRadius(entry_mps,
                           std::min(situation.doctrine.airmanship().route_g(),
                                    kRaidPlan.turn_in_load_share * envelope.MaxLoad(entry_mps)));
}

}  // namespace sortie::pilot::wing
