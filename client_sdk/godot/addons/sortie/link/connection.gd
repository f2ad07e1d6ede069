extends RefCounted
## Keeps a world on some server: starts the local one, tries each address in turn, and leaves a
## server that is dead, silent or draining.

## A new stream has been greeted, and knows nothing of the world yet.
signal began
signal broke(reason: String)
## No server has been found so far. The search goes on.
signal unreachable(reason: String)
## It has given up.
signal failed(reason: String)

const _Addresses := preload("addresses.gd")
const _LocalServer := preload("local_server.gd")
const _Stream := preload("stream.gd")

## A server that is running says something every 400 ms. After this, another is looked for.
const _SUSPECT_AFTER_MSEC := 700
const _LOST_AFTER_MSEC := 10_000
## Nothing but a frozen process keeps a local server silent for so long.
const _LOCAL_LOST_AFTER_MSEC := 3000
const _FIRST_PATIENCE_MSEC := 1000
const _FIRST_BACK_OFF_MSEC := 40
const _LONGEST_BACK_OFF_MSEC := 800
## A local server that stops this often in a row, before any reply, is not started again.
const _MOST_LOCAL_FAILURES := 3
const _LOCAL_POLL_EVERY_MSEC := 500

var token := ""
var tls: TLSOptions
var link_is_encrypted := false
## For the local server, as a path of the system's.
var record_dir := ""

## Null while the world has no server.
var stream: _Stream
var local_server: _LocalServer
var has_failed := false

var _address: String
var _urls: PackedStringArray
var _open: SortieProto.OpenPb
var _candidate: _Stream
var _next_url := 0
var _is_draining := false
var _has_flown := false
var _failures := 0
var _refusers: Dictionary[String, bool] = {}
var _retry_at_msec := 0
var _poll_local_at_msec := 0


func _init(address: String, open: SortieProto.OpenPb) -> void:
	_address = address
	_urls = _Addresses.split(address)
	_open = open


## Returns the replies that have come.
func poll() -> Array[SortieProto.ReplyPb]:
	var replies: Array[SortieProto.ReplyPb] = []
	if stream != null:
		replies = stream.poll()
		if not replies.is_empty():
			_has_flown = true
			_failures = 0
			_refusers.clear()
			_is_draining = replies[-1].draining
	# The owner must take these in before it restores the world anywhere.
	if replies.is_empty() or _is_draining:
		_watch_stream()
	return replies


## Looks for a server, if one is wanted. Call it once the replies have been taken in.
func search() -> void:
	if local_server != null and Time.get_ticks_msec() >= _poll_local_at_msec:
		_poll_local_at_msec = Time.get_ticks_msec() + _LOCAL_POLL_EVERY_MSEC
		local_server.poll()
	if not _wants_server():
		_drop_candidate()
	elif _candidate != null:
		_watch_candidate()
	elif Time.get_ticks_msec() >= _retry_at_msec:
		_call_next()


func close() -> void:
	_drop_candidate()
	if stream != null:
		stream.close()
	stream = null
	_is_draining = false


func _wants_server() -> bool:
	if has_failed or stream == null:
		return not has_failed
	return _is_draining or (_urls.size() > 1 and stream.silent_msec > _SUSPECT_AFTER_MSEC)


func _watch_stream() -> void:
	if stream == null:
		return
	var patience_msec := _LOCAL_LOST_AFTER_MSEC if _urls.is_empty() else _LOST_AFTER_MSEC
	if stream.ending.is_empty() and stream.silent_msec > patience_msec:
		stream.ending = "it has been silent for %d ms" % patience_msec
		if local_server != null:
			local_server.kill()
	if stream.ending.is_empty():
		return
	var ended := stream
	stream.close()
	stream = null
	_is_draining = false
	if ended.is_refused:
		_fail("the server at %s ended the world: %s" % [ended.url, ended.ending])
	else:
		_back_off()
		broke.emit("the world has left the server at %s: %s" % [ended.url, ended.ending])


func _call_next() -> void:
	if _urls.is_empty():
		_call_local_server()
		return
	var fault := _Addresses.fault(_address, token, link_is_encrypted)
	if not fault.is_empty():
		_fail(fault)
		return
	var url := _urls[_next_url % _urls.size()]
	_next_url += 1
	# With one address, a draining server's successor is behind the same load balancer.
	if stream == null or url != stream.url or _urls.size() == 1:
		_candidate = _Stream.new(url, token, tls, _open)


func _call_local_server() -> void:
	if local_server == null:
		local_server = _LocalServer.obtain(record_dir)
	local_server.poll()
	if local_server.failure.is_empty():
		if not local_server.url.is_empty():
			_candidate = _Stream.new(local_server.url, local_server.token, null, _open)
		return
	var lost := local_server
	local_server = null
	if lost.url.is_empty():
		_back_off()
		if lost.process_id < 0 or _failures >= _MOST_LOCAL_FAILURES:
			_fail(lost.failure)


func _watch_candidate() -> void:
	_candidate.poll()
	var patience_msec := _LOST_AFTER_MSEC
	if _urls.size() > 1:
		patience_msec = mini(_FIRST_PATIENCE_MSEC << _rounds_failed(), _LOST_AFTER_MSEC)
	if _candidate.ending.is_empty() and _candidate.silent_msec > patience_msec:
		_candidate.ending = "it gave no greeting in %d ms" % patience_msec
		if local_server != null:
			local_server.kill()
	if not _candidate.ending.is_empty():
		_note_failure(_candidate)
	elif _candidate.greeting != null:
		_move_in()


func _move_in() -> void:
	var greeted := _candidate
	_candidate = null
	if stream != null:
		var cause := "it is draining" if _is_draining else "it is silent"
		var reason := "the world has left the server at %s: %s" % [stream.url, cause]
		close()
		broke.emit(reason)
	stream = greeted
	began.emit()


func _note_failure(ended: _Stream) -> void:
	_drop_candidate()
	_back_off()
	if stream != null:
		return
	if ended.is_refused:
		_refusers[ended.url] = true
	# A world that has flown is not given up for one replica that will not have it.
	if ended.is_refused and (not _has_flown or _refusers.size() >= _urls.size()):
		_fail("the server at %s refused the world: %s" % [ended.url, ended.ending])
	elif _failures == _urls.size():
		unreachable.emit("cannot reach the server at %s: %s" % [ended.url, ended.ending])


func _rounds_failed() -> int:
	const MOST_DOUBLINGS := 8
	@warning_ignore("integer_division")
	return mini(_failures / maxi(_urls.size(), 1), MOST_DOUBLINGS)


func _back_off() -> void:
	var wait_msec := mini(_FIRST_BACK_OFF_MSEC << _rounds_failed(), _LONGEST_BACK_OFF_MSEC)
	_failures += 1
	_retry_at_msec = Time.get_ticks_msec()
	if _failures % maxi(_urls.size(), 1) == 0:
		# Spread out, so that the worlds of a lost server do not all come back at the same moment.
		_retry_at_msec += roundi(wait_msec * RandomNumberGenerator.new().randf_range(0.75, 1.25))


func _drop_candidate() -> void:
	if _candidate != null:
		_candidate.close()
	_candidate = null


func _fail(reason: String) -> void:
	has_failed = true
	close()
	failed.emit(reason)
