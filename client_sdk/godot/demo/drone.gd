extends RigidBody3D
## A neutral camera drone, which flies the length of the city and back. Its SortiePilot flies it.

const _ARM := 0.8
const _ROTOR_RADIUS := 0.7

## The far end of its beat.
var turns_at := Vector3.ZERO


func _ready() -> void:
	var cabin := BoxMesh.new()
	cabin.size = Vector3(0.8, 0.5, 1.3)
	_add_part(cabin, Vector3.ZERO, Color(1.0, 0.8, 0.1))
	var rotor := CylinderMesh.new()
	rotor.top_radius = _ROTOR_RADIUS
	rotor.bottom_radius = _ROTOR_RADIUS
	rotor.height = 0.05
	for x: float in [-_ARM, _ARM]:
		for z: float in [-_ARM, _ARM]:
			_add_part(rotor, Vector3(x, 0.25, z), Color(0.9, 0.9, 0.9))
	($SortiePilot as SortiePilot).patrol([turns_at, global_position])


func _add_part(mesh: Mesh, place: Vector3, colour: Color) -> void:
	var paint := StandardMaterial3D.new()
	paint.albedo_color = colour
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = paint
	part.position = place
	add_child(part)
