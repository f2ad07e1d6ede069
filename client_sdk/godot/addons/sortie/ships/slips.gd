@tool
extends RefCounted
## What is wrong with how a ship has been set up, a sentence each.

const _RECHECK_EVERY_S := 1.0
const _TIMER_NAME := "_Recheck"


## A warning also depends on other nodes and on resources, which say nothing when they change.
static func watch(node: Node) -> void:
	if node.has_node(_TIMER_NAME):
		return
	var timer := Timer.new()
	timer.name = _TIMER_NAME
	timer.wait_time = _RECHECK_EVERY_S
	timer.autostart = true
	var shown: Array[PackedStringArray] = [PackedStringArray()]
	var recheck := func() -> void:
		var warnings: PackedStringArray = node.call(&"_get_configuration_warnings")
		if warnings != shown[0]:
			shown[0] = warnings
			node.update_configuration_warnings()
	timer.timeout.connect(recheck)
	node.add_child(timer, false, Node.INTERNAL_MODE_BACK)


## Those that keep it out of the world.
static func fatal(ship: SortieShip) -> PackedStringArray:
	var body := ship.body
	if not (body is Node3D or body is Node2D):
		return ["Make this a child of the body that moves, such as a RigidBody3D."]
	var sheet := ship._sheet()
	var slips := PackedStringArray()
	if SortieShip.of(body) != ship:
		slips.append("This body has another of Sortie's nodes. Keep one.")
	if sheet.hull == null and not ship._fit().has_shapes:
		slips.append("Give the body a collision shape, or give the vehicle a hull.")
	for fault in sheet.faults():
		if fault != "hull is required":
			slips.append("The vehicle's %s." % fault)
	if ship is SortiePilot:
		var family := sheet.family
		if body is Node2D and family is not SortiePlanar:
			slips.append("A 2D ship needs a vehicle whose family is a SortiePlanar.")
		elif not (SortieShip._Drive.can_move(family) or family is SortieFixedWing):
			slips.append("Give the vehicle a family: thrusters, planar, fixed wing or rotorcraft.")
	return slips


static func of_ship(ship: SortieShip) -> PackedStringArray:
	var slips := PackedStringArray()
	if ship.nose == SortieShip.Nose.UP and ship.body is Node3D:
		slips.append("Only a 2D body's nose can be Up.")
	if ship.id < 0:
		slips.append("The id must be above 0, or 0 to have the world choose.")
	return slips


static func of_pilot(pilot: SortiePilot) -> PackedStringArray:
	var slips := PackedStringArray()
	if pilot.doctrine != null:
		for fault in pilot.doctrine.faults():
			slips.append("The doctrine's %s." % fault)
	if pilot.engages_at_start and pilot.team == 0:
		slips.append("Team 0 is neutral, so this pilot will find nobody to engage.")
	if pilot.moves_body and (pilot.body is Node3D or pilot.body is Node2D):
		var hindrance := _hindrance(pilot.body, pilot._sheet().family)
		if not hindrance.is_empty():
			slips.append(hindrance + ", or turn off Moves Body and apply the controls in a script.")
	return slips


static func _hindrance(body: Node, family: SortieVehicleFamily) -> String:
	if family is SortieFixedWing:
		return "The add-on has no aerodynamics. Use thrusters"
	if body is CharacterBody3D or body is CharacterBody2D:
		var is_floating: bool = body.get(&"motion_mode") == CharacterBody3D.MOTION_MODE_FLOATING
		return "" if is_floating else "Set the body's Motion Mode to Floating"
	if not (body is RigidBody3D or body is RigidBody2D):
		return "Make the parent a rigid body or a character body"
	if family is SortieRotorcraft and body.get(&"gravity_scale") != 1.0:
		return "A rotorcraft moves by leaning on its weight. Set the body's Gravity Scale to 1"
	for setting: String in ["freeze", "lock_rotation", "custom_integrator"]:
		if body.get(setting):
			return "Turn off the body's %s" % setting.capitalize()
	return ""
