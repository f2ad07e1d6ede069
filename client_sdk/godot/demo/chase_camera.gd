extends Camera3D
## Follows a ship from behind, and keeps out of the buildings.

const _BEHIND := Vector3(0.0, 4.2, 13.0)
const _TURN_PER_S := 7.0
const _LEVEL_LAYER := 1

var _ship: Node3D
var _room := 1.0


func follow(ship: Node3D) -> void:
	_ship = ship
	if ship != null:
		global_basis = ship.global_basis


func _physics_process(_delta: float) -> void:
	if not is_instance_valid(_ship):
		return
	var from := _ship.global_position
	var ray := PhysicsRayQueryParameters3D.create(from, from + global_basis * _BEHIND, _LEVEL_LAYER)
	var wall: Vector3 = get_world_3d().direct_space_state.intersect_ray(ray).get("position", ray.to)
	_room = minf(from.distance_to(wall) / _BEHIND.length(), _room + 0.03)


func _process(delta: float) -> void:
	if not is_instance_valid(_ship):
		return
	var pose := _ship.get_global_transform_interpolated().orthonormalized()
	var turn := global_basis.slerp(pose.basis, 1.0 - exp(-_TURN_PER_S * delta)).orthonormalized()
	global_transform = Transform3D(turn, pose.origin + turn * _BEHIND * _room * 0.9)
