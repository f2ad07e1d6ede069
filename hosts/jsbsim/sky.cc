#include "hosts/jsbsim/sky.h"

#include <algorithm>
#include <stdexcept>

#include "absl/strings/str_cat.h"
#include "hosts/arena/dice.h"
#include "hosts/arena/sweep.h"
#include "hosts/jsbsim/units.h"

namespace sortie::jsbsim {
namespace {

constexpr const char* kVehicle = "aircraft";
constexpr double kGroundWidthM = 1e6;
constexpr double kGroundDepthM = 1000;
constexpr float kStartThrottle = 0.8F;
constexpr float kStartCollective = 0.5F;
constexpr double kGearBreaksMps = 4.5;
constexpr double kWalkingMps = 2;
constexpr double kOverturnedRad = 25 * kDegreeRad;
constexpr int kExplainEveryTicks = 6;  // Explanations cost the server time.
constexpr size_t kTraceBufferBytes = 32 << 20;

void Check(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message);
}

std::string DoctrineName(size_t side) { return absl::StrCat("side ", side + 1); }

State StateOf(const Reading& reading) {
  const btQuaternion& turn = reading.world_from_body;
  return {.position = ToSdk(reading.position),
          .orientation = {static_cast<float>(turn.x()), static_cast<float>(turn.y()),
                          static_cast<float>(turn.z()), static_cast<float>(turn.w())},
          .velocity = ToSdk(reading.velocity),
          .angular_velocity = ToSdk(reading.angular_velocity),
          .on_ground = reading.on_wheels};
}

}  // namespace

std::string SheetOf(const Game& game) {
  const Survey& size = game.survey;
  const std::string hull =
      absl::StrCat("hull { length_m: ", size.length_m, " width_m: ", size.span_m,
                   " height_m: ", size.height_m, " }");
  if (game.is_rotorcraft())
    return absl::StrCat(hull, " rotorcraft { cruise_speed_mps: ", game.speed_mps, " }");
  const std::string wheels =
      !game.lands
          ? ""
          : absl::StrCat(" wheels { tail_wheel: ", size.stance->tail_wheel ? "true" : "false",
                         " height_m: ", size.stance->height_m, " }");
  const auto speed = [](const char* field, const std::optional<double>& speed_mps) {
    return speed_mps ? absl::StrCat(" ", field, ": ", *speed_mps) : "";
  };
  return absl::StrCat(hull, " fixed_wing { stall_speed_mps: ", game.stall_mps,
                      " max_g: ", game.max_g, speed("cruise_speed_mps", game.cruise_mps),
                      speed("max_speed_mps", game.top_mps), wheels, " } systems { ",
                      size.dry_throttle ? "afterburner: true " : "",
                      game.lands ? Levers::Sheet(*game.hangar) : "", " } ", Guns::Sheet());
}

Start StartAt(const Vec3& place, double heading_rad, double airspeed_mps, const btVector3& wind,
              const Survey& survey) {
  return {.position = {0, 0, place.z},
          .heading_rad = heading_rad,
          .airspeed_mps = airspeed_mps,
          .alpha_rad = survey.level_alpha_rad,
          .wind = wind,
          .keeps_fuel = true,
          .latitude_deg = place.x,
          .longitude_deg = place.y};
}

Controls OnOneLever(Controls controls, const Survey& survey) {
  if (survey.dry_throttle)
    controls.throttle = controls.boost ? 1 : controls.throttle * *survey.dry_throttle;
  return controls;
}

bool HullsTouch(const Survey& size, const Reading& one, const Reading& other,
                const btVector3& moved) {
  const btVector3 half_m = btVector3(size.length_m, size.span_m, size.height_m) / 2;
  return arena::Sweep{btTransform(one.world_from_body, one.position), half_m, moved}.Touches(
      arena::Sweep{btTransform(other.world_from_body, other.position), half_m, {0, 0, 0}});
}

Sky::Sky(const Game& game, int run, const std::optional<Theatre>& theatre)
    : game_(game),
      run_(run),
      is_round_(theatre.has_value()),
      delay_ticks_(std::lround(game.delay_s * kTickHz)),
      pilots_({.address = game.address,
               .token = game.access.token,
               .tls = game.access.tls,
               .axes = theatre ? Axes::Earth(theatre->middle.x, theatre->middle.y) : Axes::ZUp(),
               .seed = arena::Dice(game.seed, ~static_cast<uint64_t>(run)).Bits(),
               .give_up_after = std::chrono::seconds(3),
               .link_is_encrypted = game.access.link_is_encrypted,
               .terrain = theatre ? theatre->terrain : Terrain()}) {
  Check(pilots_.DefineVehicle(kVehicle, SheetOf(game)));
  for (size_t side = 0; side < game.skills.size(); ++side)
    Check(pilots_.DefineDoctrine(DoctrineName(side), game.skills[side].Doctrine()));
  if (!is_round_) {
    Check(pilots_.AddBox("ground", {{0, 0, -kGroundDepthM / 2}},
                         {kGroundWidthM, kGroundWidthM, kGroundDepthM}));
  }
  pilots_.SetAir({.wind = is_round_ ? arena::ToNed(game.wind) : ToSdk(game.wind)});
  // JSBSim has already integrated its next step when it reads the controls.
  pilots_.SetCommandDelay(static_cast<double>(delay_ticks_) * kTickS + kStepS);
}

double Sky::time_s() const { return static_cast<double>(ticks_) * kTickS; }

Flyer& Sky::Launch(size_t side, const btVector3& position, double heading_rad, FlownBy flown_by) {
  const Start start{.position = position,
                    .heading_rad = heading_rad,
                    .airspeed_mps = game_.is_rotorcraft() ? 0 : game_.speed_mps,
                    .alpha_rad = game_.survey.level_alpha_rad,
                    .wind = game_.wind};
  return Add(side, start, flown_by,
             {.throttle = game_.is_rotorcraft() ? kStartCollective : kStartThrottle});
}

Flyer& Sky::LaunchOnEarth(const Vec3& place, double heading_rad) {
  return Add(0, StartAt(place, heading_rad, game_.speed_mps, game_.wind, game_.survey),
             FlownBy::kSortie, {.throttle = kStartThrottle});
}

Flyer& Sky::Park(const btVector3& place, double heading_rad) {
  constexpr double kDropM = 0.02;
  const Stance& stance = *game_.survey.stance;
  return Add(0,
             {.position = place + btVector3(0, 0, stance.height_m + kDropM),
              .heading_rad = heading_rad,
              .alpha_rad = stance.pitch_rad,
              .wind = game_.wind,
              .stands = true},
             FlownBy::kSortie, {.systems = {.brake_left = 1, .brake_right = 1}});
}

Flyer& Sky::Add(size_t side, const Start& start, FlownBy flown_by, const Controls& controls) {
  constexpr double kSettleS = 4;
  Flyer& flyer = flyers_.emplace_back(Flyer{
      .id = flyers_.size() + 1,
      .side = side,
      .flown_by = flown_by,
      .aircraft = std::make_unique<Aircraft>(*game_.hangar, game_.survey.rigging, start),
      .controls = controls,
      .handling =
          Handling(game_.is_rotorcraft() ? std::nullopt : std::optional(game_.stall_alpha_deg))});
  flyer.aircraft->RunUp(OnOneLever(flyer.controls, game_.survey), game_.survey.run_up_s);
  flyer.aircraft->Release();
  if (start.stands) flyer.aircraft->RunUp(flyer.controls, kSettleS);
  flyer.reading = flyer.aircraft->reading();
  flyer.full_fuel_lbs = flyer.reading.fuel_lbs;
  pilots_.Spawn({.id = flyer.id,
                 .vehicle = kVehicle,
                 .team = static_cast<uint32_t>(side + 1),
                 .flown_by = flown_by,
                 .doctrine = DoctrineName(side),
                 .name = absl::StrCat(game_.hangar->model().name, " ", flyer.id)});
  return flyer;
}

void Sky::Tick() {
  AskPilots();
  Move();
  ++ticks_;
  Shoot();
  Collide();
  for (Flyer& flyer : flyers_) {
    if (flyer.flying()) Judge(flyer);
  }
}

void Sky::AskPilots() {
  const bool counted = counts_maneuvers_ && ticks_ % kExplainEveryTicks == 0;
  const bool explain = counted || game_.trace;
  for (const Flyer& flyer : flyers_) {
    if (!flyer.flying()) continue;
    pilots_.SetState(flyer.id,
                     is_round_ ? flyer.reading.OnEarth().ForPilots() : StateOf(flyer.reading));
    if (game_.lands && flyer.full_fuel_lbs > 0 && ticks_ % kTickHz == 0)
      pilots_.SetFuel(flyer.id, static_cast<float>(std::clamp(
                                    flyer.reading.fuel_lbs / flyer.full_fuel_lbs, 0.0, 1.0)));
    if (explain != explaining_ && flyer.flown_by == FlownBy::kSortie)
      pilots_.Explain(flyer.id, explain);
  }
  explaining_ = explain;
  Check(pilots_.Step(time_s(), std::chrono::minutes(1)));
  events_ = pilots_.TakeEvents();
  for (const Problem& problem : pilots_.TakeProblems()) figures_.problems.insert(problem.message);
  const std::string& recording = pilots_.recording();
  if (!recording.empty() && std::ranges::count(figures_.recordings, recording) == 0)
    figures_.recordings.push_back(recording);
  for (Flyer& flyer : flyers_) {
    if (flyer.flying()) TakeCommands(flyer, counted);
  }
  if (trace_rows_.size() > kTraceBufferBytes) game_.trace->Write(std::exchange(trace_rows_, {}));
}

void Sky::TakeCommands(Flyer& flyer, bool counted) {
  const Commands commands = pilots_.CommandsFor(flyer.id);
  if (flyer.flown_by == FlownBy::kSortie && commands.source != Commands::Source::kNone)
    flyer.delayed.push_back(commands.controls);
  if (flyer.delayed.size() > delay_ticks_) {
    flyer.controls = flyer.delayed.front();
    flyer.delayed.pop_front();
  }
  const Explanation* why = pilots_.ExplanationFor(flyer.id);
  if (counted && why != nullptr && !why->maneuver.empty())
    figures_.maneuver_s[flyer.side][why->maneuver] += kExplainEveryTicks * kTickS;
  if (game_.trace) {
    Trace::Append({run_, time_s(), flyer.id, flyer.reading, flyer.controls, flyer.health(), why},
                  trace_rows_);
  }
}

void Sky::Move() {
  paths_.clear();
  for (Flyer& flyer : flyers_) {
    if (!flyer.flying()) continue;
    flyer.aircraft->Begin(flyer.flown_by == FlownBy::kSortie
                              ? OnOneLever(flyer.controls, game_.survey)
                              : flyer.controls);
    paths_.push_back({flyer.id, flyer.reading.position, flyer.reading.position});
    if ((flyer.controls.fire & 1U) == 0) continue;
    const Guns::Round& round = guns_.Fire(flyer.id, flyer.reading);
    pilots_.ReportShot(flyer.id, ToSdk(round.position), ToSdk(round.velocity));
    ++figures_.shots;
  }
  for (const Guns::Target& path : paths_) Find(path.id).aircraft->Continue();
  for (Guns::Target& path : paths_) {
    Flyer& flyer = Find(path.id);
    flyer.aircraft->Finish();
    flyer.sink_mps = flyer.reading.on_wheels ? 0
                                             : std::max(-flyer.reading.velocity.z(),
                                                        -flyer.aircraft->reading().velocity.z());
    flyer.reading = flyer.aircraft->reading();
    path.to = flyer.reading.position;
  }
}

void Sky::Shoot() {
  for (const Guns::Hit& hit : guns_.Advance(paths_)) {
    Flyer& flyer = Find(hit.target);
    if (!flyer.flying()) continue;
    ++figures_.hits;
    ++flyer.hits;
    pilots_.ReportHit(flyer.id, hit.shooter);
    pilots_.SetHealth(flyer.id, static_cast<float>(flyer.health()));
    if (flyer.hits == Guns::kHitsToDestroy) Lose(flyer, Flyer::Fate::kShotDown);
  }
}

void Sky::Collide() {
  for (const Guns::Target& one : paths_) {
    for (const Guns::Target& other : paths_) {
      if (one.id >= other.id || !Find(one.id).flying() || !Find(other.id).flying() ||
          !HullsTouch(game_.survey, Find(one.id).reading, Find(other.id).reading,
                      (one.to - one.from) - (other.to - other.from))) {
        continue;
      }
      ++figures_.collisions;
      pilots_.ReportContact(one.id, other.id);
      Lose(Find(one.id), Flyer::Fate::kCrashed);
      Lose(Find(other.id), Flyer::Fate::kCrashed);
    }
  }
}

void Sky::Judge(Flyer& flyer) {
  const Reading& now = flyer.reading;
  if (flyer.flown_by == FlownBy::kSortie) {
    const bool in_combat =
        std::ranges::any_of(flyers_, [&](const Flyer& other) { return other.side != flyer.side; });
    flyer.handling.Count(now, flyer.controls, in_combat, figures_);
  }
  // The hull's lowest corner, a tick ahead, so that JSBSim's own impact never reaches the figures.
  const Survey& size = game_.survey;
  const btVector3 up_body = quatRotate(now.world_from_body.inverse(), {0, 0, 1});
  const double reach_m = up_body.absolute().dot({size.length_m, size.span_m, size.height_m}) / 2;
  // Models with no data for air from behind, such as c172p, are tipped back by a light tailwind.
  const bool sits_on_its_tail = now.on_wheels && now.velocity.length() < kWalkingMps &&
                                now.pitch_rad > 0 && std::abs(now.bank_rad) < 3 * kDegreeRad;
  const bool is_wrecked = (now.scrapes && !sits_on_its_tail) || now.position.z() < 0 ||
                          (now.on_wheels && (flyer.sink_mps > kGearBreaksMps ||
                                             up_body.z() < std::cos(kOverturnedRad)));
  if (game_.lands ? is_wrecked : now.position.z() + now.velocity.z() * kTickS < reach_m) {
    pilots_.ReportContact(flyer.id);
    Lose(flyer, Flyer::Fate::kCrashed);
  } else if (flyer.aircraft->broken()) {
    ++figures_.break_ups;
    Lose(flyer, Flyer::Fate::kCrashed);
  }
}

void Sky::Lose(Flyer& flyer, Flyer::Fate fate) {
  if (fate == Flyer::Fate::kCrashed) ++figures_.crashes;
  flyer.fate = fate;
  flyer.aircraft.reset();
  pilots_.Remove(flyer.id, /*destroyed=*/true);
}

Figures Sky::Finish() {
  // One more tick tells the recording how the run ended.
  Check(pilots_.Step(time_s(), std::chrono::minutes(1)));
  if (game_.trace) game_.trace->Write(trace_rows_);
  figures_.seconds = time_s();
  return figures_;
}

}  // namespace sortie::jsbsim
