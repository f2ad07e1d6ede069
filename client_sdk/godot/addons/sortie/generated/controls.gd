# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieControls
extends RefCounted
## One ship's controls.

## Each is -1 to 1. +1 is nose up.
var pitch := 0.0
## +1 is nose right.
var yaw := 0.0
## +1 is right side down.
var roll := 0.0
## +1 is full ahead and -1 is full astern. An aircraft idles at 0. A rotorcraft's collective goes
## from 0 to 1.
var throttle := 0.0
## +1 is towards the ship's right.
var strafe_right := 0.0
## +1 is towards the ship's top.
var strafe_up := 0.0
## Whether the ship may go above cruise speed. For an aircraft with Systems.afterburner, whether
## that is lit; the throttle is then 1.
var boost := false
## Bit i holds down the trigger of VehicleType.weapons[lb]i], a gun or a beam.
var fire := 0
## In place of the stick and the throttle, for FixedWing.STEERING_BANK_AND_LOAD; 0 for all others.
## The bank about the path through the air, -180 to 180: 0 is upright, and 90 is right side down.
var bank_deg := 0.0
## The lift, towards the aircraft's top. 1 holds level flight.
var load_g := 0.0
## The true speed through the air.
var airspeed_mps := 0.0
## An aircraft's systems. Each stays 0 or false unless VehicleType.systems has it. On the ground,
## yaw also steers the nose or tail wheel. These five are 0 to 1.
var brake_left := 0.0
var brake_right := 0.0
var flaps := 0.0
var air_brakes := 0.0
## The governor's setting: 1 is the highest speed of the propeller.
var propeller := 0.0
var gear_up := false
var tail_wheel_locked := false
var supercharger_high := false
var navigation_lights := false
var landing_lights := false
var cockpit_lights := false
var canopy_open := false


## Whether any row has something that only an aircraft has.
static func has_aircraft(columns: SortieProto.ControlsPb) -> bool:
	return (
		not columns.bank_deg.is_empty()
		or not columns.load_g.is_empty()
		or not columns.airspeed_mps.is_empty()
		or not columns.brake_left.is_empty()
		or not columns.brake_right.is_empty()
		or not columns.flaps.is_empty()
		or not columns.air_brakes.is_empty()
		or not columns.propeller.is_empty()
		or not columns.gear_up.is_empty()
		or not columns.tail_wheel_locked.is_empty()
		or not columns.supercharger_high.is_empty()
		or not columns.navigation_lights.is_empty()
		or not columns.landing_lights.is_empty()
		or not columns.cockpit_lights.is_empty()
		or not columns.canopy_open.is_empty()
	)


## Fills the empty columns with zeros.
static func pad(columns: SortieProto.ControlsPb, rows: int, has_aircraft_rows: bool) -> void:
	columns.pitch.resize(rows)
	columns.yaw.resize(rows)
	columns.roll.resize(rows)
	columns.throttle.resize(rows)
	columns.strafe_right.resize(rows)
	columns.strafe_up.resize(rows)
	columns.boost.resize(rows)
	columns.fire.resize(rows)
	if has_aircraft_rows:
		columns.bank_deg.resize(rows)
		columns.load_g.resize(rows)
		columns.airspeed_mps.resize(rows)
		columns.brake_left.resize(rows)
		columns.brake_right.resize(rows)
		columns.flaps.resize(rows)
		columns.air_brakes.resize(rows)
		columns.propeller.resize(rows)
		columns.gear_up.resize(rows)
		columns.tail_wheel_locked.resize(rows)
		columns.supercharger_high.resize(rows)
		columns.navigation_lights.resize(rows)
		columns.landing_lights.resize(rows)
		columns.cockpit_lights.resize(rows)
		columns.canopy_open.resize(rows)


## Copies what every ship has from padded columns, to each that is not null.
static func take_rows(columns: SortieProto.ControlsPb, rows: Array[SortieControls]) -> void:
	var pitch_column := columns.pitch
	var yaw_column := columns.yaw
	var roll_column := columns.roll
	var throttle_column := columns.throttle
	var strafe_right_column := columns.strafe_right
	var strafe_up_column := columns.strafe_up
	var boost_column := columns.boost
	var fire_column := columns.fire
	for row in rows.size():
		var it := rows[row]
		if it != null:
			it._assign(
				pitch_column[row],
				yaw_column[row],
				roll_column[row],
				throttle_column[row],
				strafe_right_column[row],
				strafe_up_column[row],
				boost_column[row] != 0,
				fire_column[row],
			)


## Whether the trigger of this weapon, a gun or a beam, is held down.
func is_firing(weapon: int = 0) -> bool:
	return fire & (1 << weapon) != 0


## Centres everything.
func clear() -> void:
	pitch = 0.0
	yaw = 0.0
	roll = 0.0
	throttle = 0.0
	strafe_right = 0.0
	strafe_up = 0.0
	boost = false
	fire = 0
	bank_deg = 0.0
	load_g = 0.0
	airspeed_mps = 0.0
	brake_left = 0.0
	brake_right = 0.0
	flaps = 0.0
	air_brakes = 0.0
	propeller = 0.0
	gear_up = false
	tail_wheel_locked = false
	supercharger_high = false
	navigation_lights = false
	landing_lights = false
	cockpit_lights = false
	canopy_open = false


## Copies all of a row from padded columns.
func take_row(columns: SortieProto.ControlsPb, row: int) -> void:
	pitch = columns.pitch[row]
	yaw = columns.yaw[row]
	roll = columns.roll[row]
	throttle = columns.throttle[row]
	strafe_right = columns.strafe_right[row]
	strafe_up = columns.strafe_up[row]
	boost = columns.boost[row] != 0
	fire = columns.fire[row]
	bank_deg = columns.bank_deg[row]
	load_g = columns.load_g[row]
	airspeed_mps = columns.airspeed_mps[row]
	brake_left = columns.brake_left[row]
	brake_right = columns.brake_right[row]
	flaps = columns.flaps[row]
	air_brakes = columns.air_brakes[row]
	propeller = columns.propeller[row]
	gear_up = columns.gear_up[row] != 0
	tail_wheel_locked = columns.tail_wheel_locked[row] != 0
	supercharger_high = columns.supercharger_high[row] != 0
	navigation_lights = columns.navigation_lights[row] != 0
	landing_lights = columns.landing_lights[row] != 0
	cockpit_lights = columns.cockpit_lights[row] != 0
	canopy_open = columns.canopy_open[row] != 0


## Adds these controls as a row.
func add_row(columns: SortieProto.ControlsPb, ship_id: int) -> void:
	columns.ship_ids.append(ship_id)
	columns.pitch.append(pitch)
	columns.yaw.append(yaw)
	columns.roll.append(roll)
	columns.throttle.append(throttle)
	columns.strafe_right.append(strafe_right)
	columns.strafe_up.append(strafe_up)
	columns.boost.append(int(boost))
	columns.fire.append(fire)
	columns.bank_deg.append(bank_deg)
	columns.load_g.append(load_g)
	columns.airspeed_mps.append(airspeed_mps)
	columns.brake_left.append(brake_left)
	columns.brake_right.append(brake_right)
	columns.flaps.append(flaps)
	columns.air_brakes.append(air_brakes)
	columns.propeller.append(propeller)
	columns.gear_up.append(int(gear_up))
	columns.tail_wheel_locked.append(int(tail_wheel_locked))
	columns.supercharger_high.append(int(supercharger_high))
	columns.navigation_lights.append(int(navigation_lights))
	columns.landing_lights.append(int(landing_lights))
	columns.cockpit_lights.append(int(cockpit_lights))
	columns.canopy_open.append(int(canopy_open))


func _assign(
	new_pitch: float,
	new_yaw: float,
	new_roll: float,
	new_throttle: float,
	new_strafe_right: float,
	new_strafe_up: float,
	new_boost: bool,
	new_fire: int,
) -> void:
	pitch = new_pitch
	yaw = new_yaw
	roll = new_roll
	throttle = new_throttle
	strafe_right = new_strafe_right
	strafe_up = new_strafe_up
	boost = new_boost
	fire = new_fire
