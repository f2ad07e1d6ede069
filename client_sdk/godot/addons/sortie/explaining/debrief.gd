@tool
extends RefCounted
## The folder of recordings, and the pages that sortie-replay makes of them.

const _Programs := preload("../link/programs.gd")

const _FOLDER := "user://sortie_recordings"
const _EXTENSION := "sortie"
## The server deletes none, and stops recording when the folder is full.
const _KEPT_RECORDINGS := 10


## Makes room for a new recording, and returns the folder as a path of the system's.
static func prepare_folder() -> String:
	var folder := ProjectSettings.globalize_path(_FOLDER)
	DirAccess.make_dir_recursive_absolute(folder)
	for old: String in recordings().slice(_KEPT_RECORDINGS - 1):
		DirAccess.remove_absolute(old)
		DirAccess.remove_absolute(_page_of(old))
	return folder


## Newest first.
static func recordings() -> Array[String]:
	var folder := ProjectSettings.globalize_path(_FOLDER)
	var paths: Array[String] = []
	if DirAccess.dir_exists_absolute(folder):
		for file in DirAccess.get_files_at(folder):
			if file.get_extension() == _EXTENSION:
				paths.append(folder.path_join(file))
	paths.sort_custom(_is_newer)
	return paths


## Await it for the page's path, which is empty after an error.
static func write(recording: String) -> String:
	var program := _Programs.find(_Programs.REPLAY)
	if program.is_empty():
		push_error("Sortie: " + _Programs.advice(_Programs.REPLAY))
		return ""
	var page := _page_of(recording)
	var process := OS.execute_with_pipe(program, ["html", recording, "-o", page], false)
	if process.is_empty():
		push_error("Sortie: %s cannot be run" % program)
		return ""
	var process_id: int = process["pid"]
	while OS.is_process_running(process_id):
		await (Engine.get_main_loop() as SceneTree).process_frame
	if OS.get_process_exit_code(process_id) == 0:
		return page
	var errors: FileAccess = process["stderr"]
	push_error(
		"Sortie: no debrief. " + errors.get_buffer(errors.get_length()).get_string_from_utf8()
	)
	return ""


static func show(page: String) -> void:
	if not page.is_empty():
		print("Sortie: the debrief is ", page)
		OS.shell_open(page)


static func _page_of(recording: String) -> String:
	return recording.get_basename() + ".html"


static func _is_newer(one: String, other: String) -> bool:
	var lead := FileAccess.get_modified_time(one) - FileAccess.get_modified_time(other)
	return lead > 0 or (lead == 0 and one.naturalcasecmp_to(other) > 0)
