extends CPUParticles3D
## A burst of embers, which frees itself.


func _init(at := Vector3.ZERO, drift := Vector3.ZERO) -> void:
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.vertex_color_use_as_albedo = true
	glow.vertex_color_is_srgb = true
	var ember := SphereMesh.new()
	ember.radial_segments = 6
	ember.rings = 3
	ember.material = glow
	mesh = ember
	position = at
	amount = 60
	lifetime = 1.3
	one_shot = true
	explosiveness = 1.0
	spread = 180.0
	gravity = Vector3.DOWN * 6.0 + drift * 0.5
	initial_velocity_min = 4.0
	initial_velocity_max = 26.0
	damping_min = 8.0
	damping_max = 14.0
	scale_amount_min = 0.6
	scale_amount_max = 2.2
	scale_amount_curve = Curve.new()
	scale_amount_curve.add_point(Vector2(0.0, 1.0))
	scale_amount_curve.add_point(Vector2(1.0, 0.0))
	color_ramp = Gradient.new()
	color_ramp.colors = [Color(1.0, 0.7, 0.25), Color(0.5, 0.05, 0.0)]


func _ready() -> void:
	emitting = true
	get_tree().create_timer(lifetime, false).timeout.connect(queue_free)
