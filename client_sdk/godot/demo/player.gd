extends Node
## Turns the keyboard and the mouse into a fighter's controls, and into calls to its squad.
## Until the player clicks, the fighter's own pilot flies it.

signal announced(text: String)

const Fighter := preload("fighter.gd")

## The mouse moves a stick that springs back. This many pixels take it to its end.
const _FULL_STICK_PIXELS := 70.0
const _STICK_RETURN_PER_S := 6.0
const _LEVELLING := 1.5
const _BANK_IN_TURNS := 0.45
const _ASSIST_CONE := deg_to_rad(4.0)
const _TARGET_CONE := deg_to_rad(35.0)

var world: SortieWorld
var squad: SortieSquad
var fighter: Fighter:
	set(value):
		fighter = value
		_hand_over()
var is_flying := false:
	set(value):
		is_flying = value
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if value else Input.MOUSE_MODE_VISIBLE
		_hand_over()
## The enemy nearest to the nose, and where to shoot to hit it.
var target: Fighter
var lead := Vector3.ZERO

var _stick := Vector2.ZERO


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and is_flying:
		var moved := (event as InputEventMouseMotion).screen_relative
		_stick = (_stick + moved / _FULL_STICK_PIXELS).limit_length(1.5)
	elif event is InputEventMouseButton and event.is_pressed():
		is_flying = true
	elif event is InputEventKey and event.is_pressed() and not event.is_echo():
		_take_key((event as InputEventKey).physical_keycode)


func _physics_process(delta: float) -> void:
	if not is_instance_valid(fighter) or not is_flying:
		target = null
		return
	_stick *= exp(-_STICK_RETURN_PER_S * delta)
	var controls := fighter.pilot.controls
	controls.yaw = clampf(_stick.x + _axis(KEY_LEFT, KEY_RIGHT), -1.0, 1.0)
	controls.pitch = clampf(-_stick.y + _axis(KEY_DOWN, KEY_UP), -1.0, 1.0)
	controls.roll = _LEVELLING * (fighter.global_basis.x.y + _BANK_IN_TURNS * controls.yaw)
	controls.boost = Input.is_physical_key_pressed(KEY_SHIFT)
	controls.fire = int(
		Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT) or Input.is_physical_key_pressed(KEY_SPACE)
	)
	# Thrusters whose keys are up work against the drift.
	var drift := fighter.linear_velocity * fighter.global_basis
	controls.throttle = _thrust(_axis(KEY_S, KEY_W), -drift.z * 0.2)
	controls.strafe_right = _thrust(_axis(KEY_A, KEY_D), drift.x)
	controls.strafe_up = _thrust(_axis(KEY_Q, KEY_E), drift.y)
	_take_aim()


func _take_key(key: Key) -> void:
	match key:
		KEY_ENTER:
			is_flying = true
		KEY_ESCAPE:
			is_flying = false
		KEY_R:
			world.shows_reasons = not world.shows_reasons
		KEY_F:
			is_flying = false
			announced.emit("Writing the debrief for your browser.")
			world.open_debrief()
		KEY_1:
			_call("Attack my target.", squad.attack_my_target())
		KEY_2:
			_call("Cover me.", squad.cover_me())
		KEY_3:
			_call("Form up.", squad.regroup())
		KEY_4:
			_call("Break and engage.", squad.break_formation())


func _call(words: String, order: SortieOrder) -> void:
	announced.emit("You: " + words)
	order.finished.connect(_on_call_ended)


func _on_call_ended(outcome: SortieProto.Outcome) -> void:
	if outcome != SortieProto.Outcome.CANCELLED:
		squad.engage()


func _take_aim() -> void:
	var nose := -fighter.global_basis.z
	var nearest: Fighter = null
	var least := _TARGET_CONE
	for other in Fighter.all(get_tree()):
		var angle := nose.angle_to(other.global_position - fighter.global_position)
		if other.pilot.team != fighter.pilot.team and angle < least:
			nearest = other
			least = angle
	if nearest != target:
		fighter.pilot.set_target(nearest)
	target = nearest
	fighter.aim = Vector3.ZERO
	if target != null:
		var distance := fighter.global_position.distance_to(target.global_position)
		var flight_s := distance / fighter.gun().muzzle_speed_mps
		lead = target.global_position + target.linear_velocity * flight_s
		var line := fighter.global_position.direction_to(lead)
		fighter.aim = line if nose.angle_to(line) < _ASSIST_CONE else Vector3.ZERO


func _hand_over() -> void:
	if is_instance_valid(fighter):
		fighter.pilot.flown_by = (
			SortiePilot.FlownBy.PLAYER if is_flying else SortiePilot.FlownBy.PILOT
		)
		fighter.aim = Vector3.ZERO
		squad.leader = fighter


static func _axis(negative: Key, positive: Key) -> float:
	var forth := float(Input.is_physical_key_pressed(positive))
	return forth - float(Input.is_physical_key_pressed(negative))


static func _thrust(key: float, drift_mps: float) -> float:
	const FULL_THRUST_DRIFT_MPS := 4.0
	return key if key != 0.0 else clampf(-drift_mps / FULL_THRUST_DRIFT_MPS, -1.0, 1.0)
