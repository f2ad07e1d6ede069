extends RigidBody3D
## A fighter's gun and its damage. Its SortiePilot does the flying, for the player too.

signal destroyed(by: Fighter)

const Fighter := preload("fighter.gd")
const FighterModel := preload("fighter_model.gd")
const Shots := preload("shots.gd")

const _GROUP := &"fighters"
const _RELOAD_S := 0.125

var shots: Shots
var pilot: SortiePilot:
	get:
		return $SortiePilot
## Where its rounds go, for the player's aim assist. With zero, they go along the nose.
var aim := Vector3.ZERO

## How many hits destroy it.
var toughness := 20

var _reloading_s := 0.0

@onready var _model: FighterModel = $Model


static func all(tree: SceneTree) -> Array[Fighter]:
	var fighters: Array[Fighter] = []
	fighters.assign(tree.get_nodes_in_group(_GROUP))
	return fighters


func _ready() -> void:
	add_to_group(_GROUP)
	_model.paint(colour())


func _physics_process(delta: float) -> void:
	var controls := pilot.controls
	_model.burn = maxf(controls.throttle, 0.0) * (2.0 if controls.boost else 1.0)
	_reloading_s -= delta
	if controls.is_firing() and _reloading_s <= 0.0:
		_reloading_s = _RELOAD_S
		var muzzle := to_global(Vector3.FORWARD * pilot.vehicle.weapons[0].muzzle.forward_m)
		var velocity := (aim if aim != Vector3.ZERO else -global_basis.z) * gun().muzzle_speed_mps
		shots.fire(self, muzzle, velocity, gun().range_m)
		pilot.report_shot(muzzle, velocity)


func gun() -> SortieGun:
	return pilot.vehicle.weapons[0].kind as SortieGun


func colour() -> Color:
	return Color(0.25, 0.7, 1.0) if pilot.team == 1 else Color(1.0, 0.27, 0.2)


func take_hit(by: Fighter) -> void:
	if is_queued_for_deletion():
		return
	pilot.report_hit(by)
	pilot.health = snappedf(pilot.health - 1.0 / toughness, 1.0 / toughness)
	if pilot.health == 0.0:
		remove_from_group(_GROUP)
		queue_free()
		destroyed.emit(by)
