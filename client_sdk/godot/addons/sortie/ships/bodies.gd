extends RefCounted
## How each kind of node besides a RigidBody3D is moved.

const _Drive := preload("drive.gd")


static func body_for(node: Node, hull_in_body: Transform3D) -> _Drive:
	if node is RigidBody2D:
		return _Rigid2D.new(node, hull_in_body)
	if node is CharacterBody3D:
		return _Character3D.new(node, hull_in_body)
	if node is CharacterBody2D:
		return _Character2D.new(node, hull_in_body)
	return _Drive.new(node, hull_in_body)


class _Rigid2D:
	extends _Drive

	var _flat: RigidBody2D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_flat = node as RigidBody2D

	func _push(acceleration: Vector3, new_spin: Vector3, _delta: float) -> void:
		var wanted := Vector2(acceleration.x, acceleration.z)
		_flat.apply_central_force((wanted - _flat.get_gravity()) * _flat.get_mass())
		_flat.set_angular_velocity(-new_spin.y)

	func _read(_delta: float) -> void:
		_read_pose()
		velocity = _Space.lifted(_flat.get_linear_velocity())
		spin = Vector3.DOWN * _flat.get_angular_velocity()


class _Character3D:
	extends _Drive

	var _character: CharacterBody3D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_character = node as CharacterBody3D

	func _push(acceleration: Vector3, new_spin: Vector3, delta: float) -> void:
		if _falls:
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


class _Character2D:
	extends _Drive

	var _character: CharacterBody2D

	func _init(node: Node, hull_in_body: Transform3D) -> void:
		super(node, hull_in_body)
		_character = node as CharacterBody2D

	func _push(acceleration: Vector3, new_spin: Vector3, delta: float) -> void:
		_character.global_rotation -= new_spin.y * delta
		_character.velocity += _Space.flattened(acceleration) * delta
		if _character.move_and_slide():
			_character.velocity = _character.get_real_velocity()

	func _declared_velocity() -> Vector3:
		return _Space.lifted(_character.velocity)
