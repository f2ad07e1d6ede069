extends MultiMeshInstance3D
## All the rounds in flight. Each step of a round is a ray.

signal landed

const Fighter := preload("fighter.gd")

const _MOST_DRAWN := 1024

var _rounds: Array[Round] = []


func _ready() -> void:
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.vertex_color_use_as_albedo = true
	glow.vertex_color_is_srgb = true
	var tracer := BoxMesh.new()
	tracer.size = Vector3(0.28, 0.28, 7.0)
	tracer.material = glow
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_colors = true
	multimesh.mesh = tracer
	multimesh.instance_count = _MOST_DRAWN


func _physics_process(delta: float) -> void:
	var space := get_world_3d().direct_space_state
	var flying: Array[Round] = []
	for it in _rounds:
		it.ray.to = it.ray.from + it.velocity * delta
		var hit := space.intersect_ray(it.ray)
		it.ray.from = it.ray.to
		it.left_s -= delta
		if hit.get("collider") is Fighter:
			var victim: Fighter = hit["collider"]
			victim.take_hit(it.shooter if is_instance_valid(it.shooter) else null)
			landed.emit()
		elif hit.is_empty() and it.left_s > 0.0:
			flying.append(it)
	_rounds = flying


func _process(_delta: float) -> void:
	var ahead_s := Engine.get_physics_interpolation_fraction() / Engine.physics_ticks_per_second
	multimesh.visible_instance_count = mini(_rounds.size(), _MOST_DRAWN)
	for i in multimesh.visible_instance_count:
		var it := _rounds[i]
		multimesh.set_instance_transform(
			i, Transform3D(it.turn, it.ray.from + it.velocity * ahead_s)
		)
		multimesh.set_instance_color(i, it.colour)


func fire(shooter: Fighter, from: Vector3, velocity: Vector3, range_m: float) -> void:
	var it := Round.new()
	it.shooter = shooter
	it.ray = PhysicsRayQueryParameters3D.create(from, from, shooter.collision_mask)
	it.ray.exclude = [shooter.get_rid()]
	it.velocity = velocity
	it.turn = Basis.looking_at(velocity, shooter.global_basis.y)
	it.left_s = range_m / velocity.length()
	it.colour = shooter.colour().lightened(0.2)
	_rounds.append(it)


class Round:
	var shooter: Fighter
	var ray: PhysicsRayQueryParameters3D
	var velocity: Vector3
	var turn: Basis
	var left_s: float
	var colour: Color
