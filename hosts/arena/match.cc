#include "hosts/arena/match.h"

#include <stdexcept>

namespace sortie::arena {
namespace {

void Check(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message);
}

}  // namespace

Match::Match(const MatchOptions& options, std::shared_ptr<const Stage> stage)
    : engine_(options.engine),
      delay_s_(options.delay_s),
      pilots_(SdkOptions(options)),
      simulation_(stage) {
  pilots_.SetCommandDelay(delay_s_);
  if (!options.whiskers) Upload(stage->scenery());
}

Options Match::SdkOptions(const MatchOptions& options) {
  Options sdk{.address = options.address,
              .axes = options.engine.axes(),
              .seed = options.seed,
              .give_up_after = std::chrono::seconds(3)};
  if (!options.whiskers) return sdk;
  sdk.cast_ray = [this](const Ray& ray) {
    return engine_.Length(simulation_.Raycast(engine_.ArenaPoint(ray.origin),
                                              engine_.ArenaVector(ray.direction).normalized(),
                                              ray.length * engine_.axes().unit_m));
  };
  return sdk;
}

void Match::Upload(const Scenery& scenery) {
  if (!scenery.indices.empty()) {
    std::vector<float> coordinates;
    for (const btVector3& vertex : scenery.vertices) {
      const Vec3 v = engine_.Vector(vertex);
      for (const double value : {v.x, v.y, v.z}) coordinates.push_back(static_cast<float>(value));
    }
    Check(pilots_.AddMesh("level", coordinates, scenery.indices, {engine_.Point({0, 0, 0})}));
  }
  int count = 0;
  for (const Box& box : scenery.boxes) {
    Check(pilots_.AddBox("box " + std::to_string(++count),
                         {engine_.Point((box.low + box.high) / 2)},
                         engine_.Size(box.high - box.low)));
  }
  for (const Scenery::Ball& ball : scenery.balls) {
    Check(pilots_.AddSphere("ball " + std::to_string(++count), engine_.Point(ball.centre),
                            engine_.Length(ball.radius_m)));
  }
  if (const auto& terrain = scenery.terrain) {
    std::vector<float> heights = terrain->heights_m;
    for (float& height : heights) height = static_cast<float>(engine_.Length(height));
    const double spacing = engine_.Length(terrain->spacing_m);
    Check(pilots_.AddHeightField("terrain", {heights, terrain->columns, spacing, spacing},
                                 {engine_.Point(terrain->corner)}));
  }
}

Craft& Match::Spawn(const Craft& craft, const ShipSpec& declared, Ship identity) {
  const std::string name =
      vehicle_names_.empty() ? "hover" : "hover " + std::to_string(vehicle_names_.size() + 1);
  const auto [vehicle, is_new] = vehicle_names_.try_emplace(declared.Sheet(), name);
  if (is_new) Check(pilots_.DefineVehicle(name, vehicle->first));
  identity.id = craft.id;
  identity.team = craft.team;
  identity.vehicle = vehicle->second;
  pilots_.Spawn(identity);
  return simulation_.Add(craft);
}

void Match::Remove(ShipId id, bool destroyed) {
  pilots_.Remove(id, destroyed);
  simulation_.Remove(id);
  std::erase_if(delayed_, [id](const Delayed& command) { return command.id == id; });
}

void Match::TellStates() {
  for (const auto& [id, craft] : crafts()) pilots_.SetState(id, engine_.StateOf(craft));
}

void Match::Ask() { Check(pilots_.Step(time_s_, std::chrono::minutes(1))); }

void Match::TakeCommands() {
  for (const auto& [id, craft] : crafts()) {
    Commands commands = pilots_.CommandsFor(id);
    if (wiring) wiring(commands.controls);
    if (commands.source != Commands::Source::kNone)
      delayed_.push_back({time_s_ + delay_s_, id, commands.controls});
  }
}

void Match::TellHappenings() {
  for (const auto& shot : happenings_.shots) {
    pilots_.ReportShot(shot.shooter, engine_.Point(shot.position), engine_.Vector(shot.velocity));
  }
  for (const auto& contact : happenings_.contacts)
    pilots_.ReportContact(contact.ship, contact.other);
  for (const auto& hit : happenings_.hits) {
    pilots_.ReportHit(hit.ship, hit.shooter);
    pilots_.SetHealth(hit.ship, static_cast<float>(crafts().at(hit.ship).health));
    if (hit.fatal) Remove(hit.ship, /*destroyed=*/true);
  }
}

void Match::Advance(double dt_s) {
  constexpr double kRounding = 1e-7;
  happenings_ = {};
  const double end_s = time_s_ + dt_s;
  do {
    for (; !delayed_.empty() && delayed_.front().due_s <= time_s_ + kRounding;
         delayed_.pop_front()) {
      crafts().at(delayed_.front().id).controls = delayed_.front().controls;
    }
    const bool interrupted = !delayed_.empty() && delayed_.front().due_s < end_s - kRounding;
    const double until_s = interrupted ? delayed_.front().due_s : end_s;
    simulation_.Advance(until_s - time_s_, happenings_);
    time_s_ = until_s;
  } while (time_s_ < end_s);
  tally_.Count(time_s_, dt_s, crafts(), happenings_);
  TellHappenings();
}

void Match::Step(double dt_s) {
  TellStates();
  Ask();
  TakeCommands();
  Advance(dt_s);
}

}  // namespace sortie::arena
