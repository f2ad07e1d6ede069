#include "tests/support/flight.h"

#include <cmath>

namespace sortie::testing {

Flight::Flight(const Scenario& scenario)
    : match({scenario.address.empty() ? SharedServer() : scenario.address, scenario.seed,
             scenario.engine, scenario.delay_s, scenario.whiskers, scenario.wind},
            std::make_shared<const arena::Stage>(scenario.scenery)),
      next_dt_s([hz = scenario.hz] { return 1 / hz; }) {}

Craft& Flight::Add(ShipId id, const Start& start) {
  btQuaternion turn({0, 0, 1}, btRadians(start.heading_deg));
  if (start.pitch_deg != 0) turn *= btQuaternion({0, 1, 0}, -btRadians(start.pitch_deg));
  if (start.bank_deg != 0) turn *= btQuaternion({1, 0, 0}, btRadians(start.bank_deg));
  Craft added{.id = id,
              .team = start.team,
              .spec = start.truth.value_or(start.declared),
              .pose = btTransform(turn, start.position),
              .velocity = start.velocity};
  if (start.airspeed_mps) added.Trim(*start.airspeed_mps, match.simulation().wind());
  autopilots_.erase(id);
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
  match.Ask();
  match.TakeCommands();
  for (auto& [id, autopilot] : autopilots_) {
    if (alive(id)) autopilot.Steer(craft(id), time_s());
  }
  if (before_physics) before_physics();
  match.Advance(next_dt_s());
  for (const auto& [id, ship] : match.crafts()) tracks_[id].emplace_back(time_s(), ship.position());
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

double HeadingDeg(const Craft& craft) {
  return btDegrees(std::atan2(craft.nose().y(), craft.nose().x()));
}

Vec3 Toward(double heading_deg) {
  return {std::cos(btRadians(heading_deg)), std::sin(btRadians(heading_deg)), 0};
}

}  // namespace sortie::testing
