extends RefCounted
## The level as the server has it: named pieces, and the shapes that they share.

const Form := preload("form.gd")
const Kind := Form.Kind
const Ledger := preload("../link/ledger.gd")
const ShapeChunks := preload("shape_chunks.gd")

const _TOLERANCE := 1e-3

var _ledger: Ledger
var _placed: Dictionary[String, Placed] = {}
var _uploads: Dictionary[Array, Upload] = {}
var _upload_count := 0


func _init(ledger: Ledger) -> void:
	_ledger = ledger


## Returns why it cannot be placed, or nothing.
func place(name: String, form: Form, shape_pose: Transform3D) -> String:
	var pose := shape_pose * form.placing
	if not pose.is_finite() or pose.basis.determinant() == 0.0:
		remove(name)
		return ""
	var turn := pose.basis.orthonormalized()
	if turn.determinant() < 0.0:
		turn.x = -turn.x
	# All that is not a turn: scale, shear and mirroring.
	var stretch := turn.transposed() * pose.basis
	if form.kind == Kind.HEIGHTS and not _is_plain_scale(stretch):
		remove(name)
		return "a height map cannot be mirrored or sheared, so pilots do not know of this one"
	var before: Placed = _placed.get(name)
	if before != null and before.form == form and _is_near(before.stretch, stretch):
		_move(before, pose.origin, turn.get_rotation_quaternion())
		return ""
	var placed := Placed.new()
	placed.form = form
	placed.stretch = stretch
	placed.piece.name = name
	placed.piece.position = pose.origin
	placed.piece.orientation = turn.get_rotation_quaternion()
	_give_shape(placed)
	_placed[name] = placed
	_ledger.send_and_keep(Ledger.Section.PIECES, name, placed.change())
	if before != null:
		_release(before.upload)
	return ""


func remove(name: String) -> void:
	var placed: Placed = _placed.get(name)
	if placed == null:
		return
	_placed.erase(name)
	_ledger.erase(Ledger.Section.PIECES, name)
	var change := SortieProto.Change.new()
	change.remove_piece = SortieProto.RemovePiece.new()
	change.remove_piece.name = name
	_ledger.send(change)
	_release(placed.upload)


## The server has refused a placing or a move.
func omit(name: String, tick: int) -> void:
	_ledger.omit(Ledger.Section.PIECES, name, tick)
	if _placed.has(name) and not _ledger.has(Ledger.Section.PIECES, name):
		_release(_placed[name].upload)
		_placed.erase(name)


func shift_origin(origin: Vector3) -> void:
	for name in _placed:
		_placed[name].piece.position -= origin


func _move(placed: Placed, position: Vector3, orientation: Quaternion) -> void:
	var piece := placed.piece
	var is_there := piece.position.distance_to(position) < _TOLERANCE
	if is_there and piece.orientation.is_equal_approx(orientation):
		return
	piece.position = position
	piece.orientation = orientation
	_ledger.keep(Ledger.Section.PIECES, piece.name, placed.change())
	var change := SortieProto.Change.new()
	change.move_piece = SortieProto.MovePiece.new()
	change.move_piece.name = piece.name
	change.move_piece.position = position
	change.move_piece.orientation = orientation
	_ledger.send(change)


func _give_shape(placed: Placed) -> void:
	var form := placed.form
	var piece := placed.piece
	var scale := placed.stretch.get_scale().abs()
	var is_square := _is_near(placed.stretch, Basis.from_scale(scale * _signs(placed.stretch)))
	var is_uniform := is_square and scale.distance_to(Vector3.ONE * scale.x) < _TOLERANCE * scale.x
	if form.kind == Kind.BOX and is_square:
		piece.box = SortieProto.Box.new()
		piece.box.size = form.size * scale
	elif form.kind == Kind.SPHERE and is_uniform:
		piece.sphere = SortieProto.Sphere.new()
		piece.sphere.radius = form.size.x / 2.0 * scale.x
	elif form.kind == Kind.CAPSULE and is_uniform:
		piece.capsule = SortieProto.Capsule.new()
		piece.capsule.radius = form.size.x / 2.0 * scale.x
		piece.capsule.height = form.size.y * scale.x
	else:
		var is_shared := form.kind != Kind.HEIGHTS and _is_plain_scale(placed.stretch)
		placed.upload = _obtain(form, Basis.IDENTITY if is_shared else placed.stretch)
		piece.instance = SortieProto.Instance.new()
		piece.instance.shape = placed.upload.name
		piece.instance.scale = scale if is_shared else Vector3.ONE


func _obtain(form: Form, stretch: Basis) -> Upload:
	var key := [form, stretch.x.snappedf(1e-5), stretch.y.snappedf(1e-5), stretch.z.snappedf(1e-5)]
	if not _uploads.has(key):
		var upload := Upload.new()
		_upload_count += 1
		upload.name = "shape %d" % _upload_count
		upload.key = key
		_uploads[key] = upload
		_ledger.send_and_keep_shape(upload.name, ShapeChunks.frames_of(upload.name, form, stretch))
	_uploads[key].users += 1
	return _uploads[key]


func _release(upload: Upload) -> void:
	if upload == null:
		return
	upload.users -= 1
	if upload.users > 0:
		return
	_uploads.erase(upload.key)
	if _ledger.has(Ledger.Section.SHAPES, upload.name):
		_ledger.erase(Ledger.Section.SHAPES, upload.name)
		var change := SortieProto.Change.new()
		change.remove_shape = SortieProto.RemoveShape.new()
		change.remove_shape.name = upload.name
		_ledger.send(change)


static func _signs(stretch: Basis) -> Vector3:
	return Vector3(stretch.x.x, stretch.y.y, stretch.z.z).sign()


static func _is_plain_scale(stretch: Basis) -> bool:
	return _is_near(stretch, Basis.from_scale(stretch.get_scale().abs()))


static func _is_near(one: Basis, other: Basis) -> bool:
	for axis in 3:
		if one[axis].distance_to(other[axis]) > _TOLERANCE * one[axis].length():
			return false
	return true


class Upload:
	var name: String
	var key: Array
	var users := 0


class Placed:
	var form: Form
	var stretch: Basis
	var piece := SortieProto.Piece.new()
	var upload: Upload

	func change() -> SortieProto.Change:
		var placing := SortieProto.Change.new()
		placing.place_piece = piece
		return placing
