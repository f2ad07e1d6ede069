#include "hosts/flightgear/fleet.h"

#include "hosts/arena/sweep.h"
#include "hosts/flightgear/continuity.h"
#include "hosts/flightgear/player.h"
#include "hosts/jsbsim/pipit.h"
#include "hosts/jsbsim/shrike.h"
#include "hosts/jsbsim/sky.h"
#include "hosts/jsbsim/units.h"

namespace sortie::flightgear {
namespace {

using jsbsim::kTickS;

// Above this, a pipit would have no speed in hand.
constexpr double kFastestForPipitKts = 130;
constexpr double kSurveyAltitudeM = 1000;
constexpr double kLeastStartStalls = 1.5;
constexpr float kLaunchThrottle = 0.7F;
constexpr double kTickRoundingS = 1e-6;
// A wreck spirals in.
constexpr Controls kAbandoned{.pitch = -0.05F, .roll = 0.15F};

}  // namespace

const jsbsim::Game& Apron::TypeFor(const Setup::Flight& flight, size_t side, const Frame& player) {
  jsbsim::AircraftFlags flags = flight.aircraft;
  if (flags.model.name.empty()) {
    const bool is_slow =
        std::max(player.indicated_mps, player.cruise_mps) < kFastestForPipitKts * jsbsim::kKnotMps;
    flags.model.name = is_slow ? jsbsim::pipit::kName : jsbsim::shrike::kName;
  }
  const std::string key = std::to_string(side) + flags.model.name;
  if (const auto found = types_.find(key); found != types_.end()) return found->second;
  flags.Complete();
  jsbsim::Game type;
  flags.Describe(type);
  type.hangar = std::make_shared<const jsbsim::Hangar>(program_, flags.model);
  type.survey = SurveyAircraft(
      *type.hangar, {.position = {0, 0, kSurveyAltitudeM}, .airspeed_mps = type.speed_mps});
  return types_[key] = std::move(type);
}

Fleet::Fleet(const Frame& first, arena::Elevation& elevation)
    : elevation_(elevation), chart_(first.state.place), wind_(first.wind), time_s_(first.time_s) {
  all_.push_back({.id = kPlayer,
                  .name = "You",
                  .size_m = {PlayerType::kLengthM, PlayerType::kSpanM, PlayerType::kHeightM},
                  .state = first.state,
                  .state_before = first.state});
}

Combatant& Fleet::Launch(const std::string& name, uint32_t team, const jsbsim::Game& type,
                         const Vec3& place, double heading_rad, double airspeed_mps) {
  const double thinness = 1 / std::sqrt(jsbsim::DensityRatio(place.z));
  const double speed_mps =
      std::clamp(airspeed_mps, kLeastStartStalls * type.stall_mps * thinness,
                 std::max(1.3 * type.speed_mps, kLeastStartStalls * type.stall_mps * thinness));
  const jsbsim::Survey& survey = type.survey;
  auto aircraft = std::make_unique<jsbsim::Aircraft>(
      *type.hangar, survey.rigging, jsbsim::StartAt(place, heading_rad, speed_mps, wind_, survey));
  const Controls controls{.throttle = kLaunchThrottle};
  aircraft->RunUp(OnOneLever(controls, survey));
  aircraft->Release();
  const arena::GeoState state = aircraft->reading().OnEarth();
  return all_.emplace_back(Combatant{all_.size() + 1, name, team,
                                     btVector3(survey.length_m, survey.span_m, survey.height_m),
                                     &type, std::move(aircraft), state, state, controls});
}

void Fleet::SetWind(const btVector3& wind) {
  wind_ = wind;
  for (Combatant& one : all_) {
    if (one.aircraft) one.aircraft->SetWind(wind);
  }
}

Fleet::News Fleet::FlyTo(double time_s, const Frame& before, const Frame& after) {
  News news;
  while (time_s_ + kTickS <= time_s + kTickRoundingS) {
    Move(Between(before, after, time_s_ + kTickS));
    time_s_ += kTickS;
    Shoot(news);
    Judge(news);
  }
  return news;
}

void Fleet::Move(const arena::GeoState& player) {
  for (Combatant& one : all_) {
    one.state_before = one.state;
    for (; !one.delayed.empty() && one.delayed.front().first <= time_s_ + kTickS / 2;
         one.delayed.pop_front())
      one.controls = one.delayed.front().second;
    if (one.aircraft) one.aircraft->Begin(OnOneLever(one.controls, one.type->survey));
  }
  for (Combatant& one : all_) {
    if (one.aircraft) one.aircraft->Continue();
  }
  Find(kPlayer).state = player;
  charted_.clear();
  for (Combatant& one : all_) {
    if (one.aircraft) {
      one.aircraft->Finish();
      one.state = one.aircraft->reading().OnEarth();
    }
    charted_.emplace_back(chart_.Flatten(one.state), chart_.PointOf(one.state_before.place));
  }
}

arena::GeoState Fleet::StateAt(const Combatant& one, double time_s) const {
  const double more = (time_s - time_s_) / kTickS;
  arena::GeoState state = one.state.After(time_s - time_s_);
  state.velocity += (one.state.velocity - one.state_before.velocity) * more;
  state.spin += (one.state.spin - one.state_before.spin) * more;
  return state;
}

void Fleet::Shoot(News& news) {
  std::vector<jsbsim::Guns::Target> targets;
  for (const Combatant& one : all_) {
    if (!one.is_fighting()) continue;
    const auto& [now, from] = charted_[one.id - 1];
    targets.push_back({one.id, from, now.pose.getOrigin()});
    if ((one.controls.fire & 1U) == 0) continue;
    const jsbsim::Guns::Round& round = guns_.Fire(
        one.id,
        {.position = from, .velocity = now.velocity, .world_from_body = now.pose.getRotation()});
    news.shots.push_back(
        {one.id, chart_.Wrap({btTransform(now.pose.getBasis(), from), round.velocity})});
  }
  for (const jsbsim::Guns::Hit& hit : guns_.Advance(targets)) {
    Combatant& target = Find(hit.target);
    if (!target.is_fighting()) continue;
    news.hits.push_back(hit);
    if (++target.hits == jsbsim::Guns::kHitsToDestroy) Lose(target, {target.id, hit.shooter}, news);
  }
}

void Fleet::Judge(News& news) {
  const auto sweep = [&](const Combatant& one, const btVector3& move) {
    return arena::Sweep{charted_[one.id - 1].first.pose, one.size_m / 2, move};
  };
  const auto way = [&](const Combatant& one) {
    return charted_[one.id - 1].first.pose.getOrigin() - charted_[one.id - 1].second;
  };
  for (Combatant& one : all_) {
    for (Combatant& other : all_) {
      if (one.id >= other.id || !one.is_fighting() || !other.is_fighting() ||
          !sweep(one, way(one) - way(other)).Touches(sweep(other, {0, 0, 0})))
        continue;
      for (Combatant* lost : {&one, &other})
        Lose(*lost, {.id = lost->id, .how = "in a collision"}, news);
    }
    if (!one.aircraft) continue;
    const Vec3& place = one.state.place;
    const float ground_m = elevation_.IsReady({&place, 1}) ? elevation_.SurfaceAt(place) : 0;
    const bool is_down = place.z < std::max(ground_m, 0.0F) + one.size_m.z();
    if (!is_down && !one.aircraft->broken()) continue;
    if (one.is_fighting())
      Lose(one, {.id = one.id, .how = is_down ? "against the ground" : "by breaking up"}, news);
    one.aircraft.reset();
  }
}

void Fleet::Lose(Combatant& one, const Loss& loss, News& news) {
  one.hits = jsbsim::Guns::kHitsToDestroy;
  one.delayed.clear();
  one.controls = kAbandoned;
  news.losses.push_back(loss);
}

}  // namespace sortie::flightgear
