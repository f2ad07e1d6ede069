#include "hosts/arena/mission_run.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "hosts/arena/airfield_layout.h"
#include "hosts/arena/briefing.h"
#include "hosts/arena/trace.h"

namespace sortie::arena {
namespace {

constexpr double kAirStartSpacingM = 80;
// An aircraft has finished once it has stood this long, or with orders left, ten times as long.
constexpr double kSettledS = 3;
constexpr double kTimeRoundingS = 1e-6;

btVector3 OnHeading(double heading_rad) {
  return {std::cos(heading_rad), std::sin(heading_rad), 0};
}

MatchOptions ForMissionRun(MatchOptions options, const Mission& mission, int run) {
  Dice dice(options.seed, 7'000'000 + run);
  options.seed = dice.Bits();
  const double wind_mps = mission.wind_mps.Draw(dice);
  options.wind = OnHeading(btRadians(mission.wind_towards_deg.Draw(dice))) * wind_mps;
  return options;
}

// Of the leader.
btTransform DrawStart(const Mission::Airborne& start, Dice& dice) {
  const double away_m = start.scatter_m * std::sqrt(dice.Between(0, 1));
  btVector3 position = start.position + OnHeading(dice.Between(0, SIMD_2_PI)) * away_m;
  position.setZ(position.z() + start.height_scatter_m * dice.Between(-1, 1));
  return btTransform(btQuaternion({0, 0, 1}, btRadians(start.heading_deg.Draw(dice))), position);
}

// From the leader, in its axes.
btVector3 StartSlot(const Mission::Flight& flight, int index) {
  const int rank = (index + 1) / 2;
  const int left = index % 2 == 1 ? rank : -rank;
  const double spacing_m = std::max<double>(flight.spacing_m.value_or(0), kAirStartSpacingM);
  switch (flight.formation) {
    case Formation::kTrail:
      return btVector3(-index, 0, 0) * spacing_m;
    case Formation::kEchelon:
      return btVector3(-index, -index, 0) * spacing_m;
    case Formation::kLineAbreast:
      return btVector3(0, left, 0) * spacing_m;
    default:
      return btVector3(-rank, left, 0) * spacing_m;
  }
}

class MissionRun {
 public:
  MissionRun(const Mission& mission, const Game& game, const MissionOptions& options, int run)
      : mission_(mission),
        game_(game),
        options_(options),
        run_(run),
        match_(ForMissionRun(game.match, mission, run), game.stage),
        timeline_(mission, options.narrate),
        judge_(mission, timeline_),
        started_(mission.flights.size()) {
    for (const Mission::Flight& flight : mission.flights) briefings_.emplace_back(flight, match_);
    match_.SetWind(match_.simulation().wind());
    match_.pilots().SetDaylight(static_cast<float>(mission.daylight));
    for (const auto& [name, airfield] : mission.airfields) match_.PlaceAirfield(name, airfield);
    for (const Mission::Vehicle& vehicle : mission.vehicles) {
      match_.Spawn(
          SurfaceVehicle(vehicle.id, vehicle.team, vehicle.spec, vehicle.route, *game.stage),
          vehicle.spec, {.name = mission.names.at(vehicle.id)});
    }
  }

  MissionResult Fly(hosts::RunControl& control) {
    do {
      Direct();
      if (game_.before_tick && !game_.before_tick(match_)) break;
      Step();
      control.done_share = match_.time_s() / game_.seconds;
    } while (match_.time_s() < game_.seconds - kTimeRoundingS && !control.abandoned && !IsOver());
    if (!control.abandoned) {
      // So that a recording has the last blow.
      match_.TellStates();
      match_.Ask();
    }
    result_.result = {match_.figures(), {match_.pilots().recording()}, std::move(trace_)};
    result_.seconds = match_.time_s();
    result_.flights = judge_.figures();
    result_.timeline = timeline_.text();
    return std::move(result_);
  }

 private:
  std::string DoctrineOf(const Mission::Flight& flight) {
    if (!options_.overrides_skills) return flight.skill;
    const size_t side = flight.team == 1 ? 0 : 1;
    std::string name = absl::StrCat("side ", side + 1);
    if (std::exchange(defined_skills_[side], true)) return name;
    const Status status = match_.pilots().DefineDoctrine(name, game_.skills[side].Doctrine());
    if (!status.ok()) throw std::runtime_error(status.message);
    return name;
  }

  void Spawn(const Mission::Flight& flight) {
    Dice dice(Dice(game_.match.seed, 8'000'000 + run_).Bits(), flight.members.front());
    const auto* airborne = std::get_if<Mission::Airborne>(&flight.start);
    const btTransform leader =
        airborne != nullptr ? DrawStart(*airborne, dice) : btTransform::getIdentity();
    for (size_t i = 0; i < flight.members.size(); ++i) {
      Craft craft{.id = flight.members[i],
                  .team = flight.team,
                  .spec = flight.vehicle.Scaled(game_.thrust_scale, game_.thrust_scale),
                  .fuel = flight.fuel};
      if (airborne != nullptr) {
        craft.pose =
            btTransform(leader.getBasis(), leader * StartSlot(flight, static_cast<int>(i)));
        CheckIsAboveGround(craft);
        const double thinness = std::sqrt(kSeaLevelDensity / AirDensity(craft.position().z()));
        craft.Trim(airborne->speed_mps.value_or(craft.spec.cruise_mps * thinness),
                   match_.simulation().wind());
      } else {
        const auto& parked = std::get<Mission::Parked>(flight.start);
        Park(craft, mission_.airfields.at(parked.airfield), parked.places[i], *game_.stage);
      }
      match_.Spawn(craft, flight.vehicle,
                   {.doctrine = DoctrineOf(flight), .name = mission_.names.at(craft.id)});
    }
    if (flight.members.size() > 1)
      match_.pilots().SetSquad(
          {SquadOf(flight), flight.members, flight.formation, flight.spacing_m});
    if (flight.start_s > 0) timeline_.Add(flight.name + " joins the mission");
  }

  void CheckIsAboveGround(const Craft& craft) const {
    const double ground_m = game_.stage->GroundAt(craft.position()).point.z();
    if (craft.position().z() > ground_m + craft.spec.size_m.z()) return;
    throw std::runtime_error(absl::StrCat(
        mission_.names.at(craft.id), " would start at a height of ", craft.position().z(),
        " m, where the ground is at ", ground_m, " m; raise its airborne.position"));
  }

  // Does what the mission has for this time. Flights that start together may name each other.
  void Direct() {
    const double now_s = match_.time_s() + kTimeRoundingS;
    std::vector<size_t> starting;
    for (size_t i = 0; i < started_.size(); ++i) {
      if (started_[i] || mission_.flights[i].start_s > now_s) continue;
      started_[i] = true;
      starting.push_back(i);
      Spawn(mission_.flights[i]);
    }
    for (const size_t i : starting) briefings_[i].Give(mission_.flights[i].orders);
    for (; next_event_ < mission_.events.size() && mission_.events[next_event_].time_s <= now_s;
         ++next_event_) {
      const Mission::NewOrders& event = mission_.events[next_event_];
      timeline_.Add(mission_.flights[event.flight].name + " is given new orders");
      briefings_[event.flight].Give(event.orders);
    }
    for (size_t i = 0; i < briefings_.size(); ++i) NoteAimPoint(i);
  }

  // An order's last bombs fall after it has ended, so only another attack changes the point.
  void NoteAimPoint(size_t flight) {
    const Mission::Task* task = briefings_[flight].current();
    if (task == nullptr) return;
    const auto* strike = std::get_if<Strike>(&task->order.task);
    if (strike != nullptr && task->subjects.empty() && !strike->radius_m) {
      judge_.SetAimPoint(flight, AsVector(std::get<Vec3>(strike->target)));
    } else if (strike != nullptr || task->kind == "support" || task->kind == "attack") {
      judge_.SetAimPoint(flight, std::nullopt);
    }
  }

  void Step() {
    const double dt_s = 1 / game_.hz;
    World& pilots = match_.pilots();
    const bool traced = options_.traces && match_.time_s() >= next_trace_s_ - kTimeRoundingS;
    for (const auto& [id, craft] : match_.crafts()) {
      if (traced && craft.spec.airframe) pilots.Explain(id);
    }
    match_.TellStates();
    match_.Ask();
    if (traced) Trace();
    match_.TakeCommands();
    match_.Advance(dt_s);
    timeline_.SetTime(match_.time_s());
    for (const Problem& problem : pilots.TakeProblems()) {
      timeline_.Add("The server reports: " + problem.message);
      result_.problems.push_back(problem.message);
    }
    for (const Event& event : match_.TakeEvents()) Hear(event);
    judge_.Count(dt_s, match_.crafts(), match_.happenings());
  }

  void Trace() {
    next_trace_s_ += kTraceEveryS;
    for (const auto& [id, craft] : match_.crafts()) {
      if (!craft.spec.airframe) continue;
      const Explanation* why = match_.pilots().ExplanationFor(id);
      trace_ += TraceRow(run_, match_.time_s(), craft, why != nullptr ? *why : Explanation());
      match_.pilots().Explain(id, /*on=*/false);
    }
  }

  void Hear(const Event& event) {
    if (event.kind == Event::Kind::kRadio) {
      ++result_.radio_calls[event.radio.name];
      timeline_.AddRadio(event);
    }
    if (event.kind != Event::Kind::kOrderOutcome) return;
    for (size_t i = 0; i < briefings_.size(); ++i) {
      const Mission::Flight& flight = mission_.flights[i];
      const Mission::Task* task = briefings_[i].End(event.order_id);
      if (task == nullptr) continue;
      timeline_.AddOutcome(flight, *task, event.outcome);
      if (event.outcome == Outcome::kRefused) judge_.CountRefusal(i);
    }
  }

  bool EndsByLanding(size_t flight) const {
    const std::vector<Mission::Task>* last = &mission_.flights[flight].orders;
    for (const Mission::NewOrders& event : mission_.events) {
      if (event.flight == flight) last = &event.orders;
    }
    return !last->empty() && std::holds_alternative<Land>(last->back().order.task);
  }

  bool HasFinished(size_t flight) const {
    const std::vector<ShipId>& members = mission_.flights[flight].members;
    if (std::ranges::all_of(members, [&](ShipId id) { return judge_.IsLost(id); })) return true;
    const auto to_come = std::span(mission_.events).subspan(next_event_);
    if (!started_[flight] || std::ranges::count(to_come, flight, &Mission::NewOrders::flight) > 0)
      return false;
    const bool has_orders = briefings_[flight].open() > 0;
    if (!EndsByLanding(flight)) return !has_orders;
    return std::ranges::all_of(members, [&](ShipId id) {
      if (judge_.IsLost(id)) return true;
      return has_orders ? judge_.HasParked(id) && judge_.StoodS(id) >= 10 * kSettledS
                        : judge_.StoodS(id) >= kSettledS;
    });
  }

  // It waits for the flights that are to land, or if none is, for them all.
  bool IsOver() {
    bool any_lands = false;
    for (size_t i = 0; i < started_.size(); ++i) any_lands = any_lands || EndsByLanding(i);
    for (size_t i = 0; i < started_.size(); ++i) {
      if (EndsByLanding(i) == any_lands && !HasFinished(i)) return false;
    }
    if (!over_since_s_) over_since_s_ = match_.time_s();
    // The last release may still be on its way to the aircraft.
    return match_.time_s() >= *over_since_s_ + game_.match.delay_s &&
           match_.simulation().ordnance().stores().in_flight() == 0;
  }

  const Mission& mission_;
  const Game& game_;
  MissionOptions options_;
  int run_;
  Match match_;
  Timeline timeline_;
  MissionJudge judge_;
  std::vector<Briefing> briefings_;  // This and the next are by flight.
  std::vector<bool> started_;
  std::array<bool, 2> defined_skills_{};
  size_t next_event_ = 0;
  double next_trace_s_ = 0;
  std::string trace_;
  std::optional<double> over_since_s_;
  MissionResult result_;
};

}  // namespace

MissionResult FlyMission(const Mission& mission, const Game& game, const MissionOptions& options,
                         int run, hosts::RunControl& control) {
  return MissionRun(mission, game, options, run).Fly(control);
}

Scenery MissionScenery(Scenery level) {
  level.AddOpenGround(level.terrain            ? level.terrain->Bounds().low.z()
                      : level.vertices.empty() ? 0
                                               : level.MeshBounds().low.z());
  return level;
}

}  // namespace sortie::arena
