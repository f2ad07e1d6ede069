extends SceneTree
## Follows the tutorial in a project that has its scripts: builds the scenes of tables.json as a
## reader would in the inspector, and plays the level until it has been shown its debrief or has
## no order left.

const _LONGEST_S := 120


func _initialize() -> void:
	var scenes: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://tables.json"))
	for scene: String in scenes:
		_build(scene, scenes[scene] as Array)
	if "--play" in OS.get_cmdline_user_args():
		await _play()
	quit()


func _build(scene: String, rows: Array) -> void:
	var top: Node = null
	for row: Array in rows:
		var node := _create(str(row[1])) as Node
		node.name = row[0]
		for setting in str(row[2]).split("; ", false):
			_set_in_inspector(node, setting.get_slice(": ", 0), setting.get_slice(": ", 1))
		if top == null:
			top = node
		else:
			top.add_child(node)
			node.owner = top
	var packed := PackedScene.new()
	packed.pack(top)
	ResourceSaver.save(packed, "res://%s.tscn" % scene)
	if ResourceLoader.exists("res://%s.gd" % scene):
		top.set_script(load("res://%s.gd" % scene))
		packed.pack(top)
		ResourceSaver.save(packed, "res://%s.tscn" % scene)
	top.free()


func _create(type: String) -> Object:
	for known in ProjectSettings.get_global_class_list():
		if known["class"] == type:
			return (load(str(known["path"])) as GDScript).new()
	return ClassDB.instantiate(type)


func _set_in_inspector(holder: Object, label: String, text: String) -> void:
	var path := label.split(" > ")
	for step in path.slice(0, -1):
		holder = holder.get(step.to_snake_case())
	var property := "rotation_degrees" if label == "Rotation" else path[-1].to_snake_case()
	if property not in holder:
		push_error("the inspector of %s has no %s" % [holder, label])
	elif text.begins_with("new "):
		holder.set(property, _create(text.trim_prefix("new ")))
	elif text.begins_with("#"):
		holder.set(property, Color(text))
	elif text == "on":
		holder.set(property, true)
	elif not text.right(1).is_valid_int():
		holder.set(property, _choices(holder, property).find(text))
	else:
		holder.set(property, str_to_var("Vector3(%s)" % text if "," in text else text))


func _choices(holder: Object, property: String) -> PackedStringArray:
	for known in holder.get_property_list():
		if known["name"] == property:
			return str(known["hint_string"]).split(",")
	return []


func _play() -> void:
	var scene := ResourceLoader.load("res://level.tscn", "", ResourceLoader.CACHE_MODE_REPLACE_DEEP)
	var level := (scene as PackedScene).instantiate()
	var world := level.get_node("SortieWorld") as SortieWorld
	world.lockstep = true
	root.add_child(level)
	for tick in _LONGEST_S * Engine.physics_ticks_per_second:
		await physics_frame
		if tick > 0 and not _is_busy(world):
			break
	await create_timer(0.1).timeout
	# The stand-in for the browser leaves this file.
	while world.get_ships()[0].squad != null and not FileAccess.file_exists("res://shown"):
		OS.delay_msec(10)
		await process_frame


func _is_busy(world: SortieWorld) -> bool:
	var ships := world.get_ships()
	for ship in ships:
		if ship.team != ships[0].team or not (ship as SortiePilot).get_orders().is_empty():
			return true
	return false
