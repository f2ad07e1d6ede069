// Where an aircraft that has lost its power comes down.
#include "pilot/airfield/open_ground.h"
#include "pilot/engine/dispatcher.h"

namespace sortie::pilot {
namespace {

struct ForcedLandingTuning {
  // It fits its way to its height this often. Less often, and an error grows.
  float plan_every_s = 0.9F;
  // It looks for somewhere this often, and for a runway while it makes for open ground. More often
  // costs searches.
  float seek_every_s = 4;
  // It tries so many of the nearest airfields. More costs time on one tick.
  size_t most_airfields = 4;
  // Open ground must be this multiple of its landing distance. Less leaves nothing for a long
  // flare; more is hard to find.
  float stretch_ratio = 1.6F;
  // A runway must be this share of that. Less ends in an overrun at speed.
  float runway_share = 0.9F;
  // Under this much of its glide it takes what is ahead, and with nowhere to go it bails out under
  // this much. Less is too late for either.
  float straight_on_s = 20;
  float bail_out_s = 30;
  // On a final that is at least this share of a glide's, it carries on. Less falls short.
  float carries_on_share = 0.9F;
};
constexpr ForcedLandingTuning kForcedLanding;

constexpr Phases kUnderPower =
    kReturning |
    Phases{Phase::kEnRoute, Phase::kFormUp, Phase::kClimbOut, Phase::kFinal, Phase::kGoAround};

void MakeFor(std::shared_ptr<const Airfield> airfield, const Runway& runway, const Glider& glider,
             const Lander& lander, FlightStrip& strip) {
  strip.airfield = std::move(airfield);
  strip.runway = &runway;
  strip.circuit = Circuit(runway, lander, {});
  strip.roll_out = {.interval_s = ForcedLanding::kIntervalS};
  strip.forced.off_field = strip.airfield->parking.empty();
  strip.forced.plan = PlanGlide(glider, runway, nullptr);
  ++strip.forced.sites;
}

void MakeForGround(const Runway& stretch, const Glider& glider, const Lander& lander,
                   FlightStrip& strip) {
  const std::shared_ptr<const Airfield> field = AsAirfield(stretch);
  MakeFor(field, field->runways[0], glider, lander, strip);
}

bool ReachesFromFinal(const Glider& glider, const FlightStrip& strip) {
  const Vec3 local = strip.runway->Local(glider.ship.motion.position);
  return local.z() + glider.zoom_m >= -local.x() * kForcedLanding.carries_on_share *
                                          glider.FinalSlope(strip.runway->heading()) ||
         local.x() > 0;
}

}  // namespace

bool Dispatcher::GlideToAirfield(const Glider& glider, Agent& agent) {
  const Lander lander = LanderOf(glider.ship, agent);
  std::vector<const Airfield*> tried;
  const auto is_new = [&](const Airfield& one) { return std::ranges::count(tried, &one) == 0; };
  while (tried.size() < kForcedLanding.most_airfields) {
    const Airfield* airfield = airfields_.BaseFor(glider.ship, is_new);
    if (airfield == nullptr) break;
    tried.push_back(airfield);
    const Tower& tower = *Named(airfield->name);

    const Runway* best = nullptr;
    float least = kFar;
    for (const Runway& runway : airfield->runways) {
      const float needed_m = LandingDistance(runway, lander);
      if (runway.length_m < kForcedLanding.runway_share * needed_m ||
          tower.IsBlocked(glider.ship, runway))
        continue;
      const std::optional<GlidePlan> plan = PlanGlide(glider, runway, nullptr);
      // The wind counts by what it adds to the roll.
      if (!plan || plan->cost_m + needed_m >= least) continue;
      least = plan->cost_m + needed_m;
      best = &runway;
    }
    if (best == nullptr) continue;
    MakeFor(tower.airfield(), *best, glider, lander, agent.strip);
    return true;
  }
  return false;
}

void Dispatcher::SeekGround(const Glider& glider, Agent& agent) {
  FlightStrip& strip = agent.strip;
  ForcedLanding& forced = strip.forced;
  forced.sought_at_s = scene_.clock.now_s;
  const bool gives_way = forced.is_crowded && forced.plan && !forced.off_field;
  if (!gives_way &&
      (((!forced.gave_way || !forced.plan) && GlideToAirfield(glider, agent)) || forced.plan))
    return;
  const Lander lander = LanderOf(glider.ship, agent);
  const Position& here = glider.ship.motion.position;
  const Vec3 across_wind = RightOf(scene_.WindAt(glider.ship));
  const float length_m = kForcedLanding.stretch_ratio *
                         LandingDistance(StretchBetween(here, Moved(here, across_wind)), lander);
  const float height_m = HeightOverGround(glider.ship, scene_.level);
  const float left_s = (height_m + glider.zoom_m) / forced.sink_mps;
  if (left_s >= kForcedLanding.straight_on_s) {
    if (const std::optional<Runway> stretch = FindOpenGround(glider, length_m)) {
      forced.gave_way = forced.gave_way || gives_way;
      return MakeForGround(*stretch, glider, lander, strip);
    }
  }
  if (gives_way) return;
  strip.airfield.reset();
  strip.runway = nullptr;
  const bool can_leave = CanBailOut(glider.ship, agent.doctrine->survival());
  const std::optional<Runway> ahead = left_s < kForcedLanding.bail_out_s
                                          ? GroundAhead(glider, length_m, /*must_be_flat=*/true)
                                          : std::nullopt;
  forced.hopeless = !ahead && (left_s < kForcedLanding.bail_out_s || height_m == kFar);
  const std::optional<Runway> last = ahead || can_leave || left_s >= kForcedLanding.straight_on_s
                                         ? ahead
                                         : GroundAhead(glider, length_m, /*must_be_flat=*/false);
  if (!last) return;
  MakeForGround(*last, glider, lander, strip);
  strip.Note(PhaseEvent::kTurnsFinal);
}

void Dispatcher::Glide(const Ship& ship, Agent& agent) {
  FlightStrip& strip = agent.strip;
  ForcedLanding& forced = strip.forced;
  const Glider glider(ship, scene_, agent.dispatch.engine.drag());
  forced.sink_mps = glider.drag * glider.speed_mps;
  const bool is_new = !std::exchange(forced.is_on, true);
  const Airfield* bound_for = forced.off_field ? nullptr : strip.airfield.get();
  if (is_new) {
    strip.reason = agent.dispatch.fuel.empty() ? "its fuel has run out" : "its engine has failed";
    strip.parking.reset();
    strip.DropRoute();
    strip.diversion = {};
    strip.failed = strip.gathers = false;
    if (strip.phase() != Phase::kFinal || !ReachesFromFinal(glider, strip)) {
      strip.Note(PhaseEvent::kLosesPower);
      strip.airfield.reset();
      strip.runway = nullptr;
      strip.cleared = false;
    }
  }
  if (strip.phase() == Phase::kGlide &&
      scene_.clock.Since(forced.planned_at_s) > kForcedLanding.plan_every_s) {
    forced.planned_at_s = scene_.clock.now_s;
    const bool had_plan = forced.plan.has_value();
    if (had_plan) forced.plan = PlanGlide(glider, *strip.runway, &*forced.plan);
    if ((had_plan && !forced.plan) ||
        ((!forced.plan || forced.off_field || forced.is_crowded) &&
         scene_.clock.Since(forced.sought_at_s) > kForcedLanding.seek_every_s))
      SeekGround(glider, agent);
  }
  if (strip.runway != nullptr) {
    forced.slope = glider.FinalSlope(strip.runway->heading());
    forced.aim_m = glider.AimOn(*strip.runway);
  }
  const Airfield* airfield = forced.off_field ? nullptr : strip.airfield.get();
  if (is_new || airfield != bound_for)
    radio_.Exchange(ship, v1::Radio::CALL_FORCED_LANDING, /*from_airfield=*/false,
                    airfield != nullptr ? airfield->name : "",
                    airfield != nullptr ? strip.runway->name : "");
}

void Dispatcher::WatchPower(const Ship& ship, Agent& agent) {
  if (!ship.vehicle->wheeled) return;
  FlightStrip& strip = agent.strip;
  DispatchRecord& dispatch = agent.dispatch;
  const bool is_up =
      !ship.on_ground && strip.IsIn(kUnderPower | Phases{Phase::kGlide}) &&
      (strip.forced.is_on || ship.motion.velocity.norm() > ship.vehicle->least_speed_mps / 2);
  if (is_up) dispatch.engine.Read(ship, scene_, strip.forced.is_on);
  // On the ground, new orders are a sign that it has been repaired.
  if (strip.phase() == Phase::kParked && dispatch.engine.has_failed() &&
      dispatch.gifts !=
          std::pair(agent.orders.gifts(),
                    (agent.squad != nullptr ? agent.squad->orders : agent.orders).gifts()))
    dispatch.engine.Forget();
  const bool has_power = !dispatch.fuel.empty() && !dispatch.engine.has_failed();
  if (!strip.forced.is_on && (has_power || !is_up)) return;
  if (!has_power && is_up) {
    Glide(ship, agent);
  } else if (strip.phase() == Phase::kGlide || (has_power && strip.phase() == Phase::kParked)) {
    // It flies on, or has met the ground before it had anywhere to land.
    strip.Abandon();
  } else if (has_power && is_up) {
    strip.forced = {};
    strip.Note(PhaseEvent::kGoesAround);
    strip.setback = "its power has come back";
  } else if (strip.phase() == Phase::kParked) {
    strip.failed = true;
  }
}

}  // namespace sortie::pilot
