extends SceneTree
## Compiles every script of the project, and exits with 1 if any has a fault.


func _init() -> void:
	var faulty := 0
	var paths := _scripts_in("res://")
	for path in paths:
		var script := load(path) as GDScript
		if script == null or not (script.can_instantiate() or script.is_abstract()):
			faulty += 1
	print("%d scripts, %d with faults" % [paths.size(), faulty])
	quit(1 if faulty > 0 else 0)


func _scripts_in(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		paths.append_array(_scripts_in(folder.path_join(inner)))
	return paths
