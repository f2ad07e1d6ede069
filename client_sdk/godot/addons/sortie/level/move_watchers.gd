extends RefCounted
## Hidden children that say when their parent has moved, so that a level that stands still costs
## nothing.


## Returns the watcher, which calls [param on_move] until it is freed.
static func attach(node: Node, on_move: Callable) -> Node:
	var watcher: Node = _Watcher2D.new() if node is Node2D else _Watcher3D.new()
	watcher.connect(&"moved", on_move)
	node.add_child(watcher, false, Node.INTERNAL_MODE_BACK)
	return watcher


# Godot sends no second notification until the transform has been read.
class _Watcher3D:
	extends Node3D

	signal moved

	func _notification(what: int) -> void:
		if what == NOTIFICATION_ENTER_TREE:
			set_notify_transform(true)
			get_global_transform()
		elif what == NOTIFICATION_TRANSFORM_CHANGED:
			get_global_transform()
			moved.emit()


class _Watcher2D:
	extends Node2D

	signal moved

	func _notification(what: int) -> void:
		if what == NOTIFICATION_ENTER_TREE:
			set_notify_transform(true)
			get_global_transform()
		elif what == NOTIFICATION_TRANSFORM_CHANGED:
			get_global_transform()
			moved.emit()
