// The level, airfields, zones, light and air.
#include "client_sdk/c/boundary.h"
#include "client_sdk/c/convert.h"

namespace sortie::c {
namespace {

Zone ZoneOf(const SortieZone& given) {
  Zone zone{
      .pose = ToSdk(&given.pose), .shape = Zone::Box{ToSdk(given.box_size)}, .team = given.team};
  if (given.kind != 0)
    zone.kind = OneOf(given.kind, Zone::Kind::kTerritory, Zone::Kind::kRallyPoint, "kind");
  const auto shape = OneOf(given.shape, SORTIE_ZONE_SHAPE_BOX, SORTIE_ZONE_SHAPE_CONE, "shape");
  if (shape == SORTIE_ZONE_SHAPE_SPHERE) zone.shape = Zone::Sphere{given.radius};
  if (shape == SORTIE_ZONE_SHAPE_CONE) zone.shape = Zone::Cone{given.length, given.half_angle_deg};
  if (given.visibility_m != 0) zone.visibility_m = given.visibility_m;
  zone.gravity_mps2 = given.gravity_mps2;
  return zone;
}

}  // namespace

}  // namespace sortie::c

using namespace sortie;
using namespace sortie::c;

SortieStatus sortie_add_box(SortieWorld* world, const char* name, const SortiePose* pose,
                            const SortieVec3* size) {
  return Enter(world, [&](World& w) {
    return w.AddBox(Text(name), ToSdk(pose), ToSdk(Required(size, "size")));
  });
}

SortieStatus sortie_add_sphere(SortieWorld* world, const char* name, const SortieVec3* position,
                               double radius) {
  return Enter(world, [&](World& w) {
    return w.AddSphere(Text(name), ToSdk(Required(position, "position")), radius);
  });
}

SortieStatus sortie_add_capsule(SortieWorld* world, const char* name, const SortiePose* pose,
                                double radius, double height) {
  return Enter(world,
               [&](World& w) { return w.AddCapsule(Text(name), ToSdk(pose), radius, height); });
}

SortieStatus sortie_add_mesh(SortieWorld* world, const char* name, const float* vertices,
                             size_t vertices_count, const uint32_t* indices, size_t indices_count,
                             const SortiePose* pose) {
  return Enter(world, [&](World& w) {
    return w.AddMesh(Text(name), Array(vertices, vertices_count, "vertices"),
                     Array(indices, indices_count, "indices"), ToSdk(pose));
  });
}

SortieStatus sortie_add_height_field(SortieWorld* world, const char* name, const float* heights,
                                     size_t heights_count, uint32_t columns, double row_spacing,
                                     double column_spacing, const SortiePose* pose) {
  return sortie_add_terrain(world, name, heights, heights_count, columns, row_spacing,
                            column_spacing, SORTIE_LAYOUT_UNITY, 1, pose);
}

SortieStatus sortie_add_terrain(SortieWorld* world, const char* name, const float* heights,
                                size_t heights_count, uint32_t columns, double row_spacing,
                                double column_spacing, int32_t layout, double height_scale,
                                const SortiePose* pose) {
  using enum HeightField::Layout;
  return Enter(world, [&](World& w) {
    return w.AddHeightField(Text(name),
                            {Array(heights, heights_count, "heights"), columns, row_spacing,
                             column_spacing, OneOf(layout, kUnity, kGodot, "layout"), height_scale},
                            ToSdk(pose));
  });
}

SortieStatus sortie_add_convex_hull(SortieWorld* world, const char* name, const float* points,
                                    size_t points_count, const SortiePose* pose) {
  return Enter(world, [&](World& w) {
    return w.AddConvexHull(Text(name), Array(points, points_count, "points"), ToSdk(pose));
  });
}

SortieStatus sortie_define_mesh(SortieWorld* world, const char* shape, const float* vertices,
                                size_t vertices_count, const uint32_t* indices,
                                size_t indices_count) {
  return Enter(world, [&](World& w) {
    return w.DefineMesh(Text(shape), Array(vertices, vertices_count, "vertices"),
                        Array(indices, indices_count, "indices"));
  });
}

SortieStatus sortie_define_convex_hull(SortieWorld* world, const char* shape, const float* points,
                                       size_t points_count) {
  return Enter(world, [&](World& w) {
    return w.DefineConvexHull(Text(shape), Array(points, points_count, "points"));
  });
}

SortieStatus sortie_add_instance(SortieWorld* world, const char* name, const char* shape,
                                 const SortiePose* pose, const SortieVec3* scale) {
  return Enter(world, [&](World& w) {
    return w.AddInstance(Text(name), Text(shape), ToSdk(pose),
                         scale != nullptr ? ToSdk(*scale) : Vec3{1, 1, 1});
  });
}

SortieStatus sortie_remove_shape(SortieWorld* world, const char* shape) {
  return Enter(world, [&](World& w) { return w.RemoveShape(Text(shape)); });
}

SortieStatus sortie_move_piece(SortieWorld* world, const char* name, const SortiePose* pose) {
  return Enter(world, [&](World& w) { return w.MovePiece(Text(name), ToSdk(pose)); });
}

SortieStatus sortie_move_piece_at(SortieWorld* world, const char* name, const SortiePose* pose,
                                  const SortieVec3* velocity, const SortieVec3* angular_velocity) {
  return Enter(world, [&](World& w) {
    return w.MovePiece(Text(name), ToSdk(pose), ToSdk(Required(velocity, "velocity")),
                       ToSdk(Required(angular_velocity, "angular_velocity")));
  });
}

SortieStatus sortie_set_door(SortieWorld* world, const char* name, bool is_door) {
  return Enter(world, [&](World& w) { return w.SetDoor(Text(name), is_door); });
}

SortieStatus sortie_attach_piece(SortieWorld* world, const char* name, uint64_t parent_id,
                                 const SortiePose* pose, bool is_hull) {
  return Enter(
      world, [&](World& w) { return w.AttachPiece(Text(name), parent_id, ToSdk(pose), is_hull); });
}

SortieStatus sortie_remove_piece(SortieWorld* world, const char* name) {
  return Enter(world, [&](World& w) { return w.RemovePiece(Text(name)); });
}

SortieStatus sortie_place_airfield(SortieWorld* world, const char* name,
                                   const SortieAirfield* airfield) {
  return Enter(world, [&](World& w) {
    return w.PlaceAirfield(Text(name), AirfieldOf(Read(airfield, "airfield")));
  });
}

SortieStatus sortie_remove_airfield(SortieWorld* world, const char* name) {
  return Enter(world, [&](World& w) { return w.RemoveAirfield(Text(name)); });
}

SortieStatus sortie_place_zone(SortieWorld* world, const char* name, const SortieZone* zone) {
  return Enter(world, [&](World& w) { w.PlaceZone(Text(name), ZoneOf(Read(zone, "zone"))); });
}

SortieStatus sortie_remove_zone(SortieWorld* world, const char* name) {
  return Enter(world, [&](World& w) { w.RemoveZone(Text(name)); });
}

SortieStatus sortie_set_daylight(SortieWorld* world, float share) {
  return Enter(world, [&](World& w) { w.SetDaylight(share); });
}

SortieStatus sortie_set_air(SortieWorld* world, const SortieAir* air) {
  return Enter(world, [&](World& w) { w.SetAir(AirOf(Read(air, "air"))); });
}

SortieStatus sortie_shift_origin(SortieWorld* world, const SortieVec3* origin) {
  return Enter(world, [&](World& w) { w.ShiftOrigin(ToSdk(Required(origin, "origin"))); });
}
