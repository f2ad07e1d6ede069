# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieZone
extends RefCounted
## A named volume that is not solid. Using a name again replaces it. A world has at most 1,000.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Up to 256 bytes.
var name: String = ""
## Required.
var kind: SortieProto.ZoneKind = SortieProto.ZoneKind.UNSPECIFIED
var position: Vector3 = Vector3.ZERO
var orientation: Quaternion = Quaternion.IDENTITY
var box_size: Vector3 = Vector3.INF
var sphere_radius: float = NAN
var cone: SortieZoneCone = null
## Required for a territory. For keep-in, keep-out and a rally point, default 0: every team.
var team: int = 0
## How far eyes see through a cloud, m, above 0. Default 50.
var visibility_m: float = NAN
## Required for gravity: the pull at the sphere's surface; m/s², above 0 and up to 10,000. It
## falls with the square of the distance outside, and to nothing at the centre.
var gravity_mps2: float = 0.0


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	if not name.is_empty():
		out.put_string(1, name)
	if kind != 0:
		out.put_varint(2, kind)
	out.put_vec3(3, position)
	out.put_quat(4, orientation)
	if box_size != Vector3.INF:
		out.put_vec3(5, box_size)
	if not is_nan(sphere_radius):
		out.put_double(6, sphere_radius)
	if cone != null:
		out.put_bytes(7, cone.to_bytes())
	if team != 0:
		out.put_varint(8, team)
	if not is_nan(visibility_m):
		out.put_float(9, visibility_m)
	if gravity_mps2 != 0.0:
		out.put_float(10, gravity_mps2)
	return out.bytes
