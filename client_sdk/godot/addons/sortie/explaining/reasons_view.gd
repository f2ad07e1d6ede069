extends CanvasLayer
## Draws pilots' reasons over the game, in the debrief's colours.

const _Space := preload("../world/space.gd")

const _WANTED := Color(0.35, 0.65, 1.0)
const _CHOSEN := Color(1.0, 0.85, 0.25)
const _ROUTE := Color(1.0, 1.0, 1.0, 0.55)
const _TARGET := Color(1.0, 0.35, 0.3, 0.6)
const _WATCHED := Color(0.35, 0.9, 0.45)
const _COLLIDING := Color(1.0, 0.25, 0.2)
const _TEXT := Color(0.92, 0.95, 1.0)
const _PANEL := Color(0.02, 0.03, 0.06, 0.72)
const _LEFT := HORIZONTAL_ALIGNMENT_LEFT
const _FONT_SIZE := 13
const _LINE_HEIGHT := 16.0
const _MARGIN := Vector2(5.0, 3.0)
const _CAPTION_OFFSET := Vector2(18.0, 14.0)
const _RING_RADIUS := 9.0
const _ARROW_HEAD := 9.0
const _OVER_THE_GAME := 100

var _world: SortieWorld
var _canvas := Control.new()
var _camera: Camera3D
var _captions: Array[Rect2] = []


func _init(world: SortieWorld = null) -> void:
	_world = world
	layer = _OVER_THE_GAME
	process_mode = Node.PROCESS_MODE_ALWAYS
	_canvas.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_canvas.draw.connect(_draw_all)
	add_child(_canvas)


func _process(_delta: float) -> void:
	_canvas.queue_redraw()


func _draw_all() -> void:
	if _world == null or _world._session == null:
		return
	_captions.clear()
	var pilots: Array[SortiePilot] = []
	for pilot: Variant in _world._session.explained:
		if is_instance_valid(pilot) and _is_shown(pilot as SortiePilot):
			pilots.append(pilot)
	if pilots.is_empty():
		return
	_camera = null if pilots[0].body is Node2D else get_viewport().get_camera_3d()
	if _camera == null and pilots[0].body is Node3D:
		return
	for pilot in pilots:
		_draw_marks(pilot._body.position, pilot.explanation)
	pilots.sort_custom(_is_nearer)
	for pilot in pilots:
		_draw_caption(pilot)


func _is_shown(pilot: SortiePilot) -> bool:
	return pilot.explanation != null and (pilot.shows_reasons or _world.shows_reasons)


func _is_nearer(one: SortiePilot, other: SortiePilot) -> bool:
	if _camera == null:
		return one.id < other.id
	return _depth(one._body.position) < _depth(other._body.position)


func _draw_marks(at: Vector3, why: SortieExplanation) -> void:
	var from := at
	for point in why.route:
		_draw_line(from, point, _ROUTE, 1.0)
		from = point
	if why.target_id != SortieProto.NONE:
		_draw_line(at, why.target_position, _TARGET, 1.0)
	_draw_arrow(at, at + why.wanted_velocity, _WANTED)
	_draw_arrow(at, at + why.chosen_velocity, _CHOSEN)
	for danger in why.dangers:
		if _depth(danger.position) > 0.0:
			var colour := _WATCHED.lerp(_COLLIDING, danger.severity)
			_canvas.draw_circle(_on_screen(danger.position), _RING_RADIUS, colour, false, 2.0, true)


# Nearer pilots come first. One whose caption would cover another's gets its first line, or none.
func _draw_caption(pilot: SortiePilot) -> void:
	if _depth(pilot._body.position) <= 0.0:
		return
	var font := ThemeDB.fallback_font
	var anchor := _on_screen(pilot._body.position)
	if not _canvas.get_viewport_rect().has_point(anchor):
		return
	var whole := _sentences(pilot)
	for lines: PackedStringArray in [whole, whole.slice(0, 1)]:
		var size := Vector2(0.0, lines.size() * _LINE_HEIGHT)
		for line in lines:
			size.x = maxf(size.x, font.get_string_size(line, _LEFT, -1, _FONT_SIZE).x)
		var box := Rect2(anchor + _CAPTION_OFFSET, size + 2.0 * _MARGIN)
		box.position = box.position.min(_canvas.get_viewport_rect().end - box.size)
		if _captions.any(box.intersects):
			continue
		_captions.append(box)
		_canvas.draw_line(anchor, box.position, _ROUTE, 1.0, true)
		_canvas.draw_rect(box, _PANEL)
		for i in lines.size():
			var pen := box.position + _MARGIN + Vector2(0.0, i * _LINE_HEIGHT + _FONT_SIZE)
			_canvas.draw_string(font, pen, lines[i], _LEFT, -1, _FONT_SIZE, _TEXT if i else _CHOSEN)
		return


func _sentences(pilot: SortiePilot) -> PackedStringArray:
	var why := pilot.explanation
	var title := "%s: %s" % [pilot.body.name, why.state]
	if not why.maneuver.is_empty():
		title += ", " + why.maneuver
	var lines := PackedStringArray([title.replace("_", " ")])
	lines.append("because " + (why.maneuver_reason if why.maneuver else why.state_reason))
	var target := _world.find_ship(why.target_id)
	if target != null and why.hold_fire_reason.is_empty():
		lines.append("firing at %s" % target.body.name)
	elif target != null:
		lines.append("not firing at %s: %s" % [target.body.name, why.hold_fire_reason])
	if why.response not in ["", "none"]:
		lines.append("avoiding: " + why.response.replace("_", " "))
	if pilot.source == SortiePilot.Source.FALLBACK:
		lines.append("the server is late, so it has fallen back")
	return lines


func _draw_arrow(from: Vector3, to: Vector3, colour: Color) -> void:
	_draw_line(from, to, colour, 2.0)
	if _depth(from) <= 0.0 or _depth(to) <= 0.0:
		return
	var tip := _on_screen(to)
	var back := (_on_screen(from) - tip).limit_length(_ARROW_HEAD)
	_canvas.draw_polyline(
		[tip + back.rotated(0.5), tip, tip + back.rotated(-0.5)], colour, 2.0, true
	)


func _draw_line(from: Vector3, to: Vector3, colour: Color, width: float) -> void:
	var from_depth := _depth(from)
	var to_depth := _depth(to)
	if from_depth <= 0.0 and to_depth <= 0.0:
		return
	if from_depth <= 0.0 or to_depth <= 0.0:
		var crossing := from.lerp(to, from_depth / (from_depth - to_depth))
		from = crossing if from_depth <= 0.0 else from
		to = crossing if to_depth <= 0.0 else to
	_canvas.draw_line(_on_screen(from), _on_screen(to), colour, width, true)


# How far beyond the camera's near plane. In 2D everything is.
func _depth(point: Vector3) -> float:
	if _camera == null:
		return 1.0
	return (_camera.global_position - point).dot(_camera.global_basis.z) - _camera.near


func _on_screen(point: Vector3) -> Vector2:
	if _camera == null:
		return get_viewport().canvas_transform * _Space.flattened(point)
	return _camera.unproject_position(point)
