#include "pilot/families/rotor/rotor_craft.h"

#include "pilot/families/rotor/limits.h"

namespace sortie::pilot::rotor {
namespace {

using Stage = Memory::Stage;

struct RotorCraftTuning {
  // It rises straight up at this speed, by this and this share of its radius. Less tilts a rotor
  // into the ground.
  float lift_mps = 1.5F;
  float lift_m = 0.7F;
  float lift_radii = 0.5F;
  // It touches at this speed, and comes down faster by this much for each metre above. Faster lands
  // hard; slower hangs in its own ground wash.
  float touch_mps = 0.35F;
  float descent_per_s = 0.3F;
  // It comes no lower while it is further off the pad than this, this share of its radius, and this
  // share of its height. Less waits for a stillness that no wind allows.
  float off_pad_m = 0.25F;
  float off_pad_radii = 0.05F;
  float off_pad_slope = 0.25F;
  // It closes on the pad over this many times its lag, at no more than this speed.
  float closing_lags = 1.3F;
  float closing_mps = 3;
  // It stands on its pad within its radius and this.
  float pad_margin_m = 1;
  // It can be stuck only within this many radii and metres of a wall.
  float stuck_radii = 2;
  float stuck_m = 1;
};
constexpr RotorCraftTuning kRotorCraft;

}  // namespace

// What it has beyond cruise speed is for catching up with something, or for keeping to a time.
float RotorCraft::TravelSpeed(const Order* order) const {
  const float speed_mps = ThrusterCraft::TravelSpeed(order);
  const bool cruises = order != nullptr && order->speed_mps >= kFar && !order->subject() &&
                       !order->frame && !order->is<Order::FollowPath>() && !situation_.duty.leader;
  return cruises ? std::min(speed_mps, CruiseSpeed()) : speed_mps;
}

std::optional<Position> RotorCraft::PlaceToHold(float speed_mps) const {
  if (situation_.self.on_ground || own_.stage != Stage::kFlying) return std::nullopt;
  return ThrusterCraft::PlaceToHold(speed_mps);
}

// In the open, it is only slow to get under way or to turn back.
bool RotorCraft::IsStuck(bool backing_out) {
  const float near_m =
      kRotorCraft.stuck_radii * situation_.vehicle().radius_m + kRotorCraft.stuck_m;
  return own_.stage == Stage::kFlying &&
         (backing_out ||
          (memory_.trail.IsStuck(situation_) &&
           !situation_.level().Nearest(situation_.position(), near_m).away.isZero())) &&
         ThrusterCraft::IsStuck(backing_out);
}

void RotorCraft::NoteNewState() {
  own_.attack = {};
  ThrusterCraft::NoteNewState();
}

std::optional<RotorCraft::Pad> RotorCraft::PadOf(const Goal& goal) const {
  const Position& here = situation_.position();
  if (const auto* down = std::get_if<Goal::SetDown>(&goal.what)) {
    return Pad{Between(here, down->pad) + Vec3::UnitZ() * situation_.vehicle().hull.half_size_m.z(),
               Vec3::Zero(), situation_.LevelHeading()};
  }
  const auto* pose = std::get_if<Goal::Pose>(&goal.what);
  if (pose == nullptr || !pose->from) return std::nullopt;
  const Ship& host = *situation_.Frame(pose->host);
  const Motion& deck = host.motion;
  const Position berth = Moved(situation_.PositionOf(host), deck.world_from_body * pose->place);
  // From the side, it first flies in as any craft does.
  const Vec3 offset = Between(here, berth);
  const bool goes_out = pose->place.z() > pose->from->z() + situation_.vehicle().radius_m;
  if (goes_out || Flat(offset).norm() > situation_.vehicle().radius_m + kRotorCraft.pad_margin_m)
    return std::nullopt;
  return Pad{offset, deck.VelocityAt(berth) + host.acceleration * Lag(),
             UnitOr(Flat(Nose(deck.world_from_body * pose->attitude)), situation_.LevelHeading())};
}

bool RotorCraft::Stays(const Goal& goal) const {
  const auto* hold = std::get_if<Goal::Hold>(&goal.what);
  return hold != nullptr && !fitness_.has_reason_to_fly &&
         (!hold->point || Distance(*hold->point, situation_.position()) < kRotorCraft.pad_margin_m);
}

void RotorCraft::Enter(Stage stage, const Doing& doing, const Vec3& velocity, const Vec3& heading) {
  own_.stage = stage;
  own_.doing = doing;
  memory_.intent = {.velocity = velocity, .attitude = {.facing = heading}, .dwelling = true};
}

void RotorCraft::SetDown(const Pad& pad) {
  const float height_m = std::max(-pad.offset.z(), 0.0F);
  const float allowed_m = kRotorCraft.off_pad_m +
                          kRotorCraft.off_pad_radii * situation_.vehicle().radius_m +
                          kRotorCraft.off_pad_slope * height_m;
  const Vec3 aside = Flat(pad.offset);
  const float descent_mps = (kRotorCraft.touch_mps + kRotorCraft.descent_per_s * height_m) *
                            Ramp(aside.norm(), 2 * allowed_m, allowed_m);
  Enter(Stage::kSettingDown, {"set_down", "it is over the place where it is to land"},
        pad.velocity +
            Limited(aside / (kRotorCraft.closing_lags * Lag()), kRotorCraft.closing_mps) -
            Vec3::UnitZ() * descent_mps,
        pad.heading);
}

bool RotorCraft::Lift() {
  const float radius_m = situation_.vehicle().radius_m;
  const Position top =
      Moved(situation_.position(), Vec3::UnitZ() * situation_.vehicle().hull.half_size_m.z());
  if (situation_.self.on_ground) {
    own_.lifted_from = situation_.position();
    own_.deck_velocity = Flat(situation_.motion().velocity);
  } else if (own_.stage != Stage::kLifting ||
             situation_.position().z() - own_.lifted_from.z() >
                 kRotorCraft.lift_m + kRotorCraft.lift_radii * radius_m ||
             situation_.level().Raycast(top, Vec3::UnitZ(), radius_m) < radius_m) {
    return false;
  }
  Enter(Stage::kLifting, {"lift_off", "it rises clear of the ground before it tilts"},
        own_.deck_velocity + Vec3::UnitZ() * kRotorCraft.lift_mps, situation_.LevelHeading());
  return true;
}

Progress RotorCraft::Fly(const Goal& goal) {
  own_.doing = {};
  const auto* strike = std::get_if<Goal::Strike>(&goal.what);
  const auto* ordered = std::get_if<Goal::Fight>(&goal.what);
  if (strike == nullptr && ordered == nullptr) return ThrusterCraft::Pursue(goal);
  const Goal::Fight fight =
      ordered != nullptr ? *ordered : Goal::Fight{strike->target, CruiseSpeed()};
  const std::optional<Mark> mark = Mark::Of(situation_, fight.target);
  const std::optional<Attack> attack =
      mark ? PlanAttack(situation_, gunner_, *mark, fight.speed_mps, own_.attack) : std::nullopt;
  if (!attack) {
    if (situation_.Known(fight.target) != nullptr) return ThrusterCraft::Pursue({fight});
    return ThrusterCraft::Pursue(strike != nullptr && strike->search ? Goal{*strike->search}
                                                                     : goal);
  }
  ThrusterCraft::Pursue(attack->goal);
  own_.doing = attack->doing;
  if (const auto* hold = std::get_if<Goal::Hold>(&attack->goal.what))
    memory_.intent.attitude.facing = hold->facing.value_or(memory_.intent.attitude.facing);
  own_.aims = attack->aims;
  memory_.fight.maneuver = nullptr;
  memory_.intent.aim_at = attack->aims ? fight.target : ShipHandle{};
  return Progress::kUnderWay;
}

Progress RotorCraft::Pursue(const Goal& goal) {
  own_.aims = false;
  const std::optional<Pad> pad = PadOf(goal);
  const bool on_ground = situation_.self.on_ground;
  if (fitness_.is_too_weak) {
    Enter(on_ground ? Stage::kResting : Stage::kSettingDown,
          {"set_down", "it has not the power to hover"}, Vec3::Zero(), situation_.LevelHeading());
    return Progress::kUnreachable;
  }
  if (on_ground && (pad || Stays(goal))) {
    Enter(Stage::kResting, {"rest", "it stands on the ground, and has no need to leave it"},
          situation_.motion().velocity, situation_.LevelHeading());
  } else if (pad) {
    SetDown(*pad);
  } else if (!Lift()) {
    own_.stage = Stage::kFlying;
    const Progress progress = Fly(goal);
    memory_.intent.velocity = OutOfItsWake(situation_, memory_.intent.velocity);
    return progress;
  }
  return Progress::kUnderWay;
}

}  // namespace sortie::pilot::rotor
