extends RefCounted
## Reads and moves a ship's body. Everything is in the pilots' 3D space, in the world's unit.
## This class follows any node by its transform, and cannot move it.

const Space := preload("../world/space.gd")

## Of the hull: at its centre, with the nose along -Z.
var pose := Transform3D.IDENTITY
var velocity := Vector3.ZERO
## In the world's axes, rad/s.
var spin := Vector3.ZERO

var _node: Node
var _hull_in_body: Transform3D
var _has_last_pose := false


func _init(node: Node, hull_in_body: Transform3D) -> void:
	_node = node
	_hull_in_body = hull_in_body


func sense(delta: float) -> void:
	var now := Space.pose_of(_node).orthonormalized() * _hull_in_body
	if _has_last_pose and delta > 0.0:
		velocity = (now.origin - pose.origin) / delta
		var turn := (now.basis * pose.basis.transposed()).get_rotation_quaternion()
		var sine := Vector3(turn.x, turn.y, turn.z) * (-1.0 if turn.w < 0.0 else 1.0)
		spin = sine.normalized() * 2.0 * asin(sine.length()) / delta
	else:
		velocity = _declared_velocity()
	pose = now
	_has_last_pose = true


## Its next pose will not follow from its last.
func forget() -> void:
	_has_last_pose = false


func shift_origin(origin: Vector3) -> void:
	pose.origin -= origin


## Accelerates it for one step and sets its spin. Unless it [param falls], it is held up.
func push(_acceleration: Vector3, _new_spin: Vector3, _falls: bool, _delta: float) -> void:
	pass


func _declared_velocity() -> Vector3:
	return velocity
