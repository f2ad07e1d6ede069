@tool
extends EditorExportPlugin
## Puts the server beside an exported game, since a program cannot be run from inside the pack.

const _Programs := preload("../link/programs.gd")

const _SYSTEMS: Array[String] = ["Linux", "Windows"]
const _OPTIONS: Dictionary[String, String] = {
	"sortie/include_server": _Programs.SERVER,
	"sortie/include_replay": _Programs.REPLAY,
}

var _copies := PackedStringArray()


func _get_name() -> String:
	return "Sortie"


func _supports_platform(platform: EditorExportPlatform) -> bool:
	return platform.get_os_name() in _SYSTEMS


func _get_export_options(_platform: EditorExportPlatform) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	for option in _OPTIONS:
		options.append({"option": {"name": option, "type": TYPE_BOOL}, "default_value": true})
	return options


func _export_begin(
	_features: PackedStringArray, _is_debug: bool, path: String, _flags: int
) -> void:
	_copies.clear()
	var platform := get_export_platform()
	if not _supports_platform(platform):
		return
	for option in _OPTIONS:
		if not get_option(option):
			continue
		var program := _Programs.find_in_project(_OPTIONS[option], platform.get_os_name())
		if program.is_empty():
			var place := "addons/sortie/bin/%s/" % platform.get_os_name().to_lower()
			var advice := "%s is not in %s, so the game goes without." % [_OPTIONS[option], place]
			platform.add_message(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Sortie", advice)
		else:
			_Programs.let_execute(program)
			add_shared_object(program, PackedStringArray(), "")
			_copies.append(path.get_base_dir().path_join(program.get_file()))


func _export_end() -> void:
	for copy in _copies:
		if FileAccess.file_exists(copy):
			_Programs.let_execute(copy)
