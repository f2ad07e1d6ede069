extends RefCounted
## The level as the server has it: named pieces, and the shapes that they share.

const _Form := preload("form.gd")
const _Kind := _Form._Kind
const _Ledger := preload("../link/ledger.gd")
const _ShapeChunks := preload("shape_chunks.gd")

const _TOLERANCE := 1e-3

var _ledger: _Ledger
var _placed: Dictionary[String, _Placed] = {}
var _uploads: Dictionary[Array, _Upload] = {}
var _upload_count := 0


func _init(ledger: _Ledger) -> void:
	_ledger = ledger


## Returns why it cannot be placed, or nothing. With [param hull_of], it is a part of that ship's
## hull, and the pose is in the hull's frame.
func place(
	name: String,
	form: _Form,
	shape_pose: Transform3D,
	is_door := false,
	hull_of := SortieProto.NONE
) -> String:
	var pose := shape_pose * form.placing
	if not pose.is_finite() or pose.basis.determinant() == 0.0:
		remove(name)
		return ""
	var turn := pose.basis.orthonormalized()
	if turn.determinant() < 0.0:
		turn.x = -turn.x
	# All that is not a turn: scale, shear and mirroring.
	var stretch := turn.transposed() * pose.basis
	if form.kind == _Kind.HEIGHTS and not _is_plain_scale(stretch):
		remove(name)
		return "a height map cannot be mirrored or sheared, so pilots do not know of this one"
	var before: _Placed = _placed.get(name)
	var is_kept := before != null and before.form == form and before.piece.door == is_door
	if is_kept and _is_near(before.stretch, stretch):
		_move(before, pose.origin, turn.get_rotation_quaternion())
		return ""
	var placed := _Placed.new()
	placed.form = form
	placed.stretch = stretch
	placed.piece.name = name
	placed.piece.position = pose.origin
	placed.piece.orientation = turn.get_rotation_quaternion()
	placed.piece.door = is_door
	placed.piece.parent_id = hull_of
	placed.piece.is_hull = hull_of != SortieProto.NONE
	_give_shape(placed)
	_placed[name] = placed
	_ledger.send_and_keep(placed.section(), name, placed.change())
	if before != null:
		_release(before.upload)
	return ""


func remove(name: String) -> void:
	var placed: _Placed = _placed.get(name)
	if placed == null:
		return
	_placed.erase(name)
	_ledger.erase(placed.section(), name)
	# A hull has gone with its ship.
	if not placed.piece.is_hull:
		var change := SortieProto.ChangePb.new()
		change.remove_piece = SortieProto.RemovePiecePb.new()
		change.remove_piece.name = name
		_ledger.send(change)
	_release(placed.upload)


## The server has refused a placing or a move.
func omit(name: String, tick: int) -> void:
	var section := _placed[name].section() if _placed.has(name) else _Ledger._Section.PIECES
	_ledger.omit(section, name, tick)
	if _placed.has(name) and not _ledger.has(section, name):
		_release(_placed[name].upload)
		_placed.erase(name)


func shift_origin(origin: Vector3) -> void:
	for name in _placed:
		if not _placed[name].piece.is_hull:
			_placed[name].piece.position -= origin


func _move(placed: _Placed, position: Vector3, orientation: Quaternion) -> void:
	var piece := placed.piece
	var is_there := piece.position.distance_to(position) < _TOLERANCE
	if is_there and piece.orientation.is_equal_approx(orientation):
		return
	piece.position = position
	piece.orientation = orientation
	_ledger.keep(_Ledger._Section.PIECES, piece.name, placed.change())
	var change := SortieProto.ChangePb.new()
	change.move_piece = SortieProto.MovePiecePb.new()
	change.move_piece.name = piece.name
	change.move_piece.position = position
	change.move_piece.orientation = orientation
	_ledger.send(change)


func _give_shape(placed: _Placed) -> void:
	var form := placed.form
	var piece := placed.piece
	var scale := placed.stretch.get_scale().abs()
	var is_square := _is_near(placed.stretch, Basis.from_scale(scale * _signs(placed.stretch)))
	var is_uniform := is_square and scale.distance_to(Vector3.ONE * scale.x) < _TOLERANCE * scale.x
	if form.kind == _Kind.BOX and is_square:
		piece.box = SortieProto.BoxPb.new()
		piece.box.size = form.size * scale
	elif form.kind == _Kind.SPHERE and is_uniform:
		piece.sphere = SortieProto.SpherePb.new()
		piece.sphere.radius = form.size.x / 2.0 * scale.x
	elif form.kind == _Kind.CAPSULE and is_uniform:
		piece.capsule = SortieProto.CapsulePb.new()
		piece.capsule.radius = form.size.x / 2.0 * scale.x
		piece.capsule.height = form.size.y * scale.x
	else:
		var is_shared := form.kind != _Kind.HEIGHTS and _is_plain_scale(placed.stretch)
		placed.upload = _obtain(form, Basis.IDENTITY if is_shared else placed.stretch)
		piece.instance = SortieProto.InstancePb.new()
		piece.instance.shape = placed.upload.name
		piece.instance.scale = scale if is_shared else Vector3.ONE


func _obtain(form: _Form, stretch: Basis) -> _Upload:
	var key := [form, stretch.x.snappedf(1e-5), stretch.y.snappedf(1e-5), stretch.z.snappedf(1e-5)]
	if not _uploads.has(key):
		var upload := _Upload.new()
		_upload_count += 1
		upload.name = "shape %d" % _upload_count
		upload.key = key
		_uploads[key] = upload
		_ledger.send_and_keep_shape(upload.name, _ShapeChunks.frames_of(upload.name, form, stretch))
	_uploads[key].users += 1
	return _uploads[key]


func _release(upload: _Upload) -> void:
	if upload == null:
		return
	upload.users -= 1
	if upload.users > 0:
		return
	_uploads.erase(upload.key)
	if _ledger.has(_Ledger._Section.SHAPES, upload.name):
		_ledger.erase(_Ledger._Section.SHAPES, upload.name)
		var change := SortieProto.ChangePb.new()
		change.remove_shape = SortieProto.RemoveShapePb.new()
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


class _Upload:
	var name: String
	var key: Array
	var users := 0


class _Placed:
	var form: _Form
	var stretch: Basis
	var piece := SortieProto.PiecePb.new()
	var upload: _Upload

	func section() -> _Ledger._Section:
		return _Ledger._Section.SHIP_SETTINGS if piece.is_hull else _Ledger._Section.PIECES

	func change() -> SortieProto.ChangePb:
		var placing := SortieProto.ChangePb.new()
		placing.place_piece = piece
		return placing
