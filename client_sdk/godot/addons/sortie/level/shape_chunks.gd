extends RefCounted
## Writes a convex hull, a mesh or a height map as frames of about a megabyte.

const _Form := preload("form.gd")
const _Writer := preload("../link/wire_writer.gd")

const _CELLS_PER_CHUNK := 90_000


## The form is stretched by [param stretch] first.
static func frames_of(name: String, form: _Form, stretch: Basis) -> Array[PackedByteArray]:
	var chunks: Array[SortieProto.ShapeChunkPb]
	if form.kind == _Form._Kind.HEIGHTS:
		chunks = _height_chunks(form, stretch.get_scale())
	else:
		var points := Transform3D(stretch) * form.hull_points()
		chunks = _mesh_chunks(points) if form.kind == _Form._Kind.MESH else _hull_chunks(points)
	var frames: Array[PackedByteArray] = []
	for chunk in chunks:
		var request := SortieProto.FlyRequestPb.new()
		request.shape_chunk = chunk
		chunk.name = name
		chunk.more = chunk != chunks[-1]
		frames.append(request.to_bytes())
	return frames


static func _hull_chunks(points: PackedVector3Array) -> Array[SortieProto.ShapeChunkPb]:
	var chunk := SortieProto.ShapeChunkPb.new()
	chunk.convex_hull = SortieProto.ConvexHullPb.new()
	chunk.convex_hull.points = _Writer.floats_of(points.to_byte_array())
	return [chunk]


static func _mesh_chunks(corners: PackedVector3Array) -> Array[SortieProto.ShapeChunkPb]:
	var chunks: Array[SortieProto.ShapeChunkPb] = []
	for from in range(0, corners.size(), _CELLS_PER_CHUNK):
		var to := mini(from + _CELLS_PER_CHUNK, corners.size())
		var chunk := SortieProto.ShapeChunkPb.new()
		chunk.mesh = SortieProto.MeshPb.new()
		chunk.mesh.vertices = _Writer.floats_of(corners.slice(from, to).to_byte_array())
		chunk.mesh.indices = range(from, to)
		chunks.append(chunk)
	return chunks


static func _height_chunks(form: _Form, scale: Vector3) -> Array[SortieProto.ShapeChunkPb]:
	var chunks: Array[SortieProto.ShapeChunkPb] = []
	for from in range(0, form.heights.size(), _CELLS_PER_CHUNK):
		var field := SortieProto.HeightFieldPb.new()
		field.layout = SortieProto.HeightFieldLayout.GODOT
		field.columns = form.columns
		field.column_spacing = scale.x
		field.height_scale = scale.y
		field.row_spacing = scale.z
		field.heights = form.heights.slice(from, from + _CELLS_PER_CHUNK)
		chunks.append(SortieProto.ShapeChunkPb.new())
		chunks[-1].height_field = field
	return chunks
