#include "pilot/families/rotor/rotor_pilot.h"

#include "pilot/core/memory_frame.h"
#include "pilot/families/rotor/limits.h"

namespace sortie::pilot::rotor {
namespace {

struct RotorPilotTuning {
  // For what is planned before it has learnt how fast it turns.
  float usual_turn_rate = Radians(60);
  // It pitches for a fixed weapon with the nose this near to the bearing and the target within this
  // of the horizon, while its velocity is off by less than this share of its cruise speed, and
  // while avoidance changes that by less than this share. More lets the aim carry it away.
  float aimed_within = Radians(20);
  float steepest_aim = Radians(25);
  float aiming_slack_share = 0.5F;
  float avoiding_share = 0.2F;
};
constexpr RotorPilotTuning kRotorPilot;

}  // namespace

Abilities RotorPilot::AbilitiesOf(const v1::VehicleType& sheet) {
  const float cruise_mps = sheet.rotorcraft().cruise_speed_mps();
  return {.alights = true,
          .strafes = true,
          .strikes = true,
          .cruise_mps = cruise_mps,
          .top_speed_mps = 1.2F * cruise_mps,
          .turn_rate = kRotorPilot.usual_turn_rate};
}

void RotorPilot::Relocate() {
  HoverPilot::Relocate();
  rotor_ = {};
}

Doing RotorPilot::Describe(const Situation& situation) const {
  return *rotor_.doing.maneuver != 0 ? rotor_.doing : HoverPilot::Describe(situation);
}

RotorController::Wish RotorPilot::WishFor(const Situation& situation, const thruster::Move& move,
                                          const thruster::Attitude& wanted,
                                          const std::optional<RocketShot>& rocket) const {
  const float cruise_mps = situation.vehicle().cruise_mps;
  const bool is_free =
      selector_.has_room() &&
      (move.velocity - own_.intent.velocity).norm() < kRotorPilot.avoiding_share * cruise_mps &&
      move.attitude.facing == wanted.facing;
  const Ship* mark = situation.Known(own_.intent.aim_at);
  const bool has_rocket = rocket && is_free;
  const Vec3& facing = has_rocket ? rocket->line : move.attitude.facing;
  const Vec3 heading = UnitOr(Flat(facing), situation.LevelHeading());
  RotorController::Wish wish{
      .velocity = OutOfItsWake(situation, move.velocity),
      .heading = WithTheAirflow(situation, heading),
      .turn_rate = mark != nullptr ? move.attitude.facing_spin.z() : AirflowTurnRate(situation),
      .is_by_the_ground = rotor_.stage != Memory::Stage::kFlying,
      .rests = rotor_.stage == Memory::Stage::kResting};
  const Mount* gun = mark != nullptr && is_free && situation.vehicle().armed()
                         ? &situation.vehicle().mounts[gunner_.aimed()]
                         : nullptr;
  const bool has_shot = has_rocket || (gun != nullptr && gun->is_along_nose() &&
                                       situation.self.GapTo(*mark) < gun->range_m);
  if (!has_shot) return wish;
  const float pitch = Atan2(facing.z(), Flat(facing).norm());
  if (std::abs(pitch) < kRotorPilot.steepest_aim &&
      AngleBetween(heading, situation.LevelHeading()) < kRotorPilot.aimed_within &&
      (move.velocity - situation.motion().velocity).norm() <
          kRotorPilot.aiming_slack_share * cruise_mps)
    wish.pitch = pitch;
  return wish;
}

Controls RotorPilot::Fly(const Inputs& inputs) {
  const Scene& scene = inputs.scene;
  controller_.Observe(inputs.self, inputs.clock, scene.gravity,
                      scene.air.wind + inputs.self.local_wind, inputs.applied);
  const Situation situation{inputs.With(controller_.level_forecast()), controller_.agility()};
  const Order* order = inputs.orders.current();
  if (std::exchange(orders_edition_, inputs.orders.edition()) != orders_edition_ &&
      order != nullptr)
    faults_.TryAgain();
  RotorCraft craft(situation, gunner_, own_, rotor_, random_,
                   {order != nullptr && order->is<Order::TakeOff>(), faults_.is_too_weak()});
  // The ground has come or gone since the last decision.
  if (inputs.self.on_ground ? rotor_.stage == Memory::Stage::kSettingDown
                            : rotor_.stage == Memory::Stage::kResting)
    think_at_s_ = kNever;
  const bool thinks = Plan(situation, inputs, craft);
  const thruster::Attitude wanted = WantedAttitude(situation);
  // To avoidance, the ground is a wall.
  const bool is_flying = rotor_.stage == Memory::Stage::kFlying;
  if (!is_flying) selector_.Forget();
  const thruster::Move move = is_flying ? Avoid(situation, wanted, thinks, inputs.scratch)
                                        : thruster::Move{own_.intent.velocity, wanted};

  // The weapons point as the craft really does.
  const pilot::Situation tilted = inputs.With(controller_.true_forecast());
  const std::optional<Mark> mark = rotor_.aims ? Mark::Of(tilted, memory_.target) : std::nullopt;
  const std::optional<RocketShot> rocket = mark ? AimRockets(tilted, *mark) : std::nullopt;
  Controls controls =
      controller_.Fly(WishFor(situation, move, wanted, rocket), inputs.self, inputs.clock);
  faults_.Observe(situation, controller_, own_.intent.velocity.z());
  std::optional<std::pair<size_t, const char*>> store;
  if (rocket) {
    const bool is_on =
        AngleBetween(Nose(tilted.motion().world_from_body), rocket->line) < rocket->tolerance;
    const bool waits = tilted.Since(rotor_.attack.rocket_at_s) < rocket->flight_s;
    store = {rocket->weapon, waits   ? "it waits to see where its last rocket falls"
                             : is_on ? nullptr
                                     : "its nose is not on the target"};
    if (store->second == nullptr) rotor_.attack.rocket_at_s = tilted.now_s();
  }
  controls.fire = gunner_.Work(tilted, memory_.target, store);
  FinishTick(situation, inputs, move, wanted);
  return controls;
}

int RotorPilot::Confer(const Ship& self, const Clock& /*clock*/, Conference& conference) {
  if (std::optional<Discrepancy> fault = faults_.Take(self.id))
    conference.discrepancies.push_back(std::move(*fault));
  return 0;
}

void RotorPilot::Save(const SaveFrame& frame, saved::Pilot& out) const {
  Pilot::Save(frame, out);
  controller_.estimator().Save(*out.mutable_rotor());
}

void RotorPilot::Restore(const saved::Pilot& memory, const RestoreFrame& frame) {
  Pilot::Restore(memory, frame);
  controller_.estimator().Restore(memory.rotor());
}

}  // namespace sortie::pilot::rotor
