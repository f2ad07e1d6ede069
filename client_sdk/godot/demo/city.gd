@tool
extends StaticBody3D
## Towers, bridges and the invisible box that holds the fight. They are ordinary collision shapes,
## which the SortieWorld finds by itself.

const HALF_WIDTH := 290.0
## Many towers are taller, so a fight cannot simply leave the streets.
const CEILING := 100.0
## Of a street that runs the length of the city, well short of where ships start.
const STREET_END := Vector3(_BLOCK / 2.0, 55.0, 3.5 * _BLOCK)

const _BLOCKS := 9
const _BLOCK := 56.0
const _SKYLINE_BLOCKS := 14
const _BRIDGE_SHARE := 0.2
const _ROUND_SHARE := 0.15
const _DRUM_SIDES := 24
const _WALL_THICKNESS := 20.0
const _START_CLEARANCE := 14.0
const _FACADES := preload("facades.gdshader")
const _STREETS := preload("streets.gdshader")

@export var layout := 1:
	set(value):
		layout = value
		if is_node_ready():
			_build()

var _dice := RandomNumberGenerator.new()
var _boxes: Array[Transform3D] = []
var _drums: Array[Transform3D] = []


func _ready() -> void:
	_build()


## A place at one end of the city that faces down a street, and is clear of the ships.
func free_start(is_south: bool, ships: Array) -> Transform3D:
	var side := 1.0 if is_south else -1.0
	var start := Transform3D(Basis.looking_at(Vector3.FORWARD * side))
	for height: float in [30.0, 46.0, 62.0, 78.0, 14.0]:
		for street: float in [-0.5, 0.5, -1.5, 1.5, -2.5, 2.5, -3.5, 3.5]:
			for across: float in [0.0, 0.3]:
				start.origin = Vector3(
					(street + across) * _BLOCK, height, side * (HALF_WIDTH - 22.0)
				)
				if _is_clear(start.origin, ships):
					return start
	return start


func _is_clear(place: Vector3, ships: Array) -> bool:
	for ship: Node3D in ships:
		if ship.position.distance_to(place) < _START_CLEARANCE:
			return false
	return true


func _build() -> void:
	for child in get_children():
		child.free()
	_dice.seed = layout
	_boxes.clear()
	_drums.clear()
	for column in range(-_SKYLINE_BLOCKS, _SKYLINE_BLOCKS + 1):
		for row in range(-_SKYLINE_BLOCKS, _SKYLINE_BLOCKS + 1):
			var foot := Vector3(column, 0.0, row) * _BLOCK
			var ring := maxi(absi(column), absi(row))
			if 2 * ring < _BLOCKS and ring > 0:
				_add_tower(foot)
			elif ring * _BLOCK > HALF_WIDTH + _BLOCK and _dice.randf() < 0.7:
				_boxes.append(_standing(foot, Vector3(34.0, _dice.randf_range(20.0, 120.0), 34.0)))
	_add_bounds()
	_show(BoxMesh.new(), _boxes)
	var drum := CylinderMesh.new()
	drum.height = 1.0
	drum.radial_segments = _DRUM_SIDES
	_show(drum, _drums)
	_show_ground()


func _add_tower(foot: Vector3) -> void:
	var size := Vector3(
		_dice.randf_range(24.0, 36.0), _dice.randf_range(45.0, 150.0), _dice.randf_range(24.0, 36.0)
	)
	if _dice.randf() < _ROUND_SHARE:
		_drums.append(_standing(foot, Vector3(size.x, size.y, size.x)))
		_add_solid(_prism(size.x / 2.0, size.y), _drums[-1].origin)
		return
	_add_box(_standing(foot, size))
	_add_box(_standing(foot + Vector3.UP * size.y, size * Vector3(0.6, 0.12, 0.6)))
	if _dice.randf() < _BRIDGE_SHARE and foot.x < _BLOCK * 3.5 and foot != Vector3.LEFT * _BLOCK:
		var middle := foot + Vector3(_BLOCK / 2.0, _dice.randf_range(18.0, 38.0), 0.0)
		_add_box(_standing(middle, Vector3(_BLOCK, 5.0, 7.0)))


func _add_box(pose: Transform3D) -> void:
	var box := BoxShape3D.new()
	box.size = pose.basis.get_scale()
	_boxes.append(pose)
	_add_solid(box, pose.origin)


func _add_bounds() -> void:
	var inside := Vector3(2.0 * HALF_WIDTH, CEILING, 2.0 * HALF_WIDTH)
	for axis in 3:
		for side: float in [-1.0, 1.0]:
			var slab := BoxShape3D.new()
			var size := inside + Vector3.ONE * 2.0 * _WALL_THICKNESS
			size[axis] = _WALL_THICKNESS
			slab.size = size
			var centre := Vector3.UP * CEILING / 2.0
			centre[axis] += side * (inside[axis] + _WALL_THICKNESS) / 2.0
			_add_solid(slab, centre)


func _add_solid(shape: Shape3D, centre: Vector3) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	collider.position = centre
	add_child(collider)


func _show(mesh: PrimitiveMesh, poses: Array[Transform3D]) -> void:
	var facades := ShaderMaterial.new()
	facades.shader = _FACADES
	mesh.material = facades
	var buildings := MultiMeshInstance3D.new()
	buildings.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	buildings.multimesh = MultiMesh.new()
	buildings.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	buildings.multimesh.mesh = mesh
	buildings.multimesh.instance_count = poses.size()
	for i in poses.size():
		buildings.multimesh.set_instance_transform(i, poses[i])
	add_child(buildings)


func _show_ground() -> void:
	var streets := ShaderMaterial.new()
	streets.shader = _STREETS
	streets.set_shader_parameter(&"block", _BLOCK)
	streets.set_shader_parameter(&"half_width", HALF_WIDTH)
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * 6000.0
	plane.material = streets
	var ground := MeshInstance3D.new()
	ground.mesh = plane
	add_child(ground)


# It holds the whole cylinder. With a CylinderShape3D, Godot Physics has boxes bounce off the air,
# up to 2 m from the wall.
static func _prism(radius: float, height: float) -> ConvexPolygonShape3D:
	var corners := PackedVector3Array()
	for side in _DRUM_SIDES:
		var way := Vector3.RIGHT.rotated(Vector3.UP, TAU * side / _DRUM_SIDES)
		for end: float in [-0.5, 0.5]:
			corners.append(way * radius / cos(PI / _DRUM_SIDES) + Vector3.UP * end * height)
	var prism := ConvexPolygonShape3D.new()
	prism.points = corners
	return prism


static func _standing(foot: Vector3, size: Vector3) -> Transform3D:
	return Transform3D(Basis.from_scale(size), foot + Vector3.UP * size.y / 2.0)
