#include "server/session/conditions_reader.h"

namespace sortie::server {
namespace {

constexpr size_t kMaxZones = 1000;
constexpr size_t kMaxPlanets = 16;
constexpr size_t kMaxRelations = 1'000'000;
constexpr float kDefaultVisibilityM = 50;

float Length(double length_m, const char* field) {
  if (length_m >= kMinSizeM && length_m <= kMaxSizeM) return static_cast<float>(length_m);
  throw BadValue(field, "comes to ", length_m, " m; use from ", kMinSizeM, " to ", kMaxSizeM, " m");
}

float Share(float value, const char* field) {
  if (value >= 0 && value <= 1) return value;
  throw BadValue(field, "is ", value, "; use a share from 0 to 1");
}

void ReadShape(const v1::Zone& given, const Frame& frame, pilot::Zone& zone) {
  if (given.has_box_size()) {
    zone.half_size_m = frame.CheckedVector(given.box_size(), kMaxSizeM, "box_size").cwiseAbs() / 2;
    Length(FromProto(given.box_size()).minCoeff() * frame.unit_m(), "box_size");
  } else if (given.has_sphere_radius()) {
    zone.half_size_m.setConstant(Length(given.sphere_radius() * frame.unit_m(), "sphere_radius"));
  } else if (given.has_cone() && given.kind() == v1::Zone::KIND_SEARCHLIGHT) {
    zone.half_size_m.setConstant(Length(given.cone().length() * frame.unit_m(), "cone.length"));
    const float degrees = given.cone().half_angle_deg();
    if (!(degrees > 0 && degrees <= 90))
      throw BadValue("cone.half_angle_deg", "is ", degrees, "; use above 0 and up to 90");
    zone.half_angle = pilot::Radians(degrees);
  } else {
    throw BadValue("shape", "needs to be a box or a sphere, or for a searchlight a cone");
  }
}

}  // namespace

void Apply(const v1::Attach& change, Context& context) {
  const pilot::Ship& ship = context.ShipFor(change.ship_id(), "attach.ship_id");
  if (!change.has_parent_id()) return context.world.Attach(ship.handle, {}, {});
  const pilot::Ship& parent = context.ShipFor(change.parent_id(), "attach.parent_id");
  if (parent.handle == ship.handle)
    throw BadValue("attach.parent_id", "names the ship itself; name another");
  if (parent.parent || context.world.HasParts(ship.handle))
    throw BadValue("attach.parent_id",
                   "would give a part parts of its own; attach all to one ship");
  context.world.Attach(ship.handle, parent.handle,
                       context.frame.CheckedPose(change, /*is_local=*/true));
}

void Apply(const v1::SetSquad& change, Context& context) {
  if (change.member_ids_size() > static_cast<int>(kMaxSquadSize))
    throw BadValue("member_ids", "has ", change.member_ids_size(), " entries; the most is ",
                   kMaxSquadSize);
  if (change.has_spacing_m() && !(change.spacing_m() > 0 && change.spacing_m() <= kMaxSizeM))
    throw BadValue("spacing_m", "is ", change.spacing_m(),
                   "; use a distance above 0, or leave it out");
  std::vector<pilot::ShipHandle> members;
  for (const uint64_t id : change.member_ids()) {
    const pilot::Ship& ship = context.ShipFor(id, "member_ids");
    if (!ship.vehicle->is_ship() || std::ranges::count(members, ship.handle) > 0 ||
        ship.team != context.ShipFor(change.member_ids(0), "member_ids").team) {
      throw BadValue("member_ids", "cannot have ", id, "; name different ships of one team");
    }
    members.push_back(ship.handle);
  }
  context.world.SetSquad(change, members);
}

void Apply(const v1::SetRelation& change, Context& context) {
  if (change.team() == change.other_team())
    throw BadValue("set_relation.other_team",
                   "is the team itself, whose ships are always allies; name another");
  pilot::Relations& relations = context.world.relations();
  if (change.relation() > v1::SetRelation::RELATION_ENEMY &&
      !relations.Has(change.team(), change.other_team()))
    CheckLimit(relations.size() + 1, kMaxRelations, "relations", "set_relation");
  relations.Set(change.team(), change.other_team(), change.relation());
}

void Apply(const v1::Zone& change, Context& context) {
  CheckName(change.name(), "name");
  if (change.kind() == v1::Zone::KIND_UNSPECIFIED)
    throw BadValue("kind", "is missing; it is required");
  if (change.kind() == v1::Zone::KIND_TERRITORY && change.team() == 0)
    throw BadValue("team", "is missing; say whose territory it is");
  const pilot::Pose pose = context.frame.CheckedPose(change, /*is_local=*/false);
  pilot::Zone zone{.name = change.name(),
                   .kind = change.kind(),
                   .shape = change.shape_case(),
                   .position = pose.position,
                   .orientation = pose.orientation,
                   .team = change.team(),
                   .visibility_m = change.has_visibility_m()
                                       ? Length(change.visibility_m(), "visibility_m")
                                       : kDefaultVisibilityM};
  ReadShape(change, context.frame, zone);
  const pilot::Zones& zones = context.world.zones();
  const pilot::Zone* old = zones.Find(zone.name);
  if (old == nullptr) CheckLimit(zones.size() + 1, kMaxZones, "zones", "place_zone");
  if (zone.kind == v1::Zone::KIND_GRAVITY) {
    zone.gravity_mps2 = change.gravity_mps2();
    if (!change.has_sphere_radius()) throw BadValue("shape", "needs to be a sphere, for gravity");
    if (!(zone.gravity_mps2 > 0 && zone.gravity_mps2 <= kMaxGravityMps2))
      throw BadValue("gravity_mps2", "is ", zone.gravity_mps2, "; use above 0 and up to ",
                     kMaxGravityMps2);
    if (old == nullptr || old->kind != zone.kind)
      CheckLimit(zones.count(zone.kind) + 1, kMaxPlanets, "spheres of gravity", "place_zone");
  }
  context.world.PlaceZone(std::move(zone));
}

void Apply(const v1::RemoveZone& change, Context& context) {
  if (context.world.RemoveZone(change.name())) return;
  throw Refusal(v1::Problem::CODE_UNKNOWN_ID, "remove_zone.name",
                "there is no zone of this name; place it first");
}

void Apply(const v1::SetDaylight& change, Context& context) {
  context.world.SetDaylight(Share(change.daylight(), "daylight"));
}

void Apply(const v1::SetAir& change, Context& context) {
  if (!(std::abs(change.origin_altitude_m()) <= kMaxAltitudeM)) {
    throw BadValue("set_air.origin_altitude_m", "is ", change.origin_altitude_m(),
                   "; use a value within ", kMaxAltitudeM);
  }
  if (context.frame.is_round() && change.origin_altitude_m() != 0)
    throw BadValue("set_air.origin_altitude_m",
                   "is set, but on the Earth a position has its altitude; leave it out");
  context.world.SetAir(
      {context.frame.CheckedVector(change.wind(), kMaxSpeedMps, "set_air.wind", "m/s"),
       change.origin_altitude_m(), change.uniform_density()});
}

void Apply(const v1::SetFuel& change, Context& context) {
  context.world.SetFuel(context.ShipFor(change.ship_id(), "set_fuel.ship_id").handle,
                        Share(change.share(), "set_fuel.share"));
}

void Apply(const v1::SetAmmunition& change, Context& context) {
  const pilot::Ship& ship = context.ShipFor(change.ship_id(), "set_ammunition.ship_id");
  if (change.weapon() >= ship.vehicle->mounts.size())
    throw BadValue("set_ammunition.weapon", "is ", change.weapon(), ", but the ship has ",
                   ship.vehicle->mounts.size(), " weapons; count from 0");
  context.world.SetAmmunition(ship.handle, change.weapon(),
                              Share(change.share(), "set_ammunition.share"));
}

}  // namespace sortie::server
