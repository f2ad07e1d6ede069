extends Control
## The sight, the markers, the score and the radio.

const Fighter := preload("fighter.gd")
const Player := preload("player.gd")

const _INK := Color(0.92, 0.95, 1.0)
const _FAINT := Color(0.92, 0.95, 1.0, 0.7)
const _SHADE := Color(0.02, 0.03, 0.08, 0.6)
const _MARGIN := 24.0
const _MESSAGE_S := 6.0
const _BANNER_S := 3.5
const _MOST_MESSAGES := 6
const _SIGHT_DISTANCE := 120.0
const _WATCHING := "Click to take the controls      R  pilots' reasons      F  debrief"
const _FLYING := (
	"Mouse  aim, fire     W S A D Q E  thrust     Shift  boost     "
	+ "1-4  attack, cover, form up, break     R  reasons     F  debrief     Esc  autopilot"
)
const _CALLS: Dictionary[SortieProto.RadioCall, String] = {
	SortieProto.RadioCall.ACKNOWLEDGED: "Copy.",
	SortieProto.RadioCall.DEFENDING: "One on me, defending!",
	SortieProto.RadioCall.COVERING_LEADER: "I've got your six.",
	SortieProto.RadioCall.TAKING_THE_LEAD: "Taking the lead.",
}

var player: Player
var wave := 0
var kills := 0

var _clock_s := 0.0
var _messages: Array[String] = []
var _message_times_s: Array[float] = []
var _banner := ""
var _banner_until_s := 0.0
var _failure := ""
var _last_health := 1.0
var _hurt := 0.0


func _process(delta: float) -> void:
	_clock_s += delta
	_hurt = move_toward(_hurt, 0.0, 2.0 * delta)
	while not _messages.is_empty() and _message_times_s[0] < _clock_s - _MESSAGE_S:
		_drop_message()
	if DisplayServer.get_name() != "headless":
		queue_redraw()


func _draw() -> void:
	var camera := get_viewport().get_camera_3d()
	var counts: Dictionary[int, int] = {1: 0, 2: 0}
	for fighter in Fighter.all(get_tree()):
		counts[fighter.pilot.team] += 1
		if fighter != player.fighter:
			_draw_marker(camera, fighter)
	if is_instance_valid(player.fighter):
		_draw_cockpit(camera, player.fighter)
	_write(Vector2(_MARGIN, 40.0), "WAVE %d" % wave, 24, _INK)
	_write(
		Vector2(_MARGIN, 64.0), "Blue %d   Red %d   Kills %d" % [counts[1], counts[2], kills], 16
	)
	for i in _messages.size():
		_write(Vector2(_MARGIN, 100.0 + 20.0 * i), _messages[i], 14)
	draw_rect(Rect2(0.0, size.y - 34.0, size.x, 34.0), _SHADE)
	_write_centred(size.y - 12.0, _FLYING if player.is_flying else _WATCHING, 14)
	if not _failure.is_empty():
		_write_centred(size.y * 0.25, _failure, 18)
	elif _clock_s < _banner_until_s:
		_write_centred(size.y * 0.22, _banner, 34)


func add_message(text: String) -> void:
	_messages.append(text)
	_message_times_s.append(_clock_s)
	if _messages.size() > _MOST_MESSAGES:
		_drop_message()


func add_radio_call(radio: SortieRadio, speaker: Fighter) -> void:
	if speaker.pilot.team != 1 or not _CALLS.has(radio.call):
		return
	var text := "%s: %s" % [speaker.name, _CALLS[radio.call]]
	if text not in _messages:
		add_message(text)


func show_banner(text: String) -> void:
	_banner = text
	_banner_until_s = _clock_s + _BANNER_S


func show_failure(reason: String) -> void:
	_failure = "The pilots cannot fly: " + reason


func _drop_message() -> void:
	_messages.pop_front()
	_message_times_s.pop_front()


func _draw_marker(camera: Camera3D, fighter: Fighter) -> void:
	var place := fighter.get_global_transform_interpolated().origin
	var colour := fighter.colour().lightened(0.2)
	if camera.is_position_in_frustum(place):
		var distance := camera.global_position.distance_to(place)
		var radius := clampf(2200.0 / distance, 7.0, 60.0)
		var centre := camera.unproject_position(place)
		var width := 3.0 if fighter == player.target else 1.5
		var until := TAU * fighter.pilot.health - PI / 2.0
		draw_arc(centre, radius, -PI / 2.0, until, 32, colour, width, true)
	elif fighter.pilot.team != 1:
		var local := camera.to_local(place)
		var way := Vector2(local.x, -local.y).normalized()
		var tip := size / 2.0 + way * size.y * 0.4
		var base := tip - way * 14.0
		draw_colored_polygon(
			[tip, base + way.orthogonal() * 6.0, base - way.orthogonal() * 6.0], colour
		)


func _draw_cockpit(camera: Camera3D, fighter: Fighter) -> void:
	var pose := fighter.get_global_transform_interpolated()
	var sight := camera.unproject_position(pose * (Vector3.FORWARD * _SIGHT_DISTANCE))
	for way: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		draw_line(sight + way * 6.0, sight + way * 14.0, _INK, 1.5, true)
	if is_instance_valid(player.target) and camera.is_position_in_frustum(player.lead):
		draw_circle(camera.unproject_position(player.lead), 3.5, Color.GOLD)
	if fighter.pilot.health < _last_health:
		_hurt = 1.0
	_last_health = fighter.pilot.health
	draw_rect(Rect2(Vector2.ZERO, size), Color(1.0, 0.1, 0.05, 0.35 * _hurt), false, 40.0)
	var bar := Rect2(size.x / 2.0 - 110.0, size.y - 58.0, 220.0, 8.0)
	draw_rect(bar.grow(2.0), _SHADE)
	draw_rect(Rect2(bar.position, bar.size * Vector2(_last_health, 1.0)), fighter.colour())
	var speed := "%d m/s" % fighter.linear_velocity.length()
	_write(bar.end + Vector2(12.0, 1.0), speed, 14)


func _write(at: Vector2, text: String, font_size: int, colour := _FAINT) -> void:
	var font := ThemeDB.fallback_font
	draw_string_outline(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, 4, _SHADE)
	draw_string(font, at, text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size, colour)


func _write_centred(height: float, text: String, font_size: int) -> void:
	var extent := ThemeDB.fallback_font.get_string_size(
		text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size
	)
	_write(Vector2((size.x - extent.x) / 2.0, height), text, font_size, _INK)
