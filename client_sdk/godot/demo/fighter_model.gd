@tool
extends MeshInstance3D
## A fighter's looks: a few flat faces, mirrored, and an engine's flame.

enum Paint { HULL, TEAM, GLASS }

const _HULL := Color(0.72, 0.75, 0.82)
const _GLASS := Color(0.04, 0.07, 0.12)
const _NOSE := Vector3(0.0, -0.1, -3.8)
const _BROW := Vector3(0.0, 0.35, -1.7)
const _TOP := Vector3(0.0, 0.85, 0.1)
const _SPINE := Vector3(0.0, 0.5, 3.0)
const _KEEL := Vector3(0.0, -0.7, 0.6)
const _BELLY := Vector3(0.0, -0.45, 3.0)
const _SILL := Vector3(0.45, 0.35, -0.2)
const _SHOULDER := Vector3(0.85, 0.0, -0.5)
const _HIP := Vector3(0.8, 0.0, 3.0)
const _WING_FRONT := Vector3(2.5, -0.35, 1.9)
const _WING_BACK := Vector3(2.5, -0.35, 3.5)
const _FACES: Array[Array] = [
	[Paint.TEAM, _NOSE, _BROW, _SHOULDER],
	[Paint.GLASS, _BROW, _TOP, _SILL],
	[Paint.HULL, _BROW, _SILL, _SHOULDER],
	[Paint.TEAM, _TOP, _SPINE, _SILL],
	[Paint.HULL, _SILL, _SPINE, _HIP],
	[Paint.HULL, _SILL, _HIP, _SHOULDER],
	[Paint.HULL, _NOSE, _SHOULDER, _KEEL],
	[Paint.HULL, _SHOULDER, _HIP, _KEEL],
	[Paint.HULL, _KEEL, _HIP, _BELLY],
	[Paint.GLASS, _SPINE, _BELLY, _HIP],
	[Paint.HULL, _SHOULDER, _HIP, _WING_FRONT],
	[Paint.TEAM, _HIP, _WING_BACK, _WING_FRONT],
	[Paint.TEAM, _WING_FRONT, _WING_BACK, Vector3(2.5, 0.5, 3.8)],
	[Paint.TEAM, Vector3(0.5, 0.25, 1.6), Vector3(0.5, 0.2, 3.0), Vector3(1.0, 1.0, 3.7)],
]

## 0 at idle, 1 at full throttle, and 2 with boost.
var burn := 0.0

var _flame: MeshInstance3D


func _ready() -> void:
	var cone := CylinderMesh.new()
	cone.top_radius = 0.0
	cone.bottom_radius = 0.36
	cone.height = 1.0
	cone.radial_segments = 8
	cone.rings = 0
	_flame = MeshInstance3D.new()
	_flame.mesh = cone
	_flame.rotation.x = PI / 2.0
	add_child(_flame)
	paint(Color.GRAY)


func _physics_process(delta: float) -> void:
	_flame.scale.y = lerpf(_flame.scale.y, 0.6 + 1.8 * burn, minf(8.0 * delta, 1.0))
	_flame.position.z = _HIP.z + _flame.scale.y / 2.0


func _notification(what: int) -> void:
	# The mesh is made here, so the scene need not store it.
	if what == NOTIFICATION_EDITOR_PRE_SAVE:
		mesh = null
	elif what == NOTIFICATION_EDITOR_POST_SAVE:
		paint(Color.GRAY)


func paint(team_colour: Color) -> void:
	var colours: Array[Color] = [_HULL, team_colour, _GLASS]
	var surface := SurfaceTool.new()
	surface.begin(Mesh.PRIMITIVE_TRIANGLES)
	surface.set_smooth_group(-1)
	for face in _FACES:
		var part: Paint = face[0]
		surface.set_color(colours[part])
		for side: float in [1.0, -1.0]:
			for corner: Vector3 in face.slice(1):
				surface.add_vertex(corner * Vector3(side, 1.0, 1.0))
	surface.generate_normals()
	var finish := StandardMaterial3D.new()
	finish.vertex_color_use_as_albedo = true
	finish.vertex_color_is_srgb = true
	finish.cull_mode = BaseMaterial3D.CULL_DISABLED
	finish.roughness = 0.45
	finish.emission_enabled = true
	finish.emission = team_colour * 0.4
	surface.set_material(finish)
	mesh = surface.commit()
	var glow := StandardMaterial3D.new()
	glow.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	glow.albedo_color = team_colour.lightened(0.3)
	_flame.material_override = glow
