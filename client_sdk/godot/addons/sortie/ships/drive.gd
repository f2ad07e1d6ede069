extends "body.gd"
## The add-on's own flight model: it moves a body as its data sheet says that it moves.
##
## Travel is along the hull's x (right), y (up) and -z (ahead). Turns are about x (pitch), -y (yaw)
## and -z (roll).

const _RotorModel := preload("rotor_model.gd")

const _AHEAD := 2
## Speed above the limit, as after a boost, is shed at this share a second.
const _OVERSPEED_DRAG_PER_S := 1.5

## Whether a rotorcraft has its skids on something.
var stands := false

var _controls: SortieControls
var _rotor: _RotorModel
var _unit_m: float
var _falls := false
var _lag_s := 0.0
var _cruise_speed := 0.0
var _boost_speed := 0.0
var _boost_acceleration := 0.0
# By axis, towards its positive end and its negative one.
var _positive := Vector3.ZERO
var _negative := Vector3.ZERO
# 1 for each axis whose control sets a speed, and the speeds at full travel.
var _sets_speed := Vector3.ZERO
var _axis_speeds := Vector3.ZERO
var _turn_rates := Vector3.ZERO
var _turn_accelerations := Vector3.ZERO
# 1 for each axis whose control is a torque, and its damping.
var _sets_torque := Vector3.ZERO
var _turn_drag_per_s := Vector3.ZERO
var _drag_per_s := 0.0
var _drag_per_unit := 0.0
var _grip_per_s := 0.0
var _least_speed := -INF

# What follows from those, so that a step has less to work out.
var _mean_thrust := Vector3.ZERO
var _thrust_bias := Vector3.ZERO
var _has_extras := false
var _has_torques := false
var _step_s := 0.0
var _follow := 1.0
var _overspeed_kept := 1.0
var _most_change := Vector3.ZERO

# Where the actuators are, on their way to the controls.
var _travel := Vector3.ZERO
var _turn := Vector3.ZERO


static func can_move(family: SortieVehicleFamily) -> bool:
	return family is SortieThrusters or family is SortiePlanar or family is SortieRotorcraft


## A SortieThrusters and a SortiePlanar name their fields alike.
func fit_out(controls: SortieControls, family: SortieVehicleFamily, unit_m: float) -> void:
	_controls = controls
	_unit_m = unit_m
	if family is SortieRotorcraft:
		_rotor = _RotorModel.new(family as SortieRotorcraft, unit_m)
		_falls = true
		return
	_falls = family.get(&"feels_gravity") == true
	_lag_s = _number(family, &"lag_s", 0.0)
	_cruise_speed = _number(family, &"cruise_speed_mps", 0.0) / unit_m
	_boost_speed = maxf(_cruise_speed, _number(family, &"boost_speed_mps", 0.0) / unit_m)
	_boost_acceleration = _number(family, &"boost_accel_mps2", 0.0) / unit_m
	_drag_per_s = _number(family, &"drag_per_s", 0.0)
	_drag_per_unit = _number(family, &"drag_per_m", 0.0) * unit_m
	_grip_per_s = _number(family, &"grip_per_s", 0.0)
	_least_speed = _number(family, &"min_speed_mps", -INF) / unit_m
	for axis in 3:
		const TRAVELS: Array[StringName] = [&"strafe_right", &"strafe_up", &"throttle"]
		const TURNS: Array[StringName] = [&"pitch", &"yaw", &"roll"]
		_read_travel(axis, family.get(TRAVELS[axis]) as SortieTravelAxis)
		_read_turn(axis, family.get(TURNS[axis]) as SortieTurnAxis)
	_mean_thrust = (_positive + _negative) / 2.0
	_thrust_bias = (_positive - _negative) / 2.0
	_has_torques = _sets_torque != Vector3.ZERO
	_has_extras = (
		_sets_speed != Vector3.ZERO
		or _drag_per_s + _drag_per_unit + _grip_per_s > 0.0
		or _least_speed > -INF
	)


func step(delta: float) -> void:
	if _rotor:
		_step_rotorcraft(delta)
		return
	if delta != _step_s:
		_prepare_for_steps_of(delta)
	var travel := Vector3(_controls.strafe_right, _controls.strafe_up, -_controls.throttle)
	var turn := Vector3(_controls.pitch, -_controls.yaw, -_controls.roll)
	_travel += (travel.clampf(-1.0, 1.0) - _travel) * _follow
	_turn += (turn.clampf(-1.0, 1.0) - _turn) * _follow

	var thrust := _travel * _mean_thrust + _travel.abs() * _thrust_bias
	var top_speed := _cruise_speed
	if _controls.boost:
		top_speed = _boost_speed
		thrust.z += minf(_travel.z, 0.0) * _boost_acceleration
	if _has_extras:
		thrust = _with_extras(thrust, velocity * orientation, top_speed, delta)
	thrust = orientation * thrust
	var next := velocity + thrust * delta
	if next.length() > top_speed and not _falls:
		var allowed := top_speed + maxf(velocity.length() - top_speed, 0.0) * _overspeed_kept
		thrust = (next.limit_length(allowed) - velocity) / delta

	var own_spin := spin * orientation
	var change := (_turn * _turn_rates - own_spin).clamp(-_most_change, _most_change)
	if _has_torques:
		var torqued := (
			own_spin + _turn * _most_change - own_spin * (_turn_drag_per_s * delta).minf(1.0)
		)
		change += (torqued.clamp(-_turn_rates, _turn_rates) - own_spin - change) * _sets_torque

	if not _rigid:
		_push(thrust, spin + orientation * change, delta)
		return
	if _rigid.get_gravity_scale() != 0.0 and not _falls:
		thrust -= _rigid.get_gravity()
	_rigid.apply_central_force(thrust * _rigid.get_mass())
	_rigid.set_angular_velocity(spin + orientation * change)


## Accelerates a body of another kind for one step, and sets its spin.
func _push(_acceleration: Vector3, _new_spin: Vector3, _delta: float) -> void:
	pass


func _step_rotorcraft(delta: float) -> void:
	var thrust := _rotor.thrust(_controls, orientation * Vector3.UP, velocity, delta)
	var new_spin := orientation * _rotor.spin(_controls, spin * orientation, delta)
	if _rigid:
		_rigid.apply_central_force(thrust * _rigid.get_mass())
		_rigid.set_angular_velocity(new_spin)
	else:
		_push(thrust, new_spin, delta)
	stands = _node is PhysicsBody3D and _rotor.stands(_node as PhysicsBody3D)


func _prepare_for_steps_of(delta: float) -> void:
	_step_s = delta
	_follow = 1.0 - exp(-delta / _lag_s) if _lag_s > 0.0 else 1.0
	_overspeed_kept = exp(-_OVERSPEED_DRAG_PER_S * delta)
	_most_change = _turn_accelerations * delta


# The motion is the velocity in the hull's axes.
func _with_extras(thrust: Vector3, motion: Vector3, top_speed: float, delta: float) -> Vector3:
	var wanted := _travel * _axis_speeds * Vector3(1.0, 1.0, top_speed / _cruise_speed)
	# A throttle that sets a speed brakes even if it has no reverse.
	var brake := _positive if _positive.z > 0.0 else Vector3(_positive.x, _positive.y, _negative.z)
	thrust += (((wanted - motion) / delta).clamp(-_negative, brake) - thrust) * _sets_speed
	thrust -= motion * (_drag_per_s + _drag_per_unit * motion.length())
	if _grip_per_s > 0.0:
		var along_nose := Vector3(0.0, 0.0, motion.length() * (1.0 if motion.z > 0.0 else -1.0))
		var gripped := motion.lerp(along_nose, 1.0 - exp(-_grip_per_s * delta))
		thrust += (gripped.normalized() * motion.length() - motion) / delta
	thrust.z = minf(thrust.z, maxf((-_least_speed - motion.z) / delta, -_negative.z))
	return thrust


func _read_travel(axis: int, sheet: SortieTravelAxis) -> void:
	if sheet == null:
		return
	var forth := sheet.accel_mps2 / _unit_m
	var back := _number(sheet, &"reverse_accel_mps2", sheet.accel_mps2) / _unit_m
	_positive[axis] = back if axis == _AHEAD else forth
	_negative[axis] = forth if axis == _AHEAD else back
	_sets_speed[axis] = float(sheet.commands == SortieProto.Command.RATE)
	_axis_speeds[axis] = _number(sheet, &"speed_mps", _cruise_speed * _unit_m) / _unit_m


func _read_turn(axis: int, sheet: SortieTurnAxis) -> void:
	const USUAL_RATES_PER_S := 4.0
	if sheet == null:
		return
	_turn_rates[axis] = deg_to_rad(sheet.rate_dps)
	var acceleration_dps2 := _number(sheet, &"accel_dps2", USUAL_RATES_PER_S * sheet.rate_dps)
	_turn_accelerations[axis] = deg_to_rad(acceleration_dps2)
	_sets_torque[axis] = float(sheet.commands == SortieProto.Command.ACCELERATION)
	_turn_drag_per_s[axis] = _number(sheet, &"drag_per_s", 0.0)


static func _number(sheet: SortieSheet, property: StringName, usual: float) -> float:
	var value: Variant = sheet.get(property)
	return usual if value == null else value
