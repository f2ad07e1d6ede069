extends RefCounted
## Reads a ship's body. Everything is in the pilots' 3D space, in the world's unit. This class
## follows any node by its transform; drive.gd and bodies.gd extend it to those that can be flown.
##
## It runs for each ship on each tick. There a call, another object's member, a native property and
## a Basis each cost as much as several sums, so it has few of them.

const _Space := preload("../world/space.gd")

## Of the hull: its centre, and the turn that takes -Z to its nose.
var position := Vector3.ZERO
var orientation := Quaternion.IDENTITY
var velocity := Vector3.ZERO
## In the world's axes, rad/s.
var spin := Vector3.ZERO

var _node: Node
# The commonest kind is handled without a virtual call.
var _rigid: RigidBody3D
var _centre_in_body: Vector3
var _hull_in_body: Quaternion
var _has_last_pose := false


func _init(node: Node, hull_in_body: Transform3D) -> void:
	_node = node
	_rigid = node as RigidBody3D
	_centre_in_body = hull_in_body.origin
	_hull_in_body = hull_in_body.basis.get_rotation_quaternion()


## Reads the node, and writes its row of each column.
func sense(
	delta: float,
	row: int,
	positions: PackedVector3Array,
	orientations: PackedVector4Array,
	velocities: PackedVector3Array,
	spins: PackedVector3Array,
) -> void:
	if _rigid:
		var turn := _rigid.get_global_basis().get_rotation_quaternion()
		position = _rigid.get_global_position() + turn * _centre_in_body
		orientation = turn * _hull_in_body
		velocity = _rigid.get_linear_velocity()
		spin = _rigid.get_angular_velocity()
	else:
		_read(delta)
	positions[row] = position
	orientations[row] = Vector4(orientation.x, orientation.y, orientation.z, orientation.w)
	velocities[row] = velocity
	spins[row] = spin


## Its next pose will not follow from its last.
func forget() -> void:
	_has_last_pose = false


func _read(delta: float) -> void:
	var last_position := position
	var last_orientation := orientation
	_read_pose()
	if _has_last_pose and delta > 0.0:
		velocity = (position - last_position) / delta
		var turn := orientation * last_orientation.inverse()
		var sine := Vector3(turn.x, turn.y, turn.z) * (-1.0 if turn.w < 0.0 else 1.0)
		spin = sine.normalized() * 2.0 * asin(sine.length()) / delta
	else:
		velocity = _declared_velocity()
	_has_last_pose = true


func _read_pose() -> void:
	var pose := _Space.pose_of(_node)
	position = pose.origin
	# A body that grows from nothing has no rotation at first.
	if pose.basis.determinant() != 0.0:
		var turn := pose.basis.get_rotation_quaternion()
		position += turn * _centre_in_body
		orientation = turn * _hull_in_body


func _declared_velocity() -> Vector3:
	return velocity
