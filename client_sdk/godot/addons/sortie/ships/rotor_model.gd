extends RefCounted
## The add-on's own rotorcraft. The throttle pushes along the body's up, each stick sets a rate of
## turn, and drag holds it to its cruise speed at a moderate tilt.

const _LIFT_MPS2 := 22.0
const _CRUISE_DRAG_MPS2 := 2.5
const _LAG_S := 0.08
## Of pitch, yaw and roll, in rad/s.
const _RATES := Vector3(3.0, 2.0, 3.0)
## It stands on what is this near below it.
const _STANDS_M := 0.03

var _unit_m: float
var _drag_per_unit: float
# It hovers until it is first given some throttle, or stands.
var _collective := 9.8 / _LIFT_MPS2
var _is_flown := false


func _init(family: SortieRotorcraft, unit_m: float) -> void:
	_unit_m = unit_m
	_drag_per_unit = _CRUISE_DRAG_MPS2 * unit_m / pow(family.cruise_speed_mps, 2.0)


## As an acceleration, with the drag and without gravity.
func thrust(controls: SortieControls, up: Vector3, velocity: Vector3, delta: float) -> Vector3:
	_is_flown = _is_flown or controls.throttle > 0.0
	if _is_flown:
		_collective = lerpf(clampf(controls.throttle, 0.0, 1.0), _collective, exp(-delta / _LAG_S))
	return up * (_collective * _LIFT_MPS2 / _unit_m) - velocity * velocity.length() * _drag_per_unit


## The next spin, about the hull's axes.
func spin(controls: SortieControls, own_spin: Vector3, delta: float) -> Vector3:
	if controls.throttle <= 0.0:
		return own_spin
	var turn := Vector3(controls.pitch, -controls.yaw, -controls.roll).clampf(-1.0, 1.0)
	return (turn * _RATES).lerp(own_spin, exp(-delta / _LAG_S))


func stands(body: PhysicsBody3D) -> bool:
	var is_on := body.test_move(body.global_transform, Vector3.DOWN * (_STANDS_M / _unit_m))
	_is_flown = _is_flown or is_on
	return is_on
