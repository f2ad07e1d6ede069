extends SceneTree
## A game that has started another program, as one does to show a debrief.


func _initialize() -> void:
	var world := SortieWorld.new()
	root.add_child(world)
	await world.connected
	# It outlasts the time that the server is given to end.
	OS.create_process("sleep", ["12"])
	print("server ", world.get_server_process_id())
