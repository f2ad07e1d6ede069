extends RefCounted
## One WebSocket, which is one world on one server.

const _Reader := preload("wire_reader.gd")
const _EndCode := SortieProto.EndCode

const _BUFFER_BYTES := 16 << 20
## Frames wait here while the socket holds this much, so that the largest still fits.
const _HIGH_WATER_BYTES := 2 << 20
## A longer gap between polls is the game's hitch or a breakpoint, and not the server's silence.
const _LONGEST_POLL_GAP_MSEC := 100
const _FINAL_CODES: Array[_EndCode] = [
	_EndCode.INVALID_ARGUMENT,
	_EndCode.FAILED_PRECONDITION,
	_EndCode.UNAUTHENTICATED,
	_EndCode.RESOURCE_EXHAUSTED,
]

var url: String
var greeting: SortieProto.GreetingPb
## Why it has ended. Empty while it lasts.
var ending := ""
## Whether trying again would end the same way.
var is_refused := false
## How long the server has said nothing while it owed something.
var silent_msec := 0
var unanswered_ticks := 0

var _socket := WebSocketPeer.new()
var _backlog: Array[PackedByteArray] = []
var _sent_tick := 0
var _polled_at_msec := Time.get_ticks_msec()


func _init(server_url: String, token: String, tls: TLSOptions, open: SortieProto.OpenPb) -> void:
	url = server_url
	_socket.inbound_buffer_size = _BUFFER_BYTES
	_socket.outbound_buffer_size = _BUFFER_BYTES
	if OS.has_feature("web"):
		_socket.supported_protocols = protocols_for(token)
	elif not token.is_empty():
		_socket.handshake_headers = PackedStringArray(["Authorization: Bearer " + token])
	if _socket.connect_to_url(url, tls) != OK:
		ending = "no connection could be made"
	var request := SortieProto.FlyRequestPb.new()
	request.open = open
	_backlog.append(request.to_bytes())


## A browser lets a page set no header, so there the token goes as a protocol's name.
static func protocols_for(token: String) -> PackedStringArray:
	if token.is_empty():
		return PackedStringArray(["sortie"])
	var spelt := Marshalls.utf8_to_base64(token).replace("+", "-").replace("/", "_").rstrip("=")
	return PackedStringArray(["sortie", "bearer." + spelt])


func has_backlog() -> bool:
	return not _backlog.is_empty()


func send(frames: Array[PackedByteArray]) -> void:
	_backlog.append_array(frames)
	flush()


## It leaves with the next [method flush].
func add_tick(tick: SortieProto.TickPb) -> void:
	var request := SortieProto.FlyRequestPb.new()
	request.tick = tick
	_sent_tick = tick.number
	unanswered_ticks += 1
	_backlog.append(request.to_bytes())


## Returns the replies that have come.
func poll() -> Array[SortieProto.ReplyPb]:
	var replies: Array[SortieProto.ReplyPb] = []
	if not ending.is_empty():
		return replies
	var now_msec := Time.get_ticks_msec()
	if greeting == null or unanswered_ticks > 0 or has_backlog():
		silent_msec += mini(now_msec - _polled_at_msec, _LONGEST_POLL_GAP_MSEC)
	_polled_at_msec = now_msec
	_socket.poll()
	while ending.is_empty() and _socket.get_available_packet_count() > 0:
		_take(_socket.get_packet(), replies)
	flush()
	if ending.is_empty() and _socket.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		_note_close()
	return replies


func close() -> void:
	_socket.close()
	_socket.poll()


func _take(frame: PackedByteArray, replies: Array[SortieProto.ReplyPb]) -> void:
	silent_msec = 0
	var reader := _Reader.new(frame)
	var response := SortieProto.FlyResponsePb.read(reader, frame.size())
	if reader.is_damaged:
		ending = "it sent something that is not Sortie's protocol"
	elif response.reply != null:
		unanswered_ticks = _sent_tick - response.reply.tick
		replies.append(response.reply)
	elif response.greeting != null:
		greeting = response.greeting
	elif response.ended != null:
		ending = response.ended.message if response.ended.message else "it ended the world"
		is_refused = response.ended.code in _FINAL_CODES


# Godot may drop the frames that arrive together with the close, so its code is read too.
func _note_close() -> void:
	const FIRST_STATUS := 4000
	is_refused = _socket.get_close_code() - FIRST_STATUS in _FINAL_CODES
	ending = _socket.get_close_reason()
	if ending.is_empty():
		ending = "the connection broke" if greeting != null else "no connection could be made"


func flush() -> void:
	if _socket.get_ready_state() != WebSocketPeer.STATE_OPEN:
		return
	while has_backlog() and _socket.get_current_outbound_buffered_amount() < _HIGH_WATER_BYTES:
		var frame: PackedByteArray = _backlog.pop_front()
		if _socket.send(frame) != OK:
			ending = "the connection broke"
			return
