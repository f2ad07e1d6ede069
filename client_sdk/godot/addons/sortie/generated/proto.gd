# Generated from proto/ by ./dev generate. Do not edit.
@tool
@abstract
class_name SortieProto
extends RefCounted
## The protocol's enums, and its messages. A field that is not set is null,
## [constant NONE], NAN or Vector3.INF, as its type allows. Of the fields of a oneof, set one.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

enum AxesPreset {
	## The same as PRESET_Z_UP.
	UNSPECIFIED = 0,
	## Forward +X, right -Y, up +Z; metres; right-handed.
	Z_UP = 1,
	## Forward +Z, right +X, up +Y; metres; left-handed.
	UNITY = 2,
	## Forward +X, right +Y, up +Z; centimetres; left-handed.
	UNREAL = 3,
	## Forward -Z, right +X, up +Y; metres; right-handed.
	GODOT = 4,
	## North-east-down. Forward +X, right +Y, up -Z; metres; right-handed.
	NED = 5,
}

enum AxesDirection {
	UNSPECIFIED = 0,
	PLUS_X = 1,
	MINUS_X = 2,
	PLUS_Y = 3,
	MINUS_Y = 4,
	PLUS_Z = 5,
	MINUS_Z = 6,
}

enum ZoneKind {
	UNSPECIFIED = 0,
	## Its team's ships are not chased into it.
	TERRITORY = 1,
	## Pilots stay within all of these, and outside all of the next. One that finds itself on the
	## wrong side flies to the nearest place on the right one. They see and fire through them.
	KEEP_IN = 2,
	KEEP_OUT = 3,
	## Hides ships from eyes.
	CLOUD = 4,
	## Lights ships as by day.
	SEARCHLIGHT = 5,
	## A sphere that pulls like a planet, from any distance. While a world has any, up to 16, they
	## take the place of its uniform gravity for all but aircraft, and "up" leads away from them.
	GRAVITY = 6,
	## Its team's pilots make for the nearest when they retreat and have no berth to go back to.
	RALLY_POINT = 7,
}

enum Visibility {
	## The senses decide again.
	UNSPECIFIED = 0,
	SEEN = 1,
	HIDDEN = 2,
}

enum HeightFieldLayout {
	## The same as LAYOUT_UNITY.
	UNSPECIFIED = 0,
	## Rows follow each other forwards, and a row's samples to the right, as in GetHeights.
	UNITY = 1,
	## Rows follow each other to the right, and a row's samples forwards, as in a landscape.
	UNREAL = 2,
	## Rows follow each other backwards, and a row's samples to the right, as in a HeightMapShape3D.
	## The middle of the grid is at the piece, and cells are split along their other diagonal.
	GODOT = 3,
}

enum BreakFormationSide {
	## The same as SIDE_OUTWARDS.
	UNSPECIFIED = 0,
	LEFT = 1,
	RIGHT = 2,
	## Each turns to the side of the leader that it is on.
	OUTWARDS = 3,
}

enum StrikeMethod {
	## Bombs while there are any, then rockets, then guns. It bombs in a dive if it may pull 4.5 g
	## or more, and otherwise level.
	UNSPECIFIED = 0,
	STRAFE = 1,
	ROCKETS = 2,
	LEVEL_BOMBING = 3,
	## At 80° with air brakes, and at 50° without.
	DIVE_BOMBING = 4,
}

enum Outcome {
	UNSPECIFIED = 0,
	ARRIVED = 1,
	COMPLETED = 2,
	TARGET_DESTROYED = 3,
	## The target or leader was removed without being destroyed.
	TARGET_GONE = 4,
	UNREACHABLE = 5,
	## Other orders replaced it, or a player took over.
	CANCELLED = 6,
	## It was never started. A problem in the same reply says why, or in an earlier one if a
	## continuous order is refused again and again.
	REFUSED = 7,
	## The target went out of sight, and was not found again.
	TARGET_LOST = 8,
	## Nothing is left of the weapons that the order needs.
	OUT_OF_AMMUNITION = 9,
	## The pilot turned back, or bailed out. For a squad's order, all its pilots did.
	ABORTED = 10,
}

enum RadioCall {
	UNSPECIFIED = 0,
	## Between a pilot and an airfield. [code]airfield[/code] is set, and [code]runway[/code] where
	## one is meant.
	REQUEST_TAXI = 1,
	CLEARED_TO_TAXI = 2,
	READY_FOR_TAKE_OFF = 3,
	HOLD_SHORT = 4,
	CLEARED_FOR_TAKE_OFF = 5,
	AIRBORNE = 6,
	REQUEST_LANDING = 7,
	## Others land first, so it is to circle.
	WAIT_TO_LAND = 8,
	JOIN_CIRCUIT = 9,
	CLEARED_TO_LAND = 10,
	GOING_AROUND = 11,
	RUNWAY_VACATED = 12,
	PARKED = 13,
	## From a leader to a wingman. The first has a target.
	ATTACK_TARGET = 14,
	TAKE_TOP_COVER = 15,
	FORM_UP = 16,
	## The answer to any of those, to a player's order to the squad, and to CALL_DIRECT_TO_TARGET.
	ACKNOWLEDGED = 17,
	## From any member, to its squad. The first four have a target.
	ENGAGING = 18,
	DEFENDING = 19,
	COVERING_LEADER = 20,
	## Also to the controller that gave the target.
	TARGET_DESTROYED = 21,
	TAKING_THE_LEAD = 22,
	BOMBS_AWAY = 23,
	ROCKETS_AWAY = 24,
	## Why it turns back.
	LOW_FUEL = 25,
	OUT_OF_AMMUNITION = 26,
	DAMAGED = 27,
	BAILING_OUT = 28,
	## From a flight to a forward air controller.
	CHECKING_IN = 29,
	## From the controller: there is nothing for it yet; here is a target; no enemy is left.
	STAND_BY = 30,
	DIRECT_TO_TARGET = 31,
	AREA_CLEAR = 32,
	## From a pilot that cannot land where it meant to. [code]airfield[/code] is where it goes
	## instead.
	DIVERTING = 33,
	## From a pilot that has lost its power, and glides. [code]airfield[/code] is set if it can
	## reach one.
	FORCED_LANDING = 34,
}

enum Relation {
	## The same as RELATION_ENEMY, which different teams are until told otherwise.
	UNSPECIFIED = 0,
	ENEMY = 1,
	NEUTRAL = 2,
	## They share contacts and plans, and count each other in the odds of a fight.
	ALLY = 3,
}

enum Formation {
	## The same as FORMATION_WEDGE.
	UNSPECIFIED = 0,
	## Back from the leader, on the right and the left by turns.
	WEDGE = 1,
	LINE_ABREAST = 2,
	TRAIL = 3,
	## Back and to the right.
	ECHELON = 4,
	## One back on the left, and a pair back on the right. Each further four follows behind.
	FINGER_FOUR = 5,
}

enum OmissionKind {
	UNSPECIFIED = 0,
	SHIP = 1,
	## One PlacePiece or MovePiece. The piece is as it was before that, if it was there.
	PIECE = 2,
	SHAPE = 3,
	VEHICLE = 4,
	DOCTRINE = 5,
	ZONE = 6,
	AIRFIELD = 7,
	RELATION = 8,
}

enum ProblemCode {
	UNSPECIFIED = 0,
	## A value is missing, not finite or out of range.
	BAD_VALUE = 1,
	## No ship, vehicle type, doctrine, shape, piece, airfield or runway has this id or name.
	UNKNOWN_ID = 2,
	REPEATED_ID = 3,
	## A column's length does not match the ids.
	BAD_COLUMNS = 4,
	## A field or value that this server does not know.
	UNSUPPORTED = 5,
	## The ship moves against one of its controls. The pilot reverses that control and flies on.
	REVERSED_CONTROL = 6,
	## The reply had no room for further problems.
	TOO_MANY = 7,
	## The server no longer records this world.
	RECORDING_STOPPED = 8,
	## Whiskers keep reporting zero or the ship's own hull, or do not come back at all.
	BLIND_WHISKERS = 9,
	## The server cannot keep up with this real-time world. See Reply.thinking_share.
	OVERLOADED = 10,
	## The ship has been measured to be far from what a field of its data sheet says, or too weak to
	## hold itself up. The pilot flies on by what it has measured.
	WRONG_SHEET = 11,
	## The change would have taken the world past one of the server's limits.
	OVER_LIMIT = 12,
	## A memory could not be used, so its pilot starts afresh.
	BAD_MEMORY = 13,
	## The search for a route has used up its allowance. The ship makes what progress it can.
	LONG_SEARCH = 14,
	## From an SDK: the world has lost or left its server, and is on its way to another.
	CONNECTION_BROKE = 15,
}

enum FixedWingSteering {
	## The same as STEERING_STICK.
	UNSPECIFIED = 0,
	## Controls.pitch, roll and yaw are the stick and the rudder. Throttle is from 0 to 1.
	STICK = 1,
	## For a simple flight model: Controls.bank_deg, load_g and airspeed_mps instead.
	BANK_AND_LOAD = 2,
}

enum Command {
	## The axis's default.
	UNSPECIFIED = 0,
	## A speed or a rate of turn, which the host's flight assist then reaches and holds.
	RATE = 1,
	## A force or a torque.
	ACCELERATION = 2,
}

enum FlownBy {
	## The same as FLOWN_BY_SORTIE.
	UNSPECIFIED = 0,
	SORTIE = 1,
	## A player, a script or plain physics. Pilots still see, avoid and attack the ship.
	HOST = 2,
}

enum EndCode {
	UNSPECIFIED = 0,
	## A bad Open, a message that cannot be read, or messages out of order.
	INVALID_ARGUMENT = 3,
	## The stream was idle for too long. Open a new one when there is news.
	DEADLINE_EXCEEDED = 4,
	## A message was too large, or the world took too much memory.
	RESOURCE_EXHAUSTED = 8,
	## This server does not speak that version of the protocol.
	FAILED_PRECONDITION = 9,
	## A fault in the server, which ended this world alone.
	INTERNAL = 13,
	## The server is full, draining or shutting down. Try again, or try another.
	UNAVAILABLE = 14,
	## The bearer token is missing or wrong.
	UNAUTHENTICATED = 16,
}

enum Pacing {
	## The same as PACING_LOCKSTEP.
	UNSPECIFIED = 0,
	## Every tick is flown and answered.
	LOCKSTEP = 1,
	## When ticks queue up, all their changes apply, and only the newest is flown and answered.
	REAL_TIME = 2,
}

const _Reader := preload("../link/wire_reader.gd")
const _Writer := preload("../link/wire_writer.gd")
## An id that is not set.
const NONE := -1


## The host's coordinate system. It applies to the world and to an unrotated ship alike.
class AxesPb:
	var preset: SortieProto.AxesPreset = SortieProto.AxesPreset.UNSPECIFIED
	var custom: SortieProto.AxesCustomPb = null
	var earth: SortieProto.AxesEarthPb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if preset != 0:
			out.put_varint(1, preset)
		if custom != null:
			out.put_bytes(2, custom.to_bytes())
		if earth != null:
			out.put_bytes(3, earth.to_bytes())
		return out.bytes


## The three directions are required, and lie along three different axes.
class AxesCustomPb:
	var forward: SortieProto.AxesDirection = SortieProto.AxesDirection.UNSPECIFIED
	var right: SortieProto.AxesDirection = SortieProto.AxesDirection.UNSPECIFIED
	var up: SortieProto.AxesDirection = SortieProto.AxesDirection.UNSPECIFIED
	## Length of the host's unit in metres, 1e-6 to 1e6. Default 1.
	var unit_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if forward != 0:
			out.put_varint(1, forward)
		if right != 0:
			out.put_varint(2, right)
		if up != 0:
			out.put_varint(3, up)
		if not is_nan(unit_m):
			out.put_double(4, unit_m)
		return out.bytes


## The round Earth, as WGS 84 has it. A position is x: degrees north, y: degrees east, and z: metres
## above sea level. A direction, velocity or orientation is north-east-down at the place that it
## belongs to, in metres. Ships and shapes are as in PRESET_NED.
class AxesEarthPb:
	## The middle of the theatre. Everything stays within 1,500 km of it to the east and west, and
	## 5,000 km to the north and south.
	var latitude_deg: float = 0.0
	var longitude_deg: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if latitude_deg != 0.0:
			out.put_double(1, latitude_deg)
		if longitude_deg != 0.0:
			out.put_double(2, longitude_deg)
		return out.bytes


## A place on or around a ship, measured from the centre of its hull.
class OffsetPb:
	## Each is in metres, within 1e6, and 0 by default.
	var forward_m: float = 0.0
	var right_m: float = 0.0
	var up_m: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if forward_m != 0.0:
			out.put_float(1, forward_m)
		if right_m != 0.0:
			out.put_float(2, right_m)
		if up_m != 0.0:
			out.put_float(3, up_m)
		return out.bytes


## Orders that name it end with OUTCOME_UNREACHABLE.
class RemoveAirfieldPb:
	var name: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		return out.bytes


class RemoveZonePb:
	var name: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		return out.bytes


class SetDaylightPb:
	## 0 is night, and 1, with which a world starts, is day.
	var daylight: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if daylight != 0.0:
			out.put_float(1, daylight)
		return out.bytes


## What gives a ship away to eyes in the dark. Its muzzle flashes are known from Tick.shots.
class SetGlowPb:
	var ship_id: int = 0
	## It is seen at 70% of the range by day.
	var lights: bool = false
	## At 150%, by day as well.
	var burning: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if lights:
			out.put_bool(2, lights)
		if burning:
			out.put_bool(3, burning)
		return out.bytes


## Overrides the senses of a whole team, for a host with its own fog of war or cloaking.
class SetVisibilityPb:
	var ship_id: int = 0
	## The team that is looking.
	var team: int = 0
	var visibility: SortieProto.Visibility = SortieProto.Visibility.UNSPECIFIED

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if team != 0:
			out.put_varint(2, team)
		if visibility != 0:
			out.put_varint(3, visibility)
		return out.bytes


## Controls for many ships, as columns with one row for each id. An empty column is all zeros. Their
## meaning is the same in every coordinate system.
class ControlsPb:
	var ship_ids: PackedInt64Array = PackedInt64Array()
	## Each is -1 to 1. +1 is nose up.
	var pitch: PackedFloat32Array = PackedFloat32Array()
	## +1 is nose right.
	var yaw: PackedFloat32Array = PackedFloat32Array()
	## +1 is right side down.
	var roll: PackedFloat32Array = PackedFloat32Array()
	## +1 is full ahead and -1 is full astern. An aircraft idles at 0. A rotorcraft's collective
	## goes from 0 to 1.
	var throttle: PackedFloat32Array = PackedFloat32Array()
	## +1 is towards the ship's right.
	var strafe_right: PackedFloat32Array = PackedFloat32Array()
	## +1 is towards the ship's top.
	var strafe_up: PackedFloat32Array = PackedFloat32Array()
	## Whether the ship may go above cruise speed. For an aircraft with Systems.afterburner, whether
	## that is lit; the throttle is then 1.
	var boost: PackedByteArray = PackedByteArray()
	## Bit i holds down the trigger of VehicleType.weapons[lb]i], a gun or a beam.
	var fire: PackedInt64Array = PackedInt64Array()
	## In place of the stick and the throttle, for FixedWing.STEERING_BANK_AND_LOAD; 0 for all
	## others. The bank about the path through the air, -180 to 180: 0 is upright, and 90 is right
	## side down.
	var bank_deg: PackedFloat32Array = PackedFloat32Array()
	## The lift, towards the aircraft's top. 1 holds level flight.
	var load_g: PackedFloat32Array = PackedFloat32Array()
	## The true speed through the air.
	var airspeed_mps: PackedFloat32Array = PackedFloat32Array()
	## An aircraft's systems. Each stays 0 or false unless VehicleType.systems has it. On the
	## ground, yaw also steers the nose or tail wheel. These five are 0 to 1.
	var brake_left: PackedFloat32Array = PackedFloat32Array()
	var brake_right: PackedFloat32Array = PackedFloat32Array()
	var flaps: PackedFloat32Array = PackedFloat32Array()
	var air_brakes: PackedFloat32Array = PackedFloat32Array()
	## The governor's setting: 1 is the highest speed of the propeller.
	var propeller: PackedFloat32Array = PackedFloat32Array()
	var gear_up: PackedByteArray = PackedByteArray()
	var tail_wheel_locked: PackedByteArray = PackedByteArray()
	var supercharger_high: PackedByteArray = PackedByteArray()
	var navigation_lights: PackedByteArray = PackedByteArray()
	var landing_lights: PackedByteArray = PackedByteArray()
	var cockpit_lights: PackedByteArray = PackedByteArray()
	var canopy_open: PackedByteArray = PackedByteArray()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not ship_ids.is_empty():
			out.put_fixed64s(1, ship_ids)
		if not pitch.is_empty():
			out.put_floats(2, pitch)
		if not yaw.is_empty():
			out.put_floats(3, yaw)
		if not roll.is_empty():
			out.put_floats(4, roll)
		if not throttle.is_empty():
			out.put_floats(5, throttle)
		if not strafe_right.is_empty():
			out.put_floats(6, strafe_right)
		if not strafe_up.is_empty():
			out.put_floats(7, strafe_up)
		if not boost.is_empty():
			out.put_bytes(8, boost)
		if not fire.is_empty():
			out.put_varints(9, fire)
		if not bank_deg.is_empty():
			out.put_floats(10, bank_deg)
		if not load_g.is_empty():
			out.put_floats(11, load_g)
		if not airspeed_mps.is_empty():
			out.put_floats(12, airspeed_mps)
		if not brake_left.is_empty():
			out.put_floats(20, brake_left)
		if not brake_right.is_empty():
			out.put_floats(21, brake_right)
		if not flaps.is_empty():
			out.put_floats(22, flaps)
		if not air_brakes.is_empty():
			out.put_floats(23, air_brakes)
		if not propeller.is_empty():
			out.put_floats(24, propeller)
		if not gear_up.is_empty():
			out.put_bytes(25, gear_up)
		if not tail_wheel_locked.is_empty():
			out.put_bytes(26, tail_wheel_locked)
		if not supercharger_high.is_empty():
			out.put_bytes(27, supercharger_high)
		if not navigation_lights.is_empty():
			out.put_bytes(28, navigation_lights)
		if not landing_lights.is_empty():
			out.put_bytes(29, landing_lights)
		if not cockpit_lights.is_empty():
			out.put_bytes(30, cockpit_lights)
		if not canopy_open.is_empty():
			out.put_bytes(31, canopy_open)
		return out.bytes

	static func read(from: SortieProto._Reader, until: int) -> ControlsPb:
		var it := ControlsPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.ship_ids.append_array(from.take_fixed64s())
				18:
					it.pitch.append_array(from.take_floats())
				26:
					it.yaw.append_array(from.take_floats())
				34:
					it.roll.append_array(from.take_floats())
				42:
					it.throttle.append_array(from.take_floats())
				50:
					it.strafe_right.append_array(from.take_floats())
				58:
					it.strafe_up.append_array(from.take_floats())
				66:
					it.boost.append_array(from.take_bytes())
				74:
					it.fire.append_array(from.take_varints())
				82:
					it.bank_deg.append_array(from.take_floats())
				90:
					it.load_g.append_array(from.take_floats())
				98:
					it.airspeed_mps.append_array(from.take_floats())
				162:
					it.brake_left.append_array(from.take_floats())
				170:
					it.brake_right.append_array(from.take_floats())
				178:
					it.flaps.append_array(from.take_floats())
				186:
					it.air_brakes.append_array(from.take_floats())
				194:
					it.propeller.append_array(from.take_floats())
				202:
					it.gear_up.append_array(from.take_bytes())
				210:
					it.tail_wheel_locked.append_array(from.take_bytes())
				218:
					it.supercharger_high.append_array(from.take_bytes())
				226:
					it.navigation_lights.append_array(from.take_bytes())
				234:
					it.landing_lights.append_array(from.take_bytes())
				242:
					it.cockpit_lights.append_array(from.take_bytes())
				250:
					it.canopy_open.append_array(from.take_bytes())
				var tag:
					from.skip(tag)
		return it


## Where turrets should point, and what weapons are tracking. There is a row for each turret, and
## for each launcher that has a target.
class AimsPb:
	var ship_ids: PackedInt64Array = PackedInt64Array()
	## Places in VehicleType.weapons.
	var weapons: PackedInt64Array = PackedInt64Array()
	## From the ship's nose, as in Weapon. A turret's aim moves no faster than its rate_dps.
	var yaw_deg: PackedFloat32Array = PackedFloat32Array()
	var pitch_deg: PackedFloat32Array = PackedFloat32Array()
	## Whether target_ids means anything in this row.
	var tracking: PackedByteArray = PackedByteArray()
	var target_ids: PackedInt64Array = PackedInt64Array()

	static func read(from: SortieProto._Reader, until: int) -> AimsPb:
		var it := AimsPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.ship_ids.append_array(from.take_fixed64s())
				18:
					it.weapons.append_array(from.take_varints())
				26:
					it.yaw_deg.append_array(from.take_floats())
				34:
					it.pitch_deg.append_array(from.take_floats())
				42:
					it.tracking.append_array(from.take_bytes())
				50:
					it.target_ids.append_array(from.take_fixed64s())
				var tag:
					from.skip(tag)
		return it


## What to apply once the newest commands are older than Open.fallback_after_s. Weapons are never
## fired. The rows are those of Reply.commands, so ship_ids stays empty.
class FallbackPb:
	## Brings the ship to a safe state: a thruster craft brakes, if it can without turning, and an
	## aircraft levels its wings.
	var recover: SortieProto.ControlsPb = null
	## How long to apply [code]recover[/code], s.
	var recover_s: PackedFloat32Array = PackedFloat32Array()
	## Keeps it there from then on. An aircraft climbs gently, or on the ground stands on its
	## brakes.
	var rest: SortieProto.ControlsPb = null

	static func read(from: SortieProto._Reader, until: int) -> FallbackPb:
		var it := FallbackPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.recover = ControlsPb.read(from, from.enter())
				18:
					it.recover_s.append_array(from.take_floats())
				26:
					it.rest = ControlsPb.read(from, from.enter())
				var tag:
					from.skip(tag)
		return it


## Part of a shape too large for one message. The chunks of one shape follow each other, and the
## shape can be placed once its last chunk has been sent. Sending a name again replaces the shape
## for later placements. After the first tick, a shape of 10,000 triangles or more is indexed while
## the ticks go on. Its pieces become solid after 2 s of simulation time for each million triangles.
class ShapeChunkPb:
	## Up to 256 bytes.
	var name: String = ""
	var mesh: SortieProto.MeshPb = null
	var height_field: SortieProto.HeightFieldPb = null
	var convex_hull: SortieProto.ConvexHullPb = null
	## Set on every chunk but the last.
	var more: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		if mesh != null:
			out.put_bytes(2, mesh.to_bytes())
		if height_field != null:
			out.put_bytes(3, height_field.to_bytes())
		if convex_hull != null:
			out.put_bytes(4, convex_hull.to_bytes())
		if more:
			out.put_bool(10, more)
		return out.bytes


## Triangles, solid from both sides. They need not form a closed surface. Chunks are joined end to
## end, and indices count from the first vertex of the first chunk.
class MeshPb:
	## x, y, z of each vertex, relative to the position of the piece that uses the mesh.
	var vertices: PackedFloat32Array = PackedFloat32Array()
	## Three for each triangle.
	var indices: PackedInt64Array = PackedInt64Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not vertices.is_empty():
			out.put_floats(1, vertices)
		if not indices.is_empty():
			out.put_varints(2, indices)
		return out.bytes


## The smallest convex solid that holds some points.
class ConvexHullPb:
	## x, y, z of 4 to 10,000 points, relative to the position of the piece.
	var points: PackedFloat32Array = PackedFloat32Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not points.is_empty():
			out.put_floats(1, points)
		return out.bytes


## Ground as a grid of heights.
class HeightFieldPb:
	## Samples in a row, at least 2. All fields but the heights are read from the first chunk.
	var columns: int = 0
	## From one row to the next, and from one sample of a row to the next.
	var row_spacing: float = 0.0
	var column_spacing: float = 0.0
	## Along the host's up direction, row by row; at least 2 rows.
	var heights: PackedFloat32Array = PackedFloat32Array()
	var layout: SortieProto.HeightFieldLayout = SortieProto.HeightFieldLayout.UNSPECIFIED
	## Multiplies each height, as for Unity's, which go from 0 to 1. Above 0; default 1.
	var height_scale: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if columns != 0:
			out.put_varint(1, columns)
		if row_spacing != 0.0:
			out.put_double(2, row_spacing)
		if column_spacing != 0.0:
			out.put_double(3, column_spacing)
		if not heights.is_empty():
			out.put_floats(4, heights)
		if layout != 0:
			out.put_varint(5, layout)
		if not is_nan(height_scale):
			out.put_double(6, height_scale)
		return out.bytes


## A named, solid part of the level. Placing a name again replaces the piece.
class PiecePb:
	## Up to 256 bytes.
	var name: String = ""
	var position: Vector3 = Vector3.ZERO
	## Default: unrotated.
	var orientation: Quaternion = Quaternion.IDENTITY
	var box: SortieProto.BoxPb = null
	var sphere: SortieProto.SpherePb = null
	var instance: SortieProto.InstancePb = null
	var capsule: SortieProto.CapsulePb = null
	## Routes lead through a door. A pilot waits before one that is in its way, and sends a
	## DoorCall.
	var door: bool = false
	## A ship or an obstacle that it moves with, and is removed with. The position and the
	## orientation, here and in MovePiece, are then from the centre of that one's hull, in its axes.
	var parent_id: int = SortieProto.NONE
	## With parent_id: for ships of under half that one's size, its pieces take the place of the
	## hull in its data sheet, which should still hold them all.
	var is_hull: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		out.put_vec3(2, position)
		out.put_quat(3, orientation)
		if box != null:
			out.put_bytes(4, box.to_bytes())
		if sphere != null:
			out.put_bytes(5, sphere.to_bytes())
		if instance != null:
			out.put_bytes(6, instance.to_bytes())
		if capsule != null:
			out.put_bytes(7, capsule.to_bytes())
		if door:
			out.put_bool(8, door)
		if parent_id != SortieProto.NONE:
			out.put_varint(9, parent_id)
		if is_hull:
			out.put_bool(10, is_hull)
		return out.bytes


class BoxPb:
	## Full length of each edge. One of them may be 0, for a wall of no thickness.
	var size: Vector3 = Vector3.ZERO

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, size)
		return out.bytes


class SpherePb:
	var radius: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if radius != 0.0:
			out.put_double(1, radius)
		return out.bytes


## A cylinder with round ends, along the piece's up direction.
class CapsulePb:
	var radius: float = 0.0
	## From tip to tip; at least twice the radius.
	var height: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if radius != 0.0:
			out.put_double(1, radius)
		if height != 0.0:
			out.put_double(2, height)
		return out.bytes


## A use of an uploaded shape. Any number of pieces may share one.
class InstancePb:
	## ShapeChunk.name.
	var shape: String = ""
	## Factor along each of the shape's axes. Default 1, 1, 1.
	var scale: Vector3 = Vector3.ZERO

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not shape.is_empty():
			out.put_string(1, shape)
		out.put_vec3(2, scale)
		return out.bytes


## Pilots take a piece to go on moving for as long as it is moved at least four times a second. One
## move by itself is a jump.
class MovePiecePb:
	var name: String = ""
	var position: Vector3 = Vector3.ZERO
	## Default: unrotated.
	var orientation: Quaternion = Quaternion.IDENTITY
	## Per second, and rad/s about [code]position[/code], as in ShipStates. With neither, both are
	## worked out from the last moves.
	var velocity: Vector3 = Vector3.ZERO
	var angular_velocity: Vector3 = Vector3.ZERO

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		out.put_vec3(2, position)
		out.put_quat(3, orientation)
		out.put_vec3(4, velocity)
		out.put_vec3(5, angular_velocity)
		return out.bytes


class RemovePiecePb:
	var name: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		return out.bytes


## Frees a shape's name at once, and its memory when no piece uses it any more.
class RemoveShapePb:
	var name: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		return out.bytes


## What one pilot must not forget: its flight phase, its home, a bail-out, how fast its fuel goes,
## its contacts, and what it has learnt of its craft. Keep it, and give it back as a Change to that
## ship in any later world, on any server.
class MemoryPb:
	var ship_id: int = 0
	## Opaque, with its own version and checksum. One that is damaged, from a newer version, or for
	## another kind of vehicle gives CODE_BAD_MEMORY, and that pilot starts afresh.
	var data: PackedByteArray = PackedByteArray()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if not data.is_empty():
			out.put_bytes(2, data)
		return out.bytes

	static func read(from: SortieProto._Reader, until: int) -> MemoryPb:
		var it := MemoryPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.ship_id = from.take_varint()
				18:
					it.data = from.take_bytes()
				var tag:
					from.skip(tag)
		return it


## Gives a ship orders, which it carries out one after another. With none left, it holds position.
class GiveOrdersPb:
	var ship_id: int = 0
	var orders: Array[SortieProto.OrderPb] = []
	## Whether they follow the ship's present orders. Default: they replace them.
	var append: bool = false
	## When set, the orders are this squad's, and ship_id is ignored. Its first pilot flies them and
	## the others keep formation, except those that have orders of their own. With a player in the
	## lead and an order that goes nowhere, all form on the player.
	var squad_id: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		for each in orders:
			out.put_bytes(2, each.to_bytes())
		if append:
			out.put_bool(3, append)
		if squad_id != SortieProto.NONE:
			out.put_varint(4, squad_id)
		return out.bytes


class OrderPb:
	## The host's number for this order, repeated in its events.
	var id: int = 0
	## Travelling speed, m/s, above 0. Default: cruise speed, and boost where there is room. For an
	## aircraft it is the true airspeed.
	var speed_mps: float = NAN
	## The pilot breaks off to attack enemies within this distance, then carries on; m, 0 for never.
	## Default: the weapons' range on a patrol, and twice that for a fighter's Strike or Support;
	## any distance for Engage, Guard and Escort, which have a radius of their own; and otherwise
	## never. It returns when a chase takes it twice this far. An aircraft breaks off only for
	## enemies in the air.
	var engage_within_m: float = NAN
	## Up to 8 ships or obstacles that never trigger avoidance during this order, such as one to
	## dock with. They are still avoided once something else triggers it.
	var never_trigger_ids: PackedInt64Array = PackedInt64Array()
	## Whether it picks no targets and fires nothing but countermeasures during this order.
	var hold_fire: bool = false
	## Whether it goes on with this order when fuel, damage or empty weapons would send it back.
	var press_on: bool = false
	## A ship or an obstacle that the order's places, directions and velocity move and turn with.
	## They are then from the centre of its hull, in its axes. The order ends when it is removed.
	var frame_id: int = SortieProto.NONE
	## Likewise a piece, by its name, in place of frame_id.
	var frame_piece: String = ""
	var go_to: SortieProto.GoToPb = null
	var patrol: SortieProto.PatrolPb = null
	var follow: SortieProto.FollowPb = null
	var attack: SortieProto.AttackPb = null
	var engage: SortieProto.EngagePb = null
	var hold: SortieProto.HoldPb = null
	var escort: SortieProto.EscortPb = null
	var guard: SortieProto.GuardPb = null
	var regroup: SortieProto.RegroupPb = null
	var attack_my_target: SortieProto.AttackMyTargetPb = null
	var cover_me: SortieProto.CoverMePb = null
	var break_formation: SortieProto.BreakFormationPb = null
	var take_off: SortieProto.TakeOffPb = null
	var land: SortieProto.LandPb = null
	var strike: SortieProto.StrikePb = null
	var control_area: SortieProto.ControlAreaPb = null
	var support: SortieProto.SupportPb = null
	var steer: SortieProto.SteerPb = null
	var follow_path: SortieProto.FollowPathPb = null
	var flee: SortieProto.FleePb = null
	var dock: SortieProto.DockPb = null
	var launch: SortieProto.LaunchFromPb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if id != 0:
			out.put_varint(1, id)
		if not is_nan(speed_mps):
			out.put_float(2, speed_mps)
		if not is_nan(engage_within_m):
			out.put_float(3, engage_within_m)
		if not never_trigger_ids.is_empty():
			out.put_varints(4, never_trigger_ids)
		if hold_fire:
			out.put_bool(5, hold_fire)
		if press_on:
			out.put_bool(6, press_on)
		if frame_id != SortieProto.NONE:
			out.put_varint(7, frame_id)
		if not frame_piece.is_empty():
			out.put_string(8, frame_piece)
		if go_to != null:
			out.put_bytes(10, go_to.to_bytes())
		if patrol != null:
			out.put_bytes(11, patrol.to_bytes())
		if follow != null:
			out.put_bytes(12, follow.to_bytes())
		if attack != null:
			out.put_bytes(13, attack.to_bytes())
		if engage != null:
			out.put_bytes(14, engage.to_bytes())
		if hold != null:
			out.put_bytes(15, hold.to_bytes())
		if escort != null:
			out.put_bytes(16, escort.to_bytes())
		if guard != null:
			out.put_bytes(17, guard.to_bytes())
		if regroup != null:
			out.put_bytes(18, regroup.to_bytes())
		if attack_my_target != null:
			out.put_bytes(19, attack_my_target.to_bytes())
		if cover_me != null:
			out.put_bytes(20, cover_me.to_bytes())
		if break_formation != null:
			out.put_bytes(21, break_formation.to_bytes())
		if take_off != null:
			out.put_bytes(22, take_off.to_bytes())
		if land != null:
			out.put_bytes(23, land.to_bytes())
		if strike != null:
			out.put_bytes(24, strike.to_bytes())
		if control_area != null:
			out.put_bytes(25, control_area.to_bytes())
		if support != null:
			out.put_bytes(26, support.to_bytes())
		if steer != null:
			out.put_bytes(27, steer.to_bytes())
		if follow_path != null:
			out.put_bytes(28, follow_path.to_bytes())
		if flee != null:
			out.put_bytes(29, flee.to_bytes())
		if dock != null:
			out.put_bytes(30, dock.to_bytes())
		if launch != null:
			out.put_bytes(31, launch.to_bytes())
		return out.bytes


## Ends with OUTCOME_ARRIVED or OUTCOME_UNREACHABLE.
class GoToPb:
	## Required.
	var position: Vector3 = Vector3.ZERO
	## How near counts as there, m, above 0. Default: half the hull's length, or for an aircraft a
	## second's flight at cruise speed.
	var radius_m: float = NAN
	## Whether to arrive at speed. Default: brake for the point, unless another order follows.
	var fly_through: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, position)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		if fly_through:
			out.put_bool(3, fly_through)
		return out.bytes


## Flies from point to point and round again, skipping those that it cannot reach. Ends with
## OUTCOME_COMPLETED, or with OUTCOME_UNREACHABLE when it can reach none.
class PatrolPb:
	## 1 to 10,000 of them.
	var points: Array[Vector3] = []
	## How near counts as there, m, above 0. Default: twice that of GoTo.
	var radius_m: float = NAN
	## Default 0: for ever.
	var laps: int = 0
	## To resume a patrol, the last OrderProgress.points_passed.
	var points_passed: int = 0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		for each in points:
			out.put_vec3(1, each)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		if laps != 0:
			out.put_varint(3, laps)
		if points_passed != 0:
			out.put_varint(4, points_passed)
		return out.bytes


## Keeps station on another ship. Ends with OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE.
class FollowPb:
	var leader_id: int = 0
	## The station, from the leader. Default: behind it by twice the two hulls' lengths.
	var offset: SortieProto.OffsetPb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if leader_id != 0:
			out.put_varint(1, leader_id)
		if offset != null:
			out.put_bytes(2, offset.to_bytes())
		return out.bytes


## Attacks one ship, whose present place the pilot is told. Ends with OUTCOME_TARGET_DESTROYED,
## OUTCOME_TARGET_GONE or OUTCOME_TARGET_LOST.
class AttackPb:
	var target_id: int = 0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if target_id != 0:
			out.put_varint(1, target_id)
		return out.bytes


## Picks its own targets among the other teams, and waits when there are none. Never ends.
class EngagePb:
	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		return out.bytes


## Stays at a point, which an aircraft circles. Ends only with OUTCOME_UNREACHABLE.
class HoldPb:
	## Default: wherever the ship can stop.
	var position: Vector3 = Vector3.INF
	## Where the nose points. Default: level, on the present heading.
	var facing: Vector3 = Vector3.INF

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if position != Vector3.INF:
			out.put_vec3(1, position)
		if facing != Vector3.INF:
			out.put_vec3(2, facing)
		return out.bytes


## Flies beside another ship, and attacks the enemies that come near it, its attackers first. Ends
## with OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE.
class EscortPb:
	var ship_id: int = 0
	## How near, m, above 0. Default: twice the weapons' range.
	var radius_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		return out.bytes


## Waits in an area, and attacks the enemies that enter it. Never ends.
class GuardPb:
	## Required.
	var position: Vector3 = Vector3.ZERO
	## m, above 0. Default: twice the weapons' range.
	var radius_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, position)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		return out.bytes


## "Rejoin": a squad breaks off and forms on its leader. Ends with OUTCOME_COMPLETED.
class RegroupPb:
	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		return out.bytes


## An Attack on the ship that the leader is going for when the order begins: the one that SetTarget
## names, or else the enemy nearest to its nose, within 30°. With none, it ends with
## OUTCOME_TARGET_LOST.
class AttackMyTargetPb:
	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		return out.bytes


## The wingmen keep formation, and attack the enemies that come near the leader, its attackers
## first. Never ends.
class CoverMePb:
	## How near, m, above 0. Default: twice the weapons' range.
	var radius_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not is_nan(radius_m):
			out.put_float(1, radius_m)
		return out.bytes


## The wingmen turn hard away, and then fight as under Engage, without keeping to the leader. Never
## ends.
class BreakFormationPb:
	var side: SortieProto.BreakFormationSide = SortieProto.BreakFormationSide.UNSPECIFIED

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if side != 0:
			out.put_varint(1, side)
		return out.bytes


## Taxis out, takes off and climbs away. A parked aircraft does that for any order that needs it in
## the air, so this one is for choosing the runway, or for waiting until a whole squad is up. Ends
## with OUTCOME_COMPLETED, or with OUTCOME_UNREACHABLE when there is no way to the runway.
class TakeOffPb:
	## Airfield.name. Default: the one that it stands on.
	var airfield: String = ""
	## Default: the one with the most headwind.
	var runway: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not airfield.is_empty():
			out.put_string(1, airfield)
		if not runway.is_empty():
			out.put_string(2, runway)
		return out.bytes


## Returns to an airfield, lands and parks. A squad keeps formation until it is near, and the order
## ends when all have parked. A ship without wings flies to its parking place and stops over it.
## Ends with OUTCOME_ARRIVED or OUTCOME_UNREACHABLE.
class LandPb:
	## Default: the one that it left from, or else the nearest that will take it.
	var airfield: String = ""
	## Default: the one with the most headwind and a clear approach. This and the next need
	## [code]airfield[/code].
	var runway: String = ""
	## Default, and when that one is taken: the one that it left from, or else any that is free.
	var parking: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not airfield.is_empty():
			out.put_string(1, airfield)
		if not runway.is_empty():
			out.put_string(2, runway)
		if not parking.is_empty():
			out.put_string(3, parking)
		return out.bytes


## Aircraft attack something on the ground, pass after pass. Ends with OUTCOME_OUT_OF_AMMUNITION;
## for a ship, as Attack does; and with OUTCOME_COMPLETED when an area is clear, or when all that
## there was to drop has been dropped on a point.
class StrikePb:
	## A ship, whose present place the pilot is told.
	var target_id: int = SortieProto.NONE
	## A point to drop bombs or rockets on, or with radius_m the centre of an area.
	var position: Vector3 = Vector3.INF
	## It attacks the enemies on the ground that it finds this near to [code]position[/code]; m,
	## above 0.
	var radius_m: float = NAN
	var method: SortieProto.StrikeMethod = SortieProto.StrikeMethod.UNSPECIFIED
	## For level bombing, above the target; m, above 0. Default 600.
	var height_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if target_id != SortieProto.NONE:
			out.put_varint(1, target_id)
		if position != Vector3.INF:
			out.put_vec3(2, position)
		if not is_nan(radius_m):
			out.put_float(3, radius_m)
		if method != 0:
			out.put_varint(4, method)
		if not is_nan(height_m):
			out.put_float(5, height_m)
		return out.bytes


## Makes the pilot a forward air controller. It circles the area, and directs the flights that
## support it to the enemies there. Never ends.
class ControlAreaPb:
	## Where it circles, at that height. Required.
	var position: Vector3 = Vector3.ZERO
	## Of the area, at any height; m, above 0. Required.
	var radius_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, position)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		return out.bytes


## Checks in with a forward air controller, waits, and attacks what it is directed to. Ends with
## OUTCOME_COMPLETED when the controller has no more for it, with OUTCOME_OUT_OF_AMMUNITION, or with
## OUTCOME_TARGET_DESTROYED or OUTCOME_TARGET_GONE when the controller is lost.
class SupportPb:
	## A pilot with a ControlArea order, or a ship that the host flies, which directs it with
	## SetTarget.
	var controller_id: int = 0
	## Where it waits. Default: wherever it is.
	var position: Vector3 = Vector3.INF

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if controller_id != 0:
			out.put_varint(1, controller_id)
		if position != Vector3.INF:
			out.put_vec3(2, position)
		return out.bytes


## For a host that scripts its own tactics. The pilot flies the velocity as nearly as its craft and
## its avoidance allow, and plans no route. Replace it as often as you like. It ends only if the
## pilot turns back or gives up, and then the next one waits until it can be flown.
class SteerPb:
	## Over the ground. Zero stops the ship, and makes an aircraft circle. Required.
	var velocity: Vector3 = Vector3.ZERO
	## Where the nose points, in a ship that can point one way and go another. Default: at
	## aim_at_id, or else along the velocity.
	var facing: Vector3 = Vector3.INF
	## A ship to bring the weapons to bear on, which comes before [code]facing[/code], and to fire
	## at unless it is an ally. An aircraft leaves the velocity for that only when the ship is near,
	## and within 35° of it.
	var aim_at_id: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, velocity)
		if facing != Vector3.INF:
			out.put_vec3(2, facing)
		if aim_at_id != SortieProto.NONE:
			out.put_varint(3, aim_at_id)
		return out.bytes


## Flies through a row of gates, or along a curve of close points, by a racing line. It looks ahead
## into the FollowPath orders that come next, so a gate with its own size, direction, speed or time
## is an order of its own. Ends with OUTCOME_COMPLETED or OUTCOME_UNREACHABLE.
class FollowPathPb:
	## 1 to 10,000 of them.
	var points: Array[Vector3] = []
	## How near it has to pass each, m, above 0. Default: twice that of GoTo.
	var radius_m: float = NAN
	## The way in which it has to cross the last. Default: any.
	var direction: Vector3 = Vector3.INF
	## The Tick.time_s at which it is to pass the last. Default: as soon as it can.
	var arrive_at_s: float = NAN
	## Whether it goes round again, for ever.
	var loops: bool = false
	## To resume a path, the last OrderProgress.points_passed.
	var points_passed: int = 0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		for each in points:
			out.put_vec3(1, each)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		if direction != Vector3.INF:
			out.put_vec3(3, direction)
		if not is_nan(arrive_at_s):
			out.put_double(4, arrive_at_s)
		if loops:
			out.put_bool(5, loops)
		if points_passed != 0:
			out.put_varint(6, points_passed)
		return out.bytes


## Gets away from the enemies that it knows of, by cover where there is some. Ends with
## OUTCOME_COMPLETED once none is near, or with a rally point as GoTo does.
class FleePb:
	## The rally point. Default: none.
	var position: Vector3 = Vector3.INF
	## An enemy is near within this, m, above 0. Default: three times the range of its weapons.
	var radius_m: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if position != Vector3.INF:
			out.put_vec3(1, position)
		if not is_nan(radius_m):
			out.put_float(2, radius_m)
		return out.bytes


## Flies into a berth that moves and turns with another ship or a piece, and waits its turn for
## that. It then stays there, and leaves by the same way for its next order. Only for a ship with
## side thrusters. Ends with OUTCOME_ARRIVED, OUTCOME_UNREACHABLE, OUTCOME_TARGET_DESTROYED or
## OUTCOME_TARGET_GONE.
class DockPb:
	## A ship or an obstacle. This or [code]piece[/code] is required.
	var ship_id: int = SortieProto.NONE
	## Where its own centre is to be, from that ship's. It may lie within the hull, as a bay does.
	## Required.
	var berth: SortieProto.OffsetPb = null
	## Where the straight way in begins, outside the hull. Default: four of its own lengths out from
	## the nearest side.
	var entry: SortieProto.OffsetPb = null
	## Its attitude in the berth, from that ship's: to the right, then up, then right side down;
	## degrees, -180 to 180. Default 0.
	var yaw_deg: float = 0.0
	var pitch_deg: float = 0.0
	var roll_deg: float = 0.0
	## A piece of the level, in place of ship_id. The places are then from its position.
	var piece: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != SortieProto.NONE:
			out.put_varint(1, ship_id)
		if berth != null:
			out.put_bytes(2, berth.to_bytes())
		if entry != null:
			out.put_bytes(3, entry.to_bytes())
		if yaw_deg != 0.0:
			out.put_float(4, yaw_deg)
		if pitch_deg != 0.0:
			out.put_float(5, pitch_deg)
		if roll_deg != 0.0:
			out.put_float(6, roll_deg)
		if not piece.is_empty():
			out.put_string(7, piece)
		return out.bytes


## Leaves a berth in which it was spawned, moving with the other ship until it is out. Only for a
## ship with side thrusters. Ends with OUTCOME_COMPLETED, and otherwise as Dock does.
class LaunchFromPb:
	## A ship or an obstacle. This or [code]piece[/code] is required.
	var ship_id: int = SortieProto.NONE
	## Where the straight way out ends. Default: as for Dock.
	var entry: SortieProto.OffsetPb = null
	var piece: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != SortieProto.NONE:
			out.put_varint(1, ship_id)
		if entry != null:
			out.put_bytes(2, entry.to_bytes())
		if not piece.is_empty():
			out.put_string(3, piece)
		return out.bytes


## An order has ended. A removed ship's orders go with it, without an outcome.
class OrderOutcomePb:
	var order_id: int = 0
	var outcome: SortieProto.Outcome = SortieProto.Outcome.UNSPECIFIED

	static func read(from: SortieProto._Reader, until: int) -> OrderOutcomePb:
		var it := OrderOutcomePb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.order_id = from.take_varint()
				16:
					it.outcome = from.take_varint() as SortieProto.Outcome
				var tag:
					from.skip(tag)
		return it


## A patrol or a path has passed a point.
class OrderProgressPb:
	var order_id: int = 0
	## Counted over all laps.
	var points_passed: int = 0

	static func read(from: SortieProto._Reader, until: int) -> OrderProgressPb:
		var it := OrderProgressPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.order_id = from.take_varint()
				16:
					it.points_passed = from.take_varint()
				var tag:
					from.skip(tag)
		return it


## Forms a squad, or changes one, which keeps its orders. A ship that is in another squad leaves it.
class SetSquadPb:
	## Any number. Squads and ships are numbered apart.
	var squad_id: int = 0
	## Up to 32 ships of one team, flown by Sortie or by the host. The first leads, and the next
	## takes over when it is removed. None disbands the squad. The server reports no outcome for its
	## orders, and the SDK reports them as cancelled.
	var member_ids: PackedInt64Array = PackedInt64Array()
	var formation: SortieProto.Formation = SortieProto.Formation.UNSPECIFIED
	## Between neighbours in the formation, m, above 0. Default: five times the largest hull's
	## radius.
	var spacing_m: float = NAN
	## Whether its pilots pick no targets and fire nothing but countermeasures.
	var hold_fire: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if squad_id != 0:
			out.put_varint(1, squad_id)
		if not member_ids.is_empty():
			out.put_varints(2, member_ids)
		if formation != 0:
			out.put_varint(3, formation)
		if not is_nan(spacing_m):
			out.put_float(4, spacing_m)
		if hold_fire:
			out.put_bool(5, hold_fire)
		return out.bytes


## It holds both ways. Team 0 is neutral to all, whatever is set.
class SetRelationPb:
	var team: int = 0
	var other_team: int = 0
	var relation: SortieProto.Relation = SortieProto.Relation.UNSPECIFIED

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if team != 0:
			out.put_varint(1, team)
		if other_team != 0:
			out.put_varint(2, other_team)
		if relation != 0:
			out.put_varint(3, relation)
		return out.bytes


## A leader or a lone pilot that is free to fight leaves every enemy that it knows of alone. It is
## sent when that begins, and when the reason changes.
class DeclinePb:
	## The nearest of them.
	var target_id: int = 0
	## As in TargetScore.ruled_out_by.
	var reason: String = ""

	static func read(from: SortieProto._Reader, until: int) -> DeclinePb:
		var it := DeclinePb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.target_id = from.take_varint()
				18:
					it.reason = from.take_string()
				var tag:
					from.skip(tag)
		return it


## Ground that is too large to send. The server asks for the tiles that its pilots need, coarse when
## they are far, and drops them again. Until a tile comes, pilots keep above what it could be.
class TerrainPb:
	## Between the samples of the finest tiles; m, 1 to 1,000. Default 50.
	var spacing_m: float = NAN
	## No ground is higher than this; m, within 100,000. Default 8,850.
	var highest_m: float = NAN
	## The memory that tiles may take; megabytes, 8 to 4,000. Default 100.
	var max_megabytes: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not is_nan(spacing_m):
			out.put_float(1, spacing_m)
		if not is_nan(highest_m):
			out.put_float(2, highest_m)
		if max_megabytes != SortieProto.NONE:
			out.put_varint(3, max_megabytes)
		return out.bytes


## Sent once. It waits for its Tile, however long that takes, until Reply.withdrawn_tiles names it.
class TileRequestPb:
	var id: int = 0
	## Between neighbouring places, m.
	var spacing_m: float = 0.0
	## x, y, z of 33 rows of 33 places, each at a height of 0.
	var places: PackedFloat64Array = PackedFloat64Array()

	static func read(from: SortieProto._Reader, until: int) -> TileRequestPb:
		var it := TileRequestPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.id = from.take_varint()
				21:
					it.spacing_m = from.take_float()
				26:
					it.places.append_array(from.take_doubles())
				var tag:
					from.skip(tag)
		return it


class TilePb:
	## TileRequest.id. One that has been withdrawn is ignored.
	var id: int = 0
	## The height of the ground or the sea at each place, in the host's unit.
	var heights: PackedFloat32Array = PackedFloat32Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if id != 0:
			out.put_varint(1, id)
		if not heights.is_empty():
			out.put_floats(2, heights)
		return out.bytes


## Rays for a host that cannot export its geometry, as columns with one row for each ray. A reply
## asks for them. The next tick sends the same columns back, with the distances.
class WhiskersPb:
	## The ship that the ray belongs to. Skip its own body.
	var ship_ids: PackedInt64Array = PackedInt64Array()
	## x, y, z in the world's axes. The ray starts at this offset from the ship's position in the
	## tick that carries the distance, not in the one before.
	var offsets: PackedFloat32Array = PackedFloat32Array()
	## x, y, z of a unit vector in the world's axes.
	var directions: PackedFloat32Array = PackedFloat32Array()
	var lengths: PackedFloat32Array = PackedFloat32Array()
	## In a tick only: how far the ray got. For a miss, its length or more, or a negative number.
	var distances: PackedFloat32Array = PackedFloat32Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not ship_ids.is_empty():
			out.put_fixed64s(1, ship_ids)
		if not offsets.is_empty():
			out.put_floats(2, offsets)
		if not directions.is_empty():
			out.put_floats(3, directions)
		if not lengths.is_empty():
			out.put_floats(4, lengths)
		if not distances.is_empty():
			out.put_floats(5, distances)
		return out.bytes

	static func read(from: SortieProto._Reader, until: int) -> WhiskersPb:
		var it := WhiskersPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.ship_ids.append_array(from.take_fixed64s())
				18:
					it.offsets.append_array(from.take_floats())
				26:
					it.directions.append_array(from.take_floats())
				34:
					it.lengths.append_array(from.take_floats())
				42:
					it.distances.append_array(from.take_floats())
				var tag:
					from.skip(tag)
		return it


class ReplyPb:
	## The Tick.number that this answers.
	var tick: int = 0
	## For each ship that Sortie flies and that had a usable state.
	var commands: SortieProto.ControlsPb = null
	var fallback: PackedByteArray = PackedByteArray()
	## Everything since the last reply, in order.
	var events: Array[SortieProto.EventPb] = []
	var problems: Array[SortieProblem] = []
	## For those of Tick.explain_ids that have commands.
	var explanations: Array[SortieExplanation] = []
	## The rays to cast for the next tick, if Open.whiskers_per_ship is set.
	var whiskers: SortieProto.WhiskersPb = null
	var aims: SortieProto.AimsPb = null
	## Set while an overloaded server lets this world's pilots think less often: the share of their
	## usual rate, above 0 and below 1. They still work the controls on every tick that is flown.
	var thinking_share: float = NAN
	## The server will stop soon. Move the world to another one, if there is another.
	var draining: bool = false
	## As they are after this tick. See Open.keep_memories and Tick.memory_ids.
	var memories: Array[SortieProto.MemoryPb] = []
	## Since the last reply, in order.
	var omissions: Array[SortieProto.OmissionPb] = []
	## If Open.terrain is set: the tiles to send, the most pressing first,
	var tile_requests: Array[SortieProto.TileRequestPb] = []
	## and the ids of earlier requests that need no answer any more.
	var withdrawn_tiles: PackedInt64Array = PackedInt64Array()

	static func read(from: SortieProto._Reader, until: int) -> ReplyPb:
		var it := ReplyPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.tick = from.take_varint()
				18:
					it.commands = ControlsPb.read(from, from.enter())
				26:
					it.fallback = from.take_bytes()
				34:
					it.events.append(EventPb.read(from, from.enter()))
				42:
					it.problems.append(SortieProblem.read(from, from.enter()))
				50:
					it.explanations.append(SortieExplanation.read(from, from.enter()))
				58:
					it.whiskers = WhiskersPb.read(from, from.enter())
				66:
					it.aims = AimsPb.read(from, from.enter())
				77:
					it.thinking_share = from.take_float()
				80:
					it.draining = from.take_bool()
				90:
					it.memories.append(MemoryPb.read(from, from.enter()))
				98:
					it.omissions.append(OmissionPb.read(from, from.enter()))
				106:
					it.tile_requests.append(TileRequestPb.read(from, from.enter()))
				114:
					it.withdrawn_tiles.append_array(from.take_varints())
				var tag:
					from.skip(tag)
		return it


## Something that the host sent and that the world does not have, chiefly because of a limit. A
## problem says why. A host that keeps a copy of the world leaves it out too, or else on the next
## server it could take the place of something that was accepted.
class OmissionPb:
	var kind: SortieProto.OmissionKind = SortieProto.OmissionKind.UNSPECIFIED
	## The Tick.number at which it was refused.
	var tick: int = 0
	var name: String = ""
	## A ship's. For a relation, the lower team times 2^32, plus the higher.
	var id: int = 0

	static func read(from: SortieProto._Reader, until: int) -> OmissionPb:
		var it := OmissionPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.kind = from.take_varint() as SortieProto.OmissionKind
				16:
					it.tick = from.take_varint()
				26:
					it.name = from.take_string()
				32:
					it.id = from.take_varint()
				var tag:
					from.skip(tag)
		return it


class EventPb:
	## The Tick.number at which it happened.
	var tick: int = 0
	var ship_id: int = 0
	var order_outcome: SortieProto.OrderOutcomePb = null
	var order_progress: SortieProto.OrderProgressPb = null
	var launch: SortieProto.LaunchPb = null
	var decline: SortieProto.DeclinePb = null
	var radio: SortieRadio = null
	var bail_out: SortieProto.BailOutPb = null
	var door_call: SortieProto.DoorCallPb = null
	var docked: SortieProto.DockedPb = null
	var stuck: SortieProto.StuckPb = null
	## Set for news of a squad's order, in place of ship_id.
	var squad_id: int = SortieProto.NONE

	static func read(from: SortieProto._Reader, until: int) -> EventPb:
		var it := EventPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.tick = from.take_varint()
				16:
					it.ship_id = from.take_varint()
				26:
					it.order_outcome = OrderOutcomePb.read(from, from.enter())
				34:
					it.order_progress = OrderProgressPb.read(from, from.enter())
				42:
					it.launch = LaunchPb.read(from, from.enter())
				50:
					it.decline = DeclinePb.read(from, from.enter())
				58:
					it.radio = SortieRadio.read(from, from.enter())
				66:
					it.bail_out = BailOutPb.read(from, from.enter())
				74:
					it.door_call = DoorCallPb.read(from, from.enter())
				82:
					it.docked = DockedPb.read(from, from.enter())
				90:
					it.stuck = StuckPb.read(from, from.enter())
				120:
					it.squad_id = from.take_varint()
				var tag:
					from.skip(tag)
		return it


## Launch one missile or rocket, or release one bomb or countermeasure.
class LaunchPb:
	## Its place in VehicleType.weapons.
	var weapon: int = 0
	## The ship that is locked, or the missile to be lured away. Not set for a rocket or a bomb.
	var target_id: int = SortieProto.NONE

	static func read(from: SortieProto._Reader, until: int) -> LaunchPb:
		var it := LaunchPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.weapon = from.take_varint()
				16:
					it.target_id = from.take_varint()
				var tag:
					from.skip(tag)
		return it


## The pilot has left by parachute. The controls stay centred, until the ship is removed or handed
## over.
class BailOutPb:
	static func read(from: SortieProto._Reader, until: int) -> BailOutPb:
		var it := BailOutPb.new()
		while from.at < until:
			match from.take_varint():
				var tag:
					from.skip(tag)
		return it


## A door is in the pilot's way, and it asks for that to be opened. It asks again every few seconds.
class DoorCallPb:
	## Piece.name.
	var piece: String = ""

	static func read(from: SortieProto._Reader, until: int) -> DoorCallPb:
		var it := DoorCallPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.piece = from.take_string()
				var tag:
					from.skip(tag)
		return it


## The ship has come to rest in a berth, by order or in retreat.
class DockedPb:
	## The ship that it has docked with,
	var target_id: int = SortieProto.NONE
	## or else the piece.
	var piece: String = ""

	static func read(from: SortieProto._Reader, until: int) -> DockedPb:
		var it := DockedPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.target_id = from.take_varint()
				18:
					it.piece = from.take_string()
				var tag:
					from.skip(tag)
		return it


## The pilot has got nowhere for minutes, though it has tried other ways. If it was flying to a
## place that an order names, it gives that up. Otherwise it goes on trying.
class StuckPb:
	## Its state, as in Explanation.state.
	var reason: String = ""

	static func read(from: SortieProto._Reader, until: int) -> StuckPb:
		var it := StuckPb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.reason = from.take_string()
				var tag:
					from.skip(tag)
		return it


## One moment of the host's world. Changes apply first, in order; the rest describes the world after
## them.
class TickPb:
	## The host's count, repeated in the reply.
	var number: int = 0
	## Simulation time, s. Steps may vary, pause or jump back.
	var time_s: float = 0.0
	var changes: Array[PackedByteArray] = []
	var states: SortieProto.ShipStatesPb = null
	## What happened since the last tick. All optional; pilots react sooner with them.
	var shots: Array[SortieProto.ShotPb] = []
	var hits: Array[SortieProto.HitPb] = []
	var contacts: Array[SortieProto.ContactPb] = []
	## How old the commands were that drove the step just ended, s: the time at which that step
	## began, less the time of the tick that they answered. 0 for lockstep with no delay.
	var command_age_s: float = 0.0
	## What drove that step, for the ships where it was not those commands.
	var applied: SortieProto.ControlsPb = null
	## The ships to explain in the reply. Targets, dangers and the route are noted as the pilot
	## decides, so they fill in within half a second of first asking; keep asking on every tick. A
	## pilot whose commands are held, as by Doctrine.calm_hz, first answers a few ticks later.
	var explain_ids: PackedInt64Array = PackedInt64Array()
	## The newest reply's whiskers, cast from the positions in [code]states[/code].
	var whiskers: SortieProto.WhiskersPb = null
	## Steer orders, given after the changes.
	var steering: SortieProto.SteeringPb = null
	## The ships whose pilots' memories the reply is to bring.
	var memory_ids: PackedInt64Array = PackedInt64Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if number != 0:
			out.put_varint(1, number)
		if time_s != 0.0:
			out.put_double(2, time_s)
		for each in changes:
			out.put_bytes(3, each)
		if states != null:
			out.put_bytes(4, states.to_bytes())
		for each in shots:
			out.put_bytes(5, each.to_bytes())
		for each in hits:
			out.put_bytes(6, each.to_bytes())
		for each in contacts:
			out.put_bytes(7, each.to_bytes())
		if command_age_s != 0.0:
			out.put_float(8, command_age_s)
		if applied != null:
			out.put_bytes(9, applied.to_bytes())
		if not explain_ids.is_empty():
			out.put_fixed64s(10, explain_ids)
		if whiskers != null:
			out.put_bytes(11, whiskers.to_bytes())
		if steering != null:
			out.put_bytes(12, steering.to_bytes())
		if not memory_ids.is_empty():
			out.put_fixed64s(13, memory_ids)
		return out.bytes


## Steer orders as columns, which cost no more than a ship's state. A row does just what a
## GiveOrders of one Steer with no other settings does.
class SteeringPb:
	var ship_ids: PackedInt64Array = PackedInt64Array()
	## Order.id. An empty column means 0.
	var order_ids: PackedInt64Array = PackedInt64Array()
	## x, y, z.
	var velocities: PackedFloat32Array = PackedFloat32Array()
	## x, y, z. Zero is none, and so is an empty column.
	var facings: PackedFloat32Array = PackedFloat32Array()
	## The ship's own id is none, and so is an empty column.
	var aim_at_ids: PackedInt64Array = PackedInt64Array()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not ship_ids.is_empty():
			out.put_fixed64s(1, ship_ids)
		if not order_ids.is_empty():
			out.put_fixed64s(2, order_ids)
		if not velocities.is_empty():
			out.put_floats(3, velocities)
		if not facings.is_empty():
			out.put_floats(4, facings)
		if not aim_at_ids.is_empty():
			out.put_fixed64s(5, aim_at_ids)
		return out.bytes


## Columns with one row for each id. Every ship that Sortie flies needs a row in every tick. Any
## other ship stands still while it has none, unless it is attached.
class ShipStatesPb:
	var ship_ids: PackedInt64Array = PackedInt64Array()
	## x, y, z of the hull's centre.
	var positions: PackedFloat64Array = PackedFloat64Array()
	## x, y, z, w, as in Quat.
	var orientations: PackedFloat32Array = PackedFloat32Array()
	## x, y, z in the world's axes, per second.
	var velocities: PackedFloat32Array = PackedFloat32Array()
	## x, y, z in the world's axes, rad/s, with the same handedness as the orientations.
	var angular_velocities: PackedFloat32Array = PackedFloat32Array()
	## Bit i says that weapon i could fire now: it is loaded, cool and powered. Pilots fire only
	## those. An empty column means that all are ready.
	var weapons_ready: PackedInt32Array = PackedInt32Array()
	## x, y, z of the gust or the shear at the ship, per second, on top of SetAir.wind. An empty
	## column means none.
	var local_winds: PackedFloat32Array = PackedFloat32Array()
	## Whether any of an aircraft's wheels or a rotorcraft's skids touches the ground or a deck. An
	## empty column means none does.
	var on_ground: PackedByteArray = PackedByteArray()

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not ship_ids.is_empty():
			out.put_fixed64s(1, ship_ids)
		if not positions.is_empty():
			out.put_doubles(2, positions)
		if not orientations.is_empty():
			out.put_floats(3, orientations)
		if not velocities.is_empty():
			out.put_floats(4, velocities)
		if not angular_velocities.is_empty():
			out.put_floats(5, angular_velocities)
		if not weapons_ready.is_empty():
			out.put_fixed32s(6, weapons_ready)
		if not local_winds.is_empty():
			out.put_floats(7, local_winds)
		if not on_ground.is_empty():
			out.put_bytes(8, on_ground)
		return out.bytes


class ChangePb:
	var define_vehicle: SortieProto.DefineVehiclePb = null
	var spawn: SortieProto.SpawnPb = null
	var remove: SortieProto.RemovePb = null
	var give_orders: SortieProto.GiveOrdersPb = null
	var set_health: SortieProto.SetHealthPb = null
	var hand_over: SortieProto.HandOverPb = null
	var teleport: SortieProto.TeleportPb = null
	var shift_origin: SortieProto.ShiftOriginPb = null
	var place_piece: SortieProto.PiecePb = null
	var define_doctrine: SortieProto.DefineDoctrinePb = null
	var set_doctrine: SortieProto.SetDoctrinePb = null
	var move_piece: SortieProto.MovePiecePb = null
	var remove_piece: SortieProto.RemovePiecePb = null
	var remove_shape: SortieProto.RemoveShapePb = null
	var set_target: SortieProto.SetTargetPb = null
	var set_squad: SortieProto.SetSquadPb = null
	var set_relation: SortieProto.SetRelationPb = null
	var place_zone: SortieZone = null
	var remove_zone: SortieProto.RemoveZonePb = null
	var set_daylight: SortieProto.SetDaylightPb = null
	var set_glow: SortieProto.SetGlowPb = null
	var set_visibility: SortieProto.SetVisibilityPb = null
	var set_ammunition: SortieProto.SetAmmunitionPb = null
	var set_air: SortieAir = null
	var place_airfield: SortieAirfield = null
	var remove_airfield: SortieProto.RemoveAirfieldPb = null
	var set_fuel: SortieProto.SetFuelPb = null
	## After the ship's Spawn and its orders.
	var load_memory: SortieProto.MemoryPb = null
	var attach: SortieProto.AttachPb = null
	var tile: SortieProto.TilePb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if define_vehicle != null:
			out.put_bytes(1, define_vehicle.to_bytes())
		if spawn != null:
			out.put_bytes(2, spawn.to_bytes())
		if remove != null:
			out.put_bytes(3, remove.to_bytes())
		if give_orders != null:
			out.put_bytes(4, give_orders.to_bytes())
		if set_health != null:
			out.put_bytes(5, set_health.to_bytes())
		if hand_over != null:
			out.put_bytes(6, hand_over.to_bytes())
		if teleport != null:
			out.put_bytes(7, teleport.to_bytes())
		if shift_origin != null:
			out.put_bytes(8, shift_origin.to_bytes())
		if place_piece != null:
			out.put_bytes(9, place_piece.to_bytes())
		if define_doctrine != null:
			out.put_bytes(10, define_doctrine.to_bytes())
		if set_doctrine != null:
			out.put_bytes(11, set_doctrine.to_bytes())
		if move_piece != null:
			out.put_bytes(12, move_piece.to_bytes())
		if remove_piece != null:
			out.put_bytes(13, remove_piece.to_bytes())
		if remove_shape != null:
			out.put_bytes(14, remove_shape.to_bytes())
		if set_target != null:
			out.put_bytes(15, set_target.to_bytes())
		if set_squad != null:
			out.put_bytes(16, set_squad.to_bytes())
		if set_relation != null:
			out.put_bytes(17, set_relation.to_bytes())
		if place_zone != null:
			out.put_bytes(18, place_zone.to_bytes())
		if remove_zone != null:
			out.put_bytes(19, remove_zone.to_bytes())
		if set_daylight != null:
			out.put_bytes(20, set_daylight.to_bytes())
		if set_glow != null:
			out.put_bytes(21, set_glow.to_bytes())
		if set_visibility != null:
			out.put_bytes(22, set_visibility.to_bytes())
		if set_ammunition != null:
			out.put_bytes(23, set_ammunition.to_bytes())
		if set_air != null:
			out.put_bytes(24, set_air.to_bytes())
		if place_airfield != null:
			out.put_bytes(25, place_airfield.to_bytes())
		if remove_airfield != null:
			out.put_bytes(26, remove_airfield.to_bytes())
		if set_fuel != null:
			out.put_bytes(27, set_fuel.to_bytes())
		if load_memory != null:
			out.put_bytes(28, load_memory.to_bytes())
		if attach != null:
			out.put_bytes(29, attach.to_bytes())
		if tile != null:
			out.put_bytes(30, tile.to_bytes())
		return out.bytes


## Names a vehicle type. Defining a name again affects later spawns only.
class DefineVehiclePb:
	## Up to 256 bytes.
	var name: String = ""
	var type: PackedByteArray = PackedByteArray()
	## In place of [code]type[/code]: a data sheet as its file has it, in the text format or as
	## JSON. Up to 100,000 bytes.
	var text: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		if not type.is_empty():
			out.put_bytes(2, type)
		if not text.is_empty():
			out.put_string(3, text)
		return out.bytes


## Names a doctrine. The presets' names are defined from the start. Defining a name again affects
## only the ships that are given it afterwards.
class DefineDoctrinePb:
	## Up to 256 bytes.
	var name: String = ""
	var doctrine: PackedByteArray = PackedByteArray()
	## In place of [code]doctrine[/code], as in DefineVehicle.
	var text: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if not name.is_empty():
			out.put_string(1, name)
		if not doctrine.is_empty():
			out.put_bytes(2, doctrine)
		if not text.is_empty():
			out.put_string(3, text)
		return out.bytes


class SetDoctrinePb:
	var ship_id: int = 0
	## DefineDoctrine.name, or a preset.
	var doctrine: String = ""

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if not doctrine.is_empty():
			out.put_string(2, doctrine)
		return out.bytes


class SpawnPb:
	## Any number that no present ship has. It may be used again after Remove.
	var ship_id: int = 0
	## DefineVehicle.name.
	var vehicle: String = ""
	## Different teams are enemies unless SetRelation says otherwise, but team 0 is neutral: it
	## picks no targets and is not picked.
	var team: int = 0
	var flown_by: SortieProto.FlownBy = SortieProto.FlownBy.UNSPECIFIED
	## For people to read. Up to 256 bytes.
	var name: String = ""
	## DefineDoctrine.name, or a preset. Default "hard".
	var doctrine: String = ""
	## Multiplies the size of the hull, so that one type serves for rocks of every size. The hull
	## must stay within its range. Default 1.
	var hull_scale: float = NAN

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if not vehicle.is_empty():
			out.put_string(2, vehicle)
		if team != 0:
			out.put_varint(3, team)
		if flown_by != 0:
			out.put_varint(4, flown_by)
		if not name.is_empty():
			out.put_string(5, name)
		if not doctrine.is_empty():
			out.put_string(6, doctrine)
		if not is_nan(hull_scale):
			out.put_float(7, hull_scale)
		return out.bytes


## Says what a missile, or a ship that the host flies, is going for. Until it is told, a pilot takes
## any missile from another team that heads its way as meant for it.
class SetTargetPb:
	var ship_id: int = 0
	## Not set for nothing, as when a missile has lost its lock.
	var target_id: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if target_id != SortieProto.NONE:
			out.put_varint(2, target_id)
		return out.bytes


class RemovePb:
	var ship_id: int = 0
	var destroyed: bool = false

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if destroyed:
			out.put_bool(2, destroyed)
		return out.bytes


## Makes a ship a part of another, such as a turret that can be shot off. The two do not avoid each
## other, and the part moves with its parent on every tick in which it has no state of its own.
class AttachPb:
	var ship_id: int = 0
	## Not set to free it, which the parent's removal does too.
	var parent_id: int = SortieProto.NONE
	## From the centre of the parent's hull, in its axes.
	var position: Vector3 = Vector3.ZERO
	## Default: as the parent.
	var orientation: Quaternion = Quaternion.IDENTITY

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if parent_id != SortieProto.NONE:
			out.put_varint(2, parent_id)
		out.put_vec3(3, position)
		out.put_quat(4, orientation)
		return out.bytes


## Damage or repair.
class SetHealthPb:
	var ship_id: int = 0
	## 0 to 1. A ship spawns with 1.
	var health: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if health != 0.0:
			out.put_float(2, health)
		return out.bytes


## A pilot fires more sparingly as a weapon runs low, and leaves the fight when all are empty.
class SetAmmunitionPb:
	var ship_id: int = 0
	## Its place in VehicleType.weapons.
	var weapon: int = 0
	## What is left, 0 to 1. A ship spawns with 1.
	var share: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if weapon != 0:
			out.put_varint(2, weapon)
		if share != 0.0:
			out.put_float(3, share)
		return out.bytes


## Send it every few seconds. The pilot learns how fast the fuel goes, and turns back in time.
class SetFuelPb:
	var ship_id: int = 0
	## What is left, 0 to 1. A ship spawns with 1.
	var share: float = 0.0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if share != 0.0:
			out.put_float(2, share)
		return out.bytes


## Passes a ship between a player and a pilot. A player's takeover cancels its orders.
class HandOverPb:
	var ship_id: int = 0
	var flown_by: SortieProto.FlownBy = SortieProto.FlownBy.UNSPECIFIED

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if flown_by != 0:
			out.put_varint(2, flown_by)
		return out.bytes


## The ship's next state does not follow from its last. It keeps its orders.
class TeleportPb:
	var ship_id: int = 0

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		return out.bytes


## The host has moved its origin. The level, the ships and their orders stay where they were.
class ShiftOriginPb:
	## The new origin, in the old coordinates.
	var origin: Vector3 = Vector3.ZERO

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		out.put_vec3(1, origin)
		return out.bytes


class ShotPb:
	var shooter_id: int = 0
	## Of the round, as it left the muzzle.
	var position: Vector3 = Vector3.ZERO
	var velocity: Vector3 = Vector3.ZERO

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if shooter_id != 0:
			out.put_varint(1, shooter_id)
		out.put_vec3(2, position)
		out.put_vec3(3, velocity)
		return out.bytes


class HitPb:
	var ship_id: int = 0
	var shooter_id: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if shooter_id != SortieProto.NONE:
			out.put_varint(2, shooter_id)
		return out.bytes


## A hull touched something.
class ContactPb:
	var ship_id: int = 0
	## Not set for the level.
	var other_id: int = SortieProto.NONE

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if ship_id != 0:
			out.put_varint(1, ship_id)
		if other_id != SortieProto.NONE:
			out.put_varint(2, other_id)
		return out.bytes


class FlyRequestPb:
	var open: SortieProto.OpenPb = null
	var shape_chunk: SortieProto.ShapeChunkPb = null
	var tick: SortieProto.TickPb = null
	var changes: SortieProto.ChangesPb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if open != null:
			out.put_bytes(1, open.to_bytes())
		if shape_chunk != null:
			out.put_bytes(2, shape_chunk.to_bytes())
		if tick != null:
			out.put_bytes(3, tick.to_bytes())
		if changes != null:
			out.put_bytes(4, changes.to_bytes())
		return out.bytes


## Some of a tick's changes, sent ahead of it, so that a world of any size can be built in small
## messages. They apply at once. Nothing is flown or answered until the tick itself comes.
class ChangesPb:
	## The Tick.number that they belong to.
	var tick: int = 0
	var changes: Array[PackedByteArray] = []

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if tick != 0:
			out.put_varint(1, tick)
		for each in changes:
			out.put_bytes(2, each)
		return out.bytes


class FlyResponsePb:
	var greeting: SortieProto.GreetingPb = null
	var reply: SortieProto.ReplyPb = null
	var busy: SortieProto.BusyPb = null
	var ended: SortieProto.EndedPb = null

	static func read(from: SortieProto._Reader, until: int) -> FlyResponsePb:
		var it := FlyResponsePb.new()
		while from.at < until:
			match from.take_varint():
				10:
					it.greeting = GreetingPb.read(from, from.enter())
				18:
					it.reply = ReplyPb.read(from, from.enter())
				26:
					it.busy = BusyPb.read(from, from.enter())
				34:
					it.ended = EndedPb.read(from, from.enter())
				var tag:
					from.skip(tag)
		return it


## The last message on a WebSocket that the server ends. Over gRPC, the stream's status says this.
class EndedPb:
	var code: SortieProto.EndCode = SortieProto.EndCode.UNSPECIFIED
	## The cause and the remedy.
	var message: String = ""

	static func read(from: SortieProto._Reader, until: int) -> EndedPb:
		var it := EndedPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.code = from.take_varint() as SortieProto.EndCode
				18:
					it.message = from.take_string()
				var tag:
					from.skip(tag)
		return it


## The server is running, and has had nothing else to say for a while. If Open.report_busy asks for
## it, it comes several times a second while the server has this world's messages in hand, and for
## 10 s after.
class BusyPb:
	static func read(from: SortieProto._Reader, until: int) -> BusyPb:
		var it := BusyPb.new()
		while from.at < until:
			match from.take_varint():
				var tag:
					from.skip(tag)
		return it


class OpenPb:
	## Required. Send 1.
	var protocol_version: int = 0
	## Default: Z up, right-handed, metres.
	var axes: SortieProto.AxesPb = null
	## Acceleration of free fall, in the host's axes and unit. Default: 9.81 m/s² downwards.
	var gravity: Vector3 = Vector3.ZERO
	## All of the pilots' randomness comes from this and from the ships' ids.
	var seed: int = 0
	var pacing: SortieProto.Pacing = SortieProto.Pacing.UNSPECIFIED
	## How old the host lets commands get before it applies Reply.fallback; s, 0.01 to 60. Default
	## 0.25.
	var fallback_after_s: float = NAN
	## For a host that cannot export its geometry: how many rays each pilot may ask for on a tick,
	## 16 to 256. Default 0: none.
	var whiskers_per_ship: int = 0
	## Has replies bring each pilot's memory: with any event or decision that it must not forget,
	## and otherwise every few seconds.
	var keep_memories: bool = false
	## Asks for Busy, by which a server that is loading can be told from one that is frozen.
	var report_busy: bool = false
	## Has replies ask for the ground, tile by tile. Default: the host sends it as pieces, if at
	## all.
	var terrain: SortieProto.TerrainPb = null

	func to_bytes() -> PackedByteArray:
		var out := SortieProto._Writer.new()
		if protocol_version != 0:
			out.put_varint(1, protocol_version)
		if axes != null:
			out.put_bytes(2, axes.to_bytes())
		out.put_vec3(3, gravity)
		if seed != 0:
			out.put_varint(4, seed)
		if pacing != 0:
			out.put_varint(5, pacing)
		if not is_nan(fallback_after_s):
			out.put_float(6, fallback_after_s)
		if whiskers_per_ship != 0:
			out.put_varint(7, whiskers_per_ship)
		if keep_memories:
			out.put_bool(8, keep_memories)
		if report_busy:
			out.put_bool(9, report_busy)
		if terrain != null:
			out.put_bytes(10, terrain.to_bytes())
		return out.bytes


class GreetingPb:
	## The newest version that this server speaks.
	var protocol_version: int = 0
	var server_version: String = ""
	## Names of what this server can do, such as "thrusters", and "order:go_to" for each kind of
	## order.
	var capabilities: Array[String] = []
	var limits: SortieProto.LimitsPb = null
	## The name of the file that this world is being recorded to on the server, if it is.
	var recording: String = ""

	static func read(from: SortieProto._Reader, until: int) -> GreetingPb:
		var it := GreetingPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.protocol_version = from.take_varint()
				18:
					it.server_version = from.take_string()
				26:
					it.capabilities.append(from.take_string())
				34:
					it.limits = LimitsPb.read(from, from.enter())
				42:
					it.recording = from.take_string()
				var tag:
					from.skip(tag)
		return it


## For one world.
class LimitsPb:
	var max_ships: int = 0
	## Over all uploaded shapes.
	var max_triangles: int = 0
	var max_pieces: int = 0
	## Vehicle types, doctrines and shapes, each.
	var max_definitions: int = 0
	var max_orders_per_ship: int = 0
	var max_message_bytes: int = 0
	## Between the level's furthest points, along any axis; m.
	var max_level_extent_m: float = 0.0
	## How long a stream may go without a message, or leave a reply unread; s.
	var max_idle_s: float = 0.0

	static func read(from: SortieProto._Reader, until: int) -> LimitsPb:
		var it := LimitsPb.new()
		while from.at < until:
			match from.take_varint():
				8:
					it.max_ships = from.take_varint()
				16:
					it.max_triangles = from.take_varint()
				24:
					it.max_pieces = from.take_varint()
				32:
					it.max_definitions = from.take_varint()
				40:
					it.max_orders_per_ship = from.take_varint()
				48:
					it.max_message_bytes = from.take_varint()
				57:
					it.max_level_extent_m = from.take_double()
				65:
					it.max_idle_s = from.take_double()
				var tag:
					from.skip(tag)
		return it
