extends RefCounted
## A sortie-server of the game's own, on a free loopback port. It stops when its standard input
## closes, so it ends with this object or with the game, even after a crash.

const _LocalServer := preload("local_server.gd")
const _Programs := preload("programs.gd")

const _READY := "websocket on "
const _TOKEN_BYTES := 32
## A first start can be slow, as when a virus scanner reads the program.
const _LONGEST_START_MSEC := 60_000
const _MAX_KEPT_ERROR_CHARACTERS := 1000

# A server inherits the pipes of those started before it, which could then not be stopped alone.
# So worlds share one, by its folder for recordings, and it outlives a change of scene.
static var _shared: Dictionary[String, _LocalServer] = {}

var token := ""
## Empty until it listens.
var url := ""
## Why it is not running, once that is known.
var failure := ""
var process_id := -1

var _pipe: FileAccess
var _error_pipe: FileAccess
var _started_at_msec := Time.get_ticks_msec()
var _output := ""
var _errors := ""


## The one that is running, or else a new one.
static func obtain(record_dir: String) -> _LocalServer:
	if _shared.has(record_dir):
		_shared[record_dir].poll()
		if _shared[record_dir].failure.is_empty():
			return _shared[record_dir]
	_shared[record_dir] = _LocalServer.new(record_dir)
	return _shared[record_dir]


func _init(record_dir: String) -> void:
	var program := _Programs.find(_Programs.SERVER)
	if program.is_empty():
		failure = _Programs.advice(_Programs.SERVER)
		return
	var arguments := PackedStringArray(["--local", "--log-level", "error"])
	if not record_dir.is_empty():
		arguments.append_array(["--record-dir", record_dir])
	var command := _tether() + PackedStringArray([program]) + arguments
	var process := OS.execute_with_pipe(command[0], command.slice(1), false)
	if process.is_empty():
		failure = "%s cannot be run" % program
		return
	process_id = process["pid"]
	_pipe = process["stdio"]
	_error_pipe = process["stderr"]
	token = Crypto.new().generate_random_bytes(_TOKEN_BYTES).hex_encode()
	_pipe.store_string(token + "\n")


func poll() -> void:
	if not failure.is_empty():
		return
	var is_running := OS.is_process_running(process_id)
	# A full pipe would stop the server.
	_errors = (_errors + _read(_error_pipe)).right(_MAX_KEPT_ERROR_CHARACTERS)
	if url.is_empty():
		_output += _read(_pipe)
		var from := _output.find(_READY)
		if from >= 0 and _output.find("\n", from) >= 0:
			url = "ws://" + _output.substr(from + _READY.length()).get_slice("\n", 0).strip_edges()
	if not is_running:
		_stop(("%s has stopped. %s" % [_Programs.SERVER, _errors]).strip_edges())
	elif url.is_empty() and Time.get_ticks_msec() - _started_at_msec > _LONGEST_START_MSEC:
		OS.kill(process_id)
		_stop("%s did not say where it listens; is it from this release?" % _Programs.SERVER)


## For one that no longer answers.
func kill() -> void:
	poll()
	if failure.is_empty():
		OS.kill(process_id)
		_stop("%s did not answer" % _Programs.SERVER)


# On Linux, any program that the game starts inherits the pipe, and a browser with a debrief in it
# would hold that open. So there the system is asked to stop the server with the game too.
static func _tether() -> PackedStringArray:
	const SETPRIV := "/usr/bin/setpriv"
	if FileAccess.file_exists(SETPRIV):
		return [SETPRIV, "--pdeathsig", "INT", "--"]
	return []


func _stop(reason: String) -> void:
	failure = reason
	_pipe.close()
	_error_pipe.close()


func _read(pipe: FileAccess) -> String:
	var waiting := pipe.get_length()
	return pipe.get_buffer(waiting).get_string_from_utf8() if waiting > 0 else ""
