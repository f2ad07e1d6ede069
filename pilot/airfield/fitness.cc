#include "pilot/airfield/fitness.h"

#include "pilot_memory.pb.h"

namespace sortie::pilot {
namespace {

struct FitnessTuning {
  // The rate of burn is averaged over about this long. Shorter, and a burst of power sends it home.
  float burn_memory_s = 90;
  // It judges only after this long, and at first counts this share of the rate. Sooner or more, and
  // the take-off's burn sends it home.
  float least_watch_s = 5;
  float first_trust = 0.2F;
  // A rise of this share of the tank is a refuelling. Less, and a noisy gauge cancels a return.
  float refuelled_share = 0.01F;
  // A fall of this share, and so much more each second, is not the engine's. Less, and a thirsty
  // engine's rate is never learnt.
  float dropped_share = 0.02F;
  float dropped_share_per_s = 0.01F;
  // On the health at which it bails out, while it burns. Higher abandons aircraft that might get
  // home.
  float burning_ratio = 3;
};
constexpr FitnessTuning kFitness;

}  // namespace

void FuelGauge::Read(float share, double now_s, bool flying) {
  const auto step_s = static_cast<float>(now_s - read_at_s_);
  if (share > share_ + kFitness.refuelled_share) {
    low_ = false;
  } else if (flying && read_at_s_ != kNever) {
    const float kept = std::exp(-step_s / kFitness.burn_memory_s);
    // A tank that is dropped, or drained by a script, says nothing of the engine's thirst.
    if (share_ - share < kFitness.dropped_share + kFitness.dropped_share_per_s * step_s) {
      burnt_ = burnt_ * kept + share_ - share;
      burnt_in_s_ = burnt_in_s_ * kept + step_s;
    }
  }
  share_ = share;
  read_at_s_ = now_s;
}

float FuelGauge::endurance_s() const {
  if (burnt_in_s_ <= kFitness.least_watch_s || burnt_ <= 0) return kFar;
  // The first minute is often at full power, which the way home will not need.
  const float trust =
      std::lerp(kFitness.first_trust, 1.0F,
                Ramp(burnt_in_s_, kFitness.least_watch_s, kFitness.burn_memory_s / 2));
  return std::min(share_ * burnt_in_s_ / (trust * burnt_), kFar);
}

bool FuelGauge::IsLow(float needed_s) {
  low_ = low_ || empty() || endurance_s() < needed_s;
  return low_;
}

void FuelGauge::Save(saved::Fuel& out) const {
  out.set_share(share_);
  out.set_burnt(burnt_);
  out.set_burnt_in_s(burnt_in_s_);
  out.set_low(low_);
}

void FuelGauge::Restore(const saved::Fuel& memory) {
  // Far beyond what readings add up to.
  constexpr float kMostBurnt = 100;
  constexpr float kLongestS = 1e6F;
  if (read_at_s_ == kNever) share_ = std::clamp(memory.share(), 0.0F, 1.0F);
  burnt_ = std::clamp(memory.burnt(), -kMostBurnt, kMostBurnt);
  burnt_in_s_ = std::clamp(memory.burnt_in_s(), 0.0F, kLongestS);
  low_ = memory.low() && share_ <= memory.share() + kFitness.refuelled_share;
}

const char* Describe(Trouble trouble) {
  if (trouble == Trouble::kFuel) return "it has only the fuel for the way home";
  return trouble == Trouble::kDamage ? "it is badly damaged" : "it has nothing left to fire";
}

bool IsEmpty(const Ship& ship) {
  bool has_any = false;
  for (size_t i = 0; i < ship.vehicle->mounts.size(); ++i) {
    if (ship.vehicle->mounts[i].kind == v1::Weapon::kCountermeasure) continue;
    if (ship.Ammunition(i) > 0) return false;
    has_any = true;
  }
  return has_any;
}

bool IsForFighting(const Order* order) {
  if (order == nullptr || order->is<Order::Attack>() || order->is<Order::Strike>() ||
      order->is<Order::Support>())
    return true;
  if (const auto* patrol = std::get_if<Order::Patrol>(&order->task))
    return patrol->laps == 0 && order->engage_within_m > 0;
  return order->is<Order::Engage>() || order->is<Order::Break>() || order->radius_m() > 0;
}

bool CanBailOut(const Ship& ship, const v1::Survival& survival) {
  return ship.vehicle->sheet.systems().bail_out() && survival.bail_out_below_health() > 0;
}

const char* WhyAbandon(const Ship& ship, const FlightStrip& strip, const FuelGauge& fuel,
                       const v1::Survival& survival) {
  if (!CanBailOut(ship, survival) || ship.on_ground || strip.stands_or_rolls()) return nullptr;
  if (strip.doomed) return "it cannot recover before it reaches the ground";
  // With the runway in reach, it stays.
  if (strip.phase() == Phase::kFinal) return nullptr;
  if (ship.health < survival.bail_out_below_health()) return "its aircraft is wrecked";
  if (ship.burning && ship.health < kFitness.burning_ratio * survival.bail_out_below_health())
    return "its aircraft is on fire";
  if (strip.forced.hopeless) return "it has no power, and nowhere to come down";
  return fuel.empty() && !ship.vehicle->wheeled ? "its fuel has run out" : nullptr;
}

}  // namespace sortie::pilot
