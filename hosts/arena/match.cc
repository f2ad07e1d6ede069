#include "hosts/arena/match.h"

#include <algorithm>
#include <stdexcept>

#include "hosts/arena/airfield_layout.h"

namespace sortie::arena {
namespace {

Scenery MeshOf(const std::vector<Box>& blocks) {
  Scenery mesh;
  for (const Box& block : blocks) mesh.AddBlock(block);
  return mesh;
}

void Check(const Status& status) {
  if (!status.ok()) throw std::runtime_error(status.message);
}

}  // namespace

Match::Match(const MatchOptions& options, std::shared_ptr<const Stage> stage)
    : engine_(options.engine),
      delay_s_(options.delay_s),
      origin_altitude_m_(engine_.ArenaPoint({}).z()),
      pilots_(SdkOptions(options)),
      simulation_(stage, options.seed) {
  pilots_.SetCommandDelay(delay_s_);
  simulation_.SetWind(options.wind);
  if (!options.whiskers && !options.terrain.fill_tile) Upload(stage->scenery());
}

void Match::SetWind(const btVector3& wind) {
  simulation_.SetWind(wind);
  pilots_.SetAir({engine_.Vector(wind), static_cast<float>(origin_altitude_m_)});
  told_air_ = true;
}

void Match::PlaceAirfield(const std::string& name, const Airfield& airfield) {
  Check(pilots_.PlaceAirfield(name, Mapped(airfield, [this](const btVector3& point) {
                                return engine_.Point(simulation_.stage().GroundAt(point).point);
                              })));
}

Options Match::SdkOptions(const MatchOptions& options) {
  Options sdk{.address = options.address,
              .token = options.access.token,
              .tls = options.access.tls,
              .axes = options.engine.axes(),
              .seed = options.seed,
              .give_up_after = std::chrono::seconds(3),
              .link_is_encrypted = options.access.link_is_encrypted,
              .terrain = options.terrain};
  if (!options.whiskers) return sdk;
  sdk.cast_ray = [this](const Ray& ray) {
    return engine_.Length(simulation_.Raycast(engine_.ArenaPoint(ray.origin),
                                              engine_.ArenaVector(ray.direction).normalized(),
                                              ray.length * engine_.axes().unit_m));
  };
  return sdk;
}

void Match::UploadMesh(const std::string& name, const Scenery& scenery, const btVector3& position) {
  std::vector<float> coordinates;
  for (const btVector3& vertex : scenery.vertices) {
    const Vec3 v = engine_.Vector(vertex);
    for (const double value : {v.x, v.y, v.z}) coordinates.push_back(static_cast<float>(value));
  }
  Check(pilots_.AddMesh(name, coordinates, scenery.indices, {engine_.Point(position)}));
}

void Match::Upload(const Scenery& scenery) {
  if (!scenery.indices.empty()) UploadMesh("level", scenery, {0, 0, 0});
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

const std::string& Match::VehicleFor(const std::string& sheet, const std::string& kind) {
  if (const auto found = vehicle_names_.find(sheet); found != vehicle_names_.end())
    return found->second;
  const auto count = std::ranges::count_if(
      vehicle_names_, [&](const auto& named) { return named.second.starts_with(kind); });
  const std::string name = count == 0 ? kind : kind + " " + std::to_string(count + 1);
  Check(pilots_.DefineVehicle(name, sheet));
  return vehicle_names_[sheet] = name;
}

Craft& Match::Spawn(const Craft& craft, const ShipSpec& declared, Ship identity) {
  identity.id = craft.id;
  identity.team = craft.team;
  const char* kind = declared.planar ? "planar" : "hover";
  if (declared.surface || declared.is_part) {
    kind = declared.is_part ? "part" : "surface";
    identity.flown_by = FlownBy::kHost;
  }
  identity.vehicle = VehicleFor(declared.Sheet(), declared.airframe ? "aircraft" : kind);
  if (declared.airframe && !told_air_) SetWind(simulation_.wind());
  pilots_.Spawn(identity);
  if (declared.is_part) pilots_.AttachShip(craft.id, craft.parent, {engine_.Vector(craft.place)});
  if (!declared.blocks.empty()) {
    const std::string name = "hull " + std::to_string(craft.id);
    UploadMesh(name, MeshOf(declared.blocks), craft.position());
    Check(pilots_.AttachPiece(name, craft.id, {}, /*is_hull=*/true));
  }
  return simulation_.Add(craft);
}

Craft& Match::AddMover(ShipId id, const std::string& piece, const std::vector<Box>& blocks,
                       const btVector3& position) {
  const Scenery mesh = MeshOf(blocks);
  btVector3 half_size = mesh.MeshBounds().high.absolute();
  half_size.setMax(mesh.MeshBounds().low.absolute());
  UploadMesh(piece, mesh, position);
  return simulation_.Add({.id = id,
                          .team = 0,
                          .spec = {.size_m = 2 * half_size,
                                   .turn_dps2 = 0,
                                   .weapons = {},
                                   .caps_speed = false,
                                   .hit_points = 1e12,
                                   .blocks = blocks,
                                   .mass = 1e12},
                          .pose = btTransform(btQuaternion::getIdentity(), position),
                          .piece = piece});
}

void Match::AddRock(const Rock& rock) {
  pilots_.Spawn({.id = rock.id,
                 .vehicle = VehicleFor("hull { radius_m: 1 } obstacle {}", "rock"),
                 .hull_scale = static_cast<float>(rock.radius_m)});
  simulation_.AddRock(rock);
}

void Match::Remove(ShipId id, bool destroyed) {
  pilots_.Remove(id, destroyed);
  simulation_.Remove(id);
  std::erase_if(delayed_, [id](const Delayed& command) { return command.id == id; });
}

void Match::TellFuelAndLights(Craft& craft) {
  if (craft.spec.endurance_s) pilots_.SetFuel(craft.id, static_cast<float>(craft.fuel));
  const bool lit = craft.spec.airframe->systems.IsLit(craft.controls.systems);
  if (std::exchange(craft.told_lit, lit) != lit) pilots_.SetGlow(craft.id, {.lights = lit});
}

void Match::TellStates() {
  for (auto& [id, craft] : crafts()) {
    if (craft.spec.airframe) TellFuelAndLights(craft);
    if (craft.spec.is_part) continue;
    State state = engine_.StateOf(craft);
    if (!craft.piece.empty()) {
      Check(pilots_.MovePiece(craft.piece, {state.position, state.orientation}));
      continue;
    }
    // A trigger counts if the weapon is ready by the time that it is pulled, and a launch only
    // then.
    for (size_t i = 0; i < craft.weapons.size(); ++i) {
      const WeaponSpec& weapon = craft.spec.weapons[i];
      const bool is_held = weapon.kind <= WeaponSpec::Kind::kBeam;
      const double cycle_s = weapon.keeps_rate ? 1 / weapon.rounds_per_s : 0;
      if (!craft.IsReady(i, delay_s_ + (is_held ? last_step_s_ : 0) + cycle_s))
        state.weapons_ready &= ~(1U << i);
    }
    pilots_.SetState(id, state);
  }
  for (const Rock& rock : simulation_.rocks()) {
    pilots_.SetState(rock.id, {.position = engine_.Point(rock.position),
                               .velocity = engine_.Vector(rock.velocity)});
  }
  for (const auto& [id, missile] : simulation_.ordnance().missiles()) {
    const btQuaternion turn = shortestArcQuat({1, 0, 0}, missile.velocity.normalized());
    pilots_.SetState(id, engine_.StateOf({.spec = {.weapons = {}},
                                          .pose = btTransform(turn, missile.position),
                                          .velocity = missile.velocity}));
  }
}

void Match::Ask() { Check(pilots_.Step(time_s_, std::chrono::minutes(1))); }

void Match::TakeCommands() {
  std::map<ShipId, std::vector<Event>> launches;
  for (const Event& event : pilots_.TakeEvents()) {
    if (event.kind == Event::Kind::kLaunch) launches[event.ship_id].push_back(event);
    if (event.kind == Event::Kind::kBailOut && crafts().contains(event.ship_id)) {
      Craft& craft = crafts().at(event.ship_id);
      craft.abandoned = true;
      craft.controls = {.systems = craft.controls.systems};
    }
    events_.push_back(event);
  }
  for (const auto& [id, craft] : crafts()) {
    Commands commands = pilots_.CommandsFor(id);
    if (wiring) wiring(commands.controls);
    if (commands.source == Commands::Source::kNone) continue;
    const std::span<const Aim> aims = pilots_.AimsFor(id);
    delayed_.push_back({time_s_ + delay_s_,
                        id,
                        commands.controls,
                        {aims.begin(), aims.end()},
                        launches.contains(id) ? launches[id] : std::vector<Event>()});
  }
}

void Match::Apply(const Delayed& command) {
  Craft& craft = crafts().at(command.id);
  if (craft.abandoned) return;
  craft.controls = command.controls;
  for (const Aim& aim : command.aims) craft.weapons.at(aim.weapon).aim = aim;
  for (const Event& launch : command.launches)
    simulation_.ordnance().Launch(command.id, launch.weapon, launch.target_id.value_or(0));
}

void Match::TellMissiles() {
  const std::map<ShipId, Missile>& flying = simulation_.ordnance().missiles();
  for (const ShipId id : happenings_.spent) {
    if (told_missiles_.erase(id) > 0) pilots_.Remove(id, /*destroyed=*/true);
  }
  for (const auto& [id, missile] : flying) {
    const bool is_new = told_missiles_.insert(id).second;
    if (is_new) {
      pilots_.Spawn(
          {.id = id, .vehicle = VehicleFor(missile.spec.Sheet(), "missile"), .team = missile.team});
    }
    if (!is_new && std::ranges::count(happenings_.decoyed, id) == 0) continue;
    pilots_.SetTarget(
        id, missile.target && crafts().contains(*missile.target) ? missile.target : std::nullopt);
  }
}

void Match::TellHappenings() {
  for (const auto& shot : happenings_.shots) {
    pilots_.ReportShot(shot.shooter, engine_.Point(shot.position),
                       engine_.VelocityAt(shot.position, shot.velocity));
  }
  for (const auto& contact : happenings_.contacts)
    pilots_.ReportContact(contact.ship, contact.other);
  for (const auto& hit : happenings_.hits) {
    if (!crafts().at(hit.ship).piece.empty()) continue;
    pilots_.ReportHit(hit.ship, hit.shooter);
    pilots_.SetHealth(hit.ship, static_cast<float>(crafts().at(hit.ship).health));
    if (hit.fatal) Remove(hit.ship, /*destroyed=*/true);
  }
  for (const auto& loss : happenings_.losses) {
    if (crafts().contains(loss.ship)) Remove(loss.ship, /*destroyed=*/true);
  }
  for (auto& [id, craft] : crafts()) {
    for (uint32_t i = 0; i < craft.weapons.size(); ++i) {
      WeaponState& weapon = craft.weapons[i];
      const std::optional<int>& rounds = craft.spec.weapons[i].rounds;
      if (rounds && std::exchange(weapon.told_fired, weapon.fired) != weapon.fired)
        pilots_.SetAmmunition(id, i,
                              1 - static_cast<float>(weapon.fired) / static_cast<float>(*rounds));
    }
  }
  for (const ShipId id : happenings_.wrapped) pilots_.Teleport(id);
  TellMissiles();
}

void Match::Advance(double dt_s) {
  constexpr double kRounding = 1e-7;
  happenings_ = {};
  last_step_s_ = dt_s;
  const double end_s = time_s_ + dt_s;
  do {
    for (; !delayed_.empty() && delayed_.front().due_s <= time_s_ + kRounding;
         delayed_.pop_front()) {
      Apply(delayed_.front());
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
