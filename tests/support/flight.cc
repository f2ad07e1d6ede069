#include "tests/support/flight.h"

#include "hosts/arena/model_draw.h"

#include <cmath>

namespace sortie::testing {
namespace {

Craft CraftFor(ShipId id, const Start& start) {
  return {.id = id, .team = start.team, .spec = start.truth.value_or(start.declared)};
}

}  // namespace

Flight::Flight(const Scenario& scenario)
    : match({scenario.address.empty() ? SharedServer() : scenario.address,
             scenario.seed,
             scenario.engine,
             scenario.delay_s,
             scenario.whiskers,
             scenario.wind,
             {},
             scenario.terrain},
            std::make_shared<const arena::Stage>(scenario.scenery)),
      next_dt_s([hz = scenario.hz] { return 1 / hz; }) {}

Craft& Flight::Add(ShipId id, const Start& start) {
  btQuaternion turn({0, 0, 1}, btRadians(start.heading_deg));
  if (start.pitch_deg != 0) turn *= btQuaternion({0, 1, 0}, -btRadians(start.pitch_deg));
  if (start.bank_deg != 0) turn *= btQuaternion({1, 0, 0}, btRadians(start.bank_deg));
  Craft added = CraftFor(id, start);
  added.pose = btTransform(turn, start.position);
  added.velocity = start.velocity;
  if (start.airspeed_mps) added.Trim(*start.airspeed_mps, match.simulation().wind());
  return Spawn(added, start);
}

Craft& Flight::Spawn(const Craft& added, const Start& start) {
  autopilots_.erase(added.id);
  return match.Spawn(added, start.declared,
                     {.flown_by = start.flown_by, .doctrine = start.doctrine});
}

Craft& Flight::AddHostFlown(ShipId id, Start start, const Course& course) {
  start.flown_by = FlownBy::kHost;
  Craft& added = Add(id, start);
  Steer(id, course);
  return added;
}

void Flight::Steer(ShipId id, const std::optional<Course>& course) {
  if (course) {
    autopilots_[id].course = *course;
  } else {
    autopilots_.erase(id);
  }
}

void Flight::PlaceAirfield(const std::string& name, const Airfield& airfield) {
  match.PlaceAirfield(name, airfield);
  airfields_[name] = airfield;
}

Craft& Flight::AddParked(ShipId id, const Start& start, size_t place, const std::string& airfield) {
  Craft added = CraftFor(id, start);
  arena::Park(added, airfields_.at(airfield), place, match.simulation().stage());
  return Spawn(added, start);
}

Craft& Flight::AddStanding(ShipId id, const Start& start) {
  Craft added = CraftFor(id, start);
  added.Stand(match.simulation().stage().GroundAt(start.position), btRadians(start.heading_deg));
  return Spawn(added, start);
}

Craft& Flight::AddSurface(ShipId id, const ShipSpec& spec, const std::vector<btVector3>& route,
                          double speed_mps, uint32_t team) {
  return match.Spawn(
      arena::SurfaceVehicle(id, team, spec, {route, speed_mps}, match.simulation().stage()), spec);
}

void Flight::SetHealth(ShipId id, double health) {
  craft(id).health = health;
  pilots().SetHealth(id, static_cast<float>(health));
}

bool Flight::IsParked(ShipId id) {
  return alive(id) && std::ranges::any_of(airfields_, [&](const auto& named) {
           return arena::IsParked(named.second, craft(id));
         });
}

bool Flight::IsOnRunway(const btVector3& position) const {
  return std::ranges::any_of(
      airfields_, [&](const auto& named) { return arena::IsOnRunway(named.second, position); });
}

double Flight::WorstSinkMps(ShipId id) const {
  double worst_mps = 0;
  for (const Happenings::Touchdown& touchdown : touchdowns) {
    if (touchdown.ship == id) worst_mps = std::max(worst_mps, touchdown.sink_mps);
  }
  return worst_mps;
}

std::vector<std::string> Flight::Crashes() const {
  using Cause = Happenings::Loss::Cause;
  std::vector<std::string> lines;
  for (const Happenings::Loss& loss : losses) {
    if (loss.cause == Cause::kLevel || loss.cause == Cause::kCollision)
      lines.push_back("ship " + std::to_string(loss.ship) + ": " + loss.how);
  }
  return lines;
}

std::vector<std::string> Flight::RadioCalls(ShipId id) const {
  std::vector<std::string> names;
  for (const Event& event : events) {
    if (event.kind == Event::Kind::kRadio && event.ship_id == id) names.push_back(event.radio.name);
  }
  return names;
}

OrderId Flight::GoTo(ShipId id, const btVector3& goal, float radius_m) {
  return pilots().GiveOrder(id, sortie::GoTo{match.engine().Point(goal), radius_m});
}

std::string Flight::Doctrine(const std::string& sheet) {
  std::string name = "doctrine " + std::to_string(++doctrines_);
  EXPECT_EQ(pilots().DefineDoctrine(name, sheet).message, "");
  return name;
}

void Flight::Step() {
  match.TellStates();
  for (const auto& [id, ship] : match.crafts()) {
    if (!misreport) break;
    State state = match.engine().StateOf(ship);
    misreport(id, state);
    if (ship.piece.empty()) pilots().SetState(id, state);
  }
  match.Ask();
  match.TakeCommands();
  for (auto& [id, autopilot] : autopilots_) {
    if (alive(id)) autopilot.Steer(craft(id), time_s());
  }
  if (before_physics) before_physics();
  match.Advance(next_dt_s());
  for (const auto& [id, ship] : match.crafts()) tracks_[id].emplace_back(time_s(), ship.position());
  std::ranges::copy(match.happenings().touchdowns, std::back_inserter(touchdowns));
  std::ranges::copy(match.happenings().impacts, std::back_inserter(impacts));
  std::ranges::copy(match.happenings().losses, std::back_inserter(losses));
  std::ranges::move(match.TakeEvents(), std::back_inserter(events));
  std::ranges::move(pilots().TakeProblems(), std::back_inserter(problems));
}

bool Flight::FlyUntil(const std::function<bool()>& condition, double seconds) {
  for (const double end_s = time_s() + seconds - 1e-9; time_s() < end_s;) {
    Step();
    if (condition()) return true;
  }
  return false;
}

void Flight::Fly(double seconds) {
  FlyUntil([] { return false; }, seconds);
}

Outcome Flight::Await(OrderId order, double seconds) {
  Outcome outcome = Outcome::kNone;
  const auto ended = [&] {
    for (const Event& event : events) {
      if (event.order_id == order && event.kind == Event::Kind::kOrderOutcome)
        outcome = event.outcome;
    }
    return outcome != Outcome::kNone;
  };
  if (!ended()) FlyUntil(ended, seconds);
  return outcome;
}

double Flight::LongestStay(ShipId id) const {
  const auto& track = tracks_.at(id);
  double longest_s = 0;
  for (auto first = track.begin(); first != track.end(); ++first) {
    for (auto last = first; last != track.end() && last->second.distance(first->second) <= 6;
         ++last) {
      longest_s = std::max(longest_s, last->first - first->first);
    }
  }
  return longest_s;
}

Explanation Flight::Why(ShipId id) {
  pilots().Explain(id);
  const Explanation* why = pilots().ExplanationFor(id);
  return why != nullptr ? *why : Explanation{};
}

Scenery Hall(double height_m) {
  return {.boxes = {{{-1000, -1000, -5}, {1000, 1000, 0}},
                    {{-1000, -1000, height_m}, {1000, 1000, height_m + 5}}}};
}

ShipSpec Drawn(const std::string& model, uint64_t seed, const ShipSpec& ship) {
  arena::Dice dice(seed, 0);
  return arena::DrawModel(model, ship, dice);
}

Scenery FlatGround() {
  Scenery scenery;
  scenery.AddOpenGround(0);
  return scenery;
}

Scenery Terrain(const std::function<double(double x, double y)>& height_m, double size_m,
                double spacing_m) {
  const auto samples = static_cast<uint32_t>(std::lround(size_m / spacing_m) + 1);
  Scenery::Terrain terrain{{-size_m / 2, size_m / 2, 0}, samples, spacing_m};
  for (uint32_t row = 0; row < samples; ++row) {
    for (uint32_t column = 0; column < samples; ++column) {
      terrain.heights_m.push_back(static_cast<float>(
          height_m(row * spacing_m - size_m / 2, size_m / 2 - column * spacing_m)));
    }
  }
  Scenery scenery{.terrain = terrain};
  scenery.AddOpenGround(terrain.Bounds().low.z());
  return scenery;
}

Start Aircraft(const btVector3& position, double heading_deg, double airspeed_mps, uint32_t team,
               double pitch_deg, double bank_deg) {
  return {.position = position,
          .heading_deg = heading_deg,
          .team = team,
          .declared = ShipSpec::Fighter(),
          .pitch_deg = pitch_deg,
          .bank_deg = bank_deg,
          .airspeed_mps = airspeed_mps};
}

Airfield StandardAirfield(const btVector3& centre, double heading_deg) {
  Airfield airfield{
      .runways = {{.name = "09", .start = {-650, 0, 0}, .end = {650, 0, 0}, .reverse_name = "27"}},
      .taxiways = {{{{-650, 0, 0}, {-650, 100, 0}, {650, 100, 0}, {650, 0, 0}}},
                   {{{-220, 100, 0}, {-220, 0, 0}}},
                   {{{220, 100, 0}, {220, 0, 0}}}}};
  for (int i = 0; i < 6; ++i) airfield.parking.push_back({{-87.5 + 35 * i, 150, 0}});
  return arena::Mapped(airfield, [&](const btVector3& point) {
    return arena::AsVec3(centre + point.rotate({0, 0, 1}, btRadians(heading_deg)));
  });
}

double HeadingDeg(const Craft& craft) {
  return btDegrees(std::atan2(craft.nose().y(), craft.nose().x()));
}

Vec3 Toward(double heading_deg) {
  return {std::cos(btRadians(heading_deg)), std::sin(btRadians(heading_deg)), 0};
}

}  // namespace sortie::testing
