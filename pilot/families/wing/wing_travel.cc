// How an aircraft gets to a point, stays near one, and keeps another company.
#include "pilot/families/wing/wing_craft.h"

#include "pilot/families/wing/guidance/manners.h"
#include "pilot/families/wing/routes/journey.h"

namespace sortie::pilot::wing {
namespace {

struct TravelTuning {
  // A leader keeps to this share of its top speed. More leaves its wingmen behind.
  float leader_speed = 0.85F;
  // It travels at no less than this multiple of the stall speed. Less leaves no lift to turn with.
  float least_speed = 1.35F;
  // It leaves its place beside a leader that is under the first multiple of its stall speed, and
  // takes it again over the second. Less overtakes it; too close together, it dithers.
  float too_slow_from = 1.25F;
  float too_slow_until = 1.35F;
  // It then weaves this many clearances over the leader, or circles at this many. Others stack
  // above it, in this many layers that are this many separations apart. Less sets off avoidance.
  float weave_clearances = 1.5F;
  float circle_clearances = 3;
  uint64_t layers = 4;
  float layer_separations = 2;
  // It circles at this multiple of the stall speed, round where the leader will be after this long.
  // Faster circles wide; less of the second trails behind.
  float circling_speed = 1.7F;
  float circle_lead_s = 10;
  // Beyond this time of flight from its leader, it looks at what lies between. Less plans routes in
  // formation; more follows it into a hillside.
  float apart_s = 10;
  // The share of the wing's load for keeping station. More bleeds speed; less is thrown out of
  // turns.
  float station_load = 0.85F;
  // It may bank this much more than its leader near the ground, and higher up this much more than
  // its leader will after this long. More throws it about; less cannot hold its place in a turn.
  float low_extra_bank = Radians(4);
  float extra_bank = Radians(22);
  float bank_lead_s = 2;
  // It looks along the straight way this often. Less costs rays; more is late to plan.
  float look_every_s = 1;
  // It leaves a route for the straight way only when that is within this cosine of its track. Less
  // changes between them in a spiral.
  float lined_up = 0.95F;

  // A circle is raised to this many clearances over the ground, but by no more than this. Less sets
  // off avoidance; more tries to climb over a fence.
  float floor_clearances = 1.8F;
  float most_raise_m = 3000;
  // It joins one within the first number of radii and of clearances below, and has left it beyond
  // the second. Too close together, it dithers.
  float join_radii = 2;
  float left_radii = 3;
  float join_clearances = 0.5F;
  float left_clearances = 2;
};
constexpr TravelTuning kTravel;

bool IsDue(const Situation& situation, double& done_at_s) {
  if (situation.Since(done_at_s) < kTravel.look_every_s) return false;
  done_at_s = situation.now_s();
  return true;
}

void BeginJourney(const Situation& situation, const Goal::Reach& goal, TravelMemory& travel,
                  bool stays_near = false) {
  travel.journey.reset(std::make_unique<Journey>(situation, goal, stays_near).release());
}

// Straight there if that is clear, and otherwise by a route.
Intent Travel(const Situation& situation, const Goal::Reach& goal, TravelMemory& travel,
              bool stays_near = false) {
  if (travel.journey && !travel.journey->LeadsTo(situation, goal.point)) {
    travel.journey.reset();
    travel.looked_at_s = kNever;
  }
  if (!goal.straight && IsDue(situation, travel.looked_at_s)) {
    const Vec3 line = Flat(Between(situation.position(), goal.point));
    const bool is_lined_up =
        line.dot(UnitOr(Flat(situation.motion().velocity), line)) > kTravel.lined_up * line.norm();
    if ((!travel.journey || is_lined_up) && IsStraightWayClear(situation, goal)) {
      travel.journey.reset();
    } else if (!travel.journey) {
      BeginJourney(situation, goal, travel, stays_near);
    }
  }
  return travel.journey ? travel.journey->Fly(situation, goal.speed_mps)
                        : FlyTo(situation, goal.point, goal.radius_m, goal.speed_mps);
}

// The circle is raised until it clears the ground, and is reached like any other point.
Intent Orbit(const Situation& situation, Goal::Orbit orbit, TravelMemory& travel) {
  const Margin margin = Margin::Of(situation, kTravel.floor_clearances);
  if (situation.feels_its_way() || situation.in_combat)
    return Circle(situation, orbit.centre, orbit.radius_m, orbit.speed_mps);
  const float radius_m =
      std::max(orbit.radius_m, CircleRadius(orbit.speed_mps, Manners::Aloft(situation).bank));
  if (IsDue(situation, travel.sounded_at_s)) {
    const float low_bank = std::min(Manners::Aloft(situation).bank,
                                    Radians(situation.doctrine.airmanship().low_bank_deg()));
    const float widest_m = CircleRadius(orbit.speed_mps, low_bank);
    Corridor corridor(situation, orbit.centre);
    travel.circle_floor_m = corridor.FloorOfCircle(
        corridor.Local(orbit.centre), std::max(radius_m, widest_m), margin, kTravel.most_raise_m);
  }
  orbit.centre.z() = std::max<double>(orbit.centre.z(), travel.circle_floor_m);

  const bool was_on = travel.is_on_circle;
  travel.is_on_circle =
      LevelDistance(situation.position(), orbit.centre) <
          (was_on ? kTravel.left_radii : kTravel.join_radii) * radius_m &&
      situation.position().z() >
          travel.circle_floor_m - (was_on ? kTravel.left_clearances : kTravel.join_clearances) *
                                      Margin::Of(situation, 1).below_m;
  if (travel.is_on_circle) {
    travel.journey.reset();
  } else {
    const Intent intent =
        Travel(situation,
               {.point = orbit.centre, .speed_mps = orbit.speed_mps, .radius_m = margin.below_m},
               travel, /*stays_near=*/true);
    if (travel.journey) return intent;
  }
  return Circle(situation, orbit.centre, orbit.radius_m, orbit.speed_mps);
}

// A route to where its leader was, while that is far off and the level is between them.
std::optional<Intent> Rejoin(const Situation& situation, const Ship& leader, TravelMemory& travel) {
  const float apart_m = kTravel.apart_s * situation.path().speed_mps;
  const Goal::Reach goal{.point = leader.motion.position,
                         .speed_mps = situation.envelope.top_speed_mps,
                         .radius_m = apart_m / 2};
  if (IsDue(situation, travel.looked_at_s)) {
    if (Distance(situation.position(), goal.point) < apart_m ||
        IsStraightWayClear(situation, goal)) {
      travel.journey.reset();
    } else if (!travel.journey ||
               Distance(situation.position(), travel.journey->goal()) < apart_m) {
      BeginJourney(situation, goal, travel);
    }
  }
  if (!travel.journey) return std::nullopt;
  return travel.journey->Fly(situation, goal.speed_mps);
}

// What its manners allow, or as far as its leader is banking and a little more.
float WingmansBank(const Manners& manners, const Ship& leader) {
  const Vec3 top = leader.motion.world_from_body * Vec3::UnitZ();
  const float now = std::acos(std::clamp(top.z(), -1.0F, 1.0F));
  const float coming = now + kTravel.bank_lead_s * std::abs(leader.motion.spin_body.x());
  return std::max(manners.bank, std::lerp(now + kTravel.low_extra_bank, coming + kTravel.extra_bank,
                                          manners.aloft));
}

}  // namespace

float WingCraft::TravelSpeed(const Order* order) const {
  const Envelope& envelope = situation_.envelope;
  const bool is_named = order != nullptr && order->speed_mps < kFar;
  // A leader's limit is in the sheet's terms, and must leave its wingmen some power.
  const float leading_mps =
      situation_.duty.speed_limit_mps < kFar
          ? std::min(situation_.duty.speed_limit_mps / std::sqrt(situation_.air.density),
                     kTravel.leader_speed * envelope.top_speed_mps)
          : kFar;
  return std::max(std::min(is_named ? order->speed_mps : envelope.cruise_mps, leading_mps),
                  kTravel.least_speed * envelope.stall_mps());
}

// The circle begins where the aircraft is.
std::optional<Position> WingCraft::PlaceToHold(float speed_mps) const {
  return Moved(situation_.position(), situation_.path().level_right() *
                                          -CircleRadius(speed_mps, Manners::Here(situation_).bank));
}

Intent WingCraft::Fly(const Goal::Reach& goal) {
  TravelMemory& travel = memory_.travel;
  // A way round may lead away from the goal for a long time.
  if (travel.journey && travel.journey->TakeProgress()) memory_.progress.Reset();
  unreachable_ = memory_.progress.IsHopeless(situation_, goal.point, goal.radius_m);
  return Travel(situation_, goal, travel);
}

Intent WingCraft::Fly(const Goal::Orbit& goal) { return Orbit(situation_, goal, memory_.travel); }

Intent WingCraft::Fly(const Goal::Hold& goal) {
  return Orbit(situation_, {*goal.point, 0, goal.speed_mps}, memory_.travel);
}

// It weaves over a leader that is too slow to fly beside, and circles one that is too slow for
// that.
Intent WingCraft::Fly(const Goal::KeepStation& goal) {
  const Ship& leader = *situation_.Known(goal.leader);
  const Envelope& envelope = situation_.envelope;
  const v1::Airmanship& airmanship = situation_.doctrine.airmanship();
  TravelMemory& travel = memory_.travel;
  const Vec3& wind = situation_.air.wind;
  const float leader_mps =
      std::max((leader.mean_velocity - wind).norm(), (leader.motion.velocity - wind).norm());
  travel.is_too_fast =
      leader.grounded() ||
      leader_mps < (travel.is_too_fast ? kTravel.too_slow_until : kTravel.too_slow_from) *
                       envelope.stall_mps();
  const auto over_leader = [&](float clearances, float lead_s) {
    const auto layer = static_cast<float>(situation_.self.id % kTravel.layers);
    return Moved(
        situation_.PositionOf(leader),
        Flat(leader.mean_velocity) * lead_s +
            Vec3::UnitZ() * (clearances * airmanship.ground_clearance_m() +
                             layer * kTravel.layer_separations * airmanship.separation_m()));
  };
  if (travel.is_too_fast && !travel.weave.Suits(situation_, leader)) {
    const Position centre = over_leader(kTravel.circle_clearances, kTravel.circle_lead_s);
    const float slow_mps =
        std::min(kTravel.circling_speed * envelope.stall_mps(), envelope.cruise_mps);
    return Orbit(situation_, {centre, 0, travel.is_on_circle ? slow_mps : envelope.cruise_mps},
                 travel);
  }
  if (const auto intent = Rejoin(situation_, leader, travel)) return *intent;
  if (travel.is_too_fast)
    return travel.weave.Fly(situation_, leader, over_leader(kTravel.weave_clearances, 0));
  Intent intent = travel.station.Fly(situation_, leader, goal.offset)
                      .value_or(Intent{.way = Intent::Station{leader.handle, goal.offset},
                                       .max_load = kTravel.station_load *
                                                   envelope.MaxLoad(situation_.path().speed_mps)});
  if (situation_.in_combat) return intent;
  const Manners manners = Manners::Here(situation_);
  intent.max_bank = WingmansBank(manners, leader);
  // A slip takes more bank again to hold.
  intent.sideslip *= manners.aloft;
  return intent;
}

}  // namespace sortie::pilot::wing
