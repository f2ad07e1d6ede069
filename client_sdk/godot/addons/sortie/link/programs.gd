@tool
extends RefCounted
## Finds sortie-server and sortie-replay.

const SERVER := "sortie-server"
const REPLAY := "sortie-replay"

const _EXECUTE := (
	FileAccess.UNIX_EXECUTE_OWNER | FileAccess.UNIX_EXECUTE_GROUP | FileAccess.UNIX_EXECUTE_OTHER
)


## The program for this computer, ready to run. Empty if there is none.
static func find(program: String) -> String:
	var path := _named_by_environment(program)
	if not path.is_empty():
		return path
	if OS.has_feature("editor"):
		path = find_in_project(program, OS.get_name())
	else:
		path = OS.get_executable_path().get_base_dir().path_join(_file(program, OS.get_name()))
	if not FileAccess.file_exists(path):
		return ""
	let_execute(path)
	return path


## The add-on's program for a system, which is named as by [method OS.get_name]. In a checkout of
## Sortie, that is the one in the build folder.
static func find_in_project(program: String, system: String) -> String:
	var add_on := ProjectSettings.globalize_path("res://addons/sortie")
	var folders: Array[String] = [add_on.path_join("bin").path_join(system.to_lower())]
	if system == OS.get_name():
		folders.append(add_on.path_join("../../../../build/bin").simplify_path())
	for folder in folders:
		if FileAccess.file_exists(folder.path_join(_file(program, system))):
			return folder.path_join(_file(program, system))
	return ""


## Says where a program that was not found belongs.
static func advice(program: String) -> String:
	var system := OS.get_name()
	if system not in ["Linux", "Windows"]:
		return "there is no %s for %s; give the world the address of one" % [program, system]
	var place := "beside the game"
	if OS.has_feature("editor"):
		place = "in addons/sortie/bin/%s/, as in the release's zip" % system.to_lower()
	return "%s was not found; put it %s" % [_file(program, system), place]


## Godot's own unzipping, and an export from Windows, lose the right to execute.
static func let_execute(path: String) -> void:
	if OS.get_name() == "Windows":
		return
	var rights := FileAccess.get_unix_permissions(path)
	if rights & FileAccess.UNIX_EXECUTE_OWNER == 0:
		FileAccess.set_unix_permissions(path, rights | _EXECUTE)


static func _named_by_environment(program: String) -> String:
	var server := OS.get_environment("SORTIE_SERVER")
	if program == SERVER or server.is_empty():
		return server
	var beside := server.get_base_dir().path_join(_file(program, OS.get_name()))
	return beside if FileAccess.file_exists(beside) else ""


static func _file(program: String, system: String) -> String:
	return program + ".exe" if system == "Windows" else program
