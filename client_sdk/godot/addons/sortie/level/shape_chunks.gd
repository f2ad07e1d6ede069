extends RefCounted
## Writes a convex hull, a mesh or a height map as frames of about a megabyte.

const Form := preload("form.gd")
const Writer := preload("../link/wire_writer.gd")

const _CELLS_PER_CHUNK := 90_000


## The form is stretched by [param stretch] first.
static func frames_of(name: String, form: Form, stretch: Basis) -> Array[PackedByteArray]:
	var chunks: Array[SortieProto.ShapeChunk]
	if form.kind == Form.Kind.HEIGHTS:
		chunks = _height_chunks(form, stretch.get_scale())
	else:
		var points := Transform3D(stretch) * form.hull_points()
		chunks = _mesh_chunks(points) if form.kind == Form.Kind.MESH else _hull_chunks(points)
	var frames: Array[PackedByteArray] = []
	for chunk in chunks:
		var request := SortieProto.FlyRequest.new()
		request.shape_chunk = chunk
		chunk.name = name
		chunk.more = chunk != chunks[-1]
		frames.append(request.to_bytes())
	return frames


static func _hull_chunks(points: PackedVector3Array) -> Array[SortieProto.ShapeChunk]:
	var chunk := SortieProto.ShapeChunk.new()
	chunk.convex_hull = SortieProto.ConvexHull.new()
	chunk.convex_hull.points = Writer.floats_of(points.to_byte_array())
	return [chunk]


static func _mesh_chunks(corners: PackedVector3Array) -> Array[SortieProto.ShapeChunk]:
	var chunks: Array[SortieProto.ShapeChunk] = []
	for from in range(0, corners.size(), _CELLS_PER_CHUNK):
		var to := mini(from + _CELLS_PER_CHUNK, corners.size())
		var chunk := SortieProto.ShapeChunk.new()
		chunk.mesh = SortieProto.TriangleSoup.new()
		chunk.mesh.vertices = Writer.floats_of(corners.slice(from, to).to_byte_array())
		chunk.mesh.indices = range(from, to)
		chunks.append(chunk)
	return chunks


static func _height_chunks(form: Form, scale: Vector3) -> Array[SortieProto.ShapeChunk]:
	var chunks: Array[SortieProto.ShapeChunk] = []
	for from in range(0, form.heights.size(), _CELLS_PER_CHUNK):
		var field := SortieProto.HeightField.new()
		field.layout = SortieProto.HeightFieldLayout.GODOT
		field.columns = form.columns
		field.column_spacing = scale.x
		field.height_scale = scale.y
		field.row_spacing = scale.z
		field.heights = form.heights.slice(from, from + _CELLS_PER_CHUNK)
		chunks.append(SortieProto.ShapeChunk.new())
		chunks[-1].height_field = field
	return chunks
