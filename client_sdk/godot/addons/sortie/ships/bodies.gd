extends RefCounted
## A body for each kind of node that the add-on can move.

const Body := preload("body.gd")


static func body_for(node: Node, hull_in_body: Transform3D) -> Body:
	if node is RigidBody3D:
		return Rigid3D.new(node, hull_in_body)
	if node is RigidBody2D:
		return Rigid2D.new(node, hull_in_body)
	if node is CharacterBody3D:
		return Character3D.new(node, hull_in_body)
	if node is CharacterBody2D:
		return Character2D.new(node, hull_in_body)
	return Body.new(node, hull_in_body)


class Rigid3D:
	extends Body

	var _rigid: RigidBody3D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_rigid = node as RigidBody3D

	func sense(_delta: float) -> void:
		pose = _rigid.global_transform.orthonormalized() * _hull_in_body
		velocity = _rigid.linear_velocity
		spin = _rigid.angular_velocity

	func push(acceleration: Vector3, new_spin: Vector3, falls: bool, _delta: float) -> void:
		if not falls and _rigid.gravity_scale != 0.0:
			acceleration -= _rigid.get_gravity()
		_rigid.apply_central_force(acceleration * _rigid.mass)
		_rigid.angular_velocity = new_spin


class Rigid2D:
	extends Body

	var _rigid: RigidBody2D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_rigid = node as RigidBody2D

	func sense(_delta: float) -> void:
		pose = Space.lifted_pose(_rigid.global_transform.orthonormalized()) * _hull_in_body
		velocity = Space.lifted(_rigid.linear_velocity)
		spin = Vector3.DOWN * _rigid.angular_velocity

	func push(acceleration: Vector3, new_spin: Vector3, _falls: bool, _delta: float) -> void:
		_rigid.apply_central_force((Space.flattened(acceleration) - _rigid.get_gravity()) * _rigid.mass)
		_rigid.angular_velocity = -new_spin.y


class Character3D:
	extends Body

	var _character: CharacterBody3D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_character = node as CharacterBody3D

	func push(acceleration: Vector3, new_spin: Vector3, falls: bool, delta: float) -> void:
		if falls:
			acceleration += _character.get_gravity()
		if not new_spin.is_zero_approx():
			_character.global_rotate(new_spin.normalized(), new_spin.length() * delta)
			# Setting the scale again keeps rounding errors from shearing the body.
			var size := _character.scale.snappedf(1e-4)
			_character.basis = _character.basis.orthonormalized() * Basis.from_scale(size)
		_character.velocity += acceleration * delta
		if _character.move_and_slide():
			_character.velocity = _character.get_real_velocity()

	func _declared_velocity() -> Vector3:
		return _character.velocity


class Character2D:
	extends Body

	var _character: CharacterBody2D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_character = node as CharacterBody2D

	func push(acceleration: Vector3, new_spin: Vector3, _falls: bool, delta: float) -> void:
		_character.global_rotation -= new_spin.y * delta
		_character.velocity += Space.flattened(acceleration) * delta
		if _character.move_and_slide():
			_character.velocity = _character.get_real_velocity()

	func _declared_velocity() -> Vector3:
		return Space.lifted(_character.velocity)
