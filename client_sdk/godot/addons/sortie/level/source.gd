@abstract
extends RefCounted
## A node that is solid, and how to read it. sources.gd picks the class for each kind.

const _Form := preload("form.gd")
const _Forms := preload("forms.gd")

const IGNORED := &"sortie_ignore"
const DOORS := &"sortie_door"
## A ship's body is no part of the level, even if it is a static one.
const SHIP_BODIES := &"_sortie_ship_bodies"

var node: Node
## The layers that ships collide with.
var solid_layers := 0
## Its forms, by a name that is its own within the node, and where each is in the node's frame.
var forms: Dictionary[String, _Form] = {}
var poses: Dictionary[String, Transform3D] = {}
## The names of those that have come, gone or changed, until the level has passed that on.
var changed_parts: Dictionary[String, bool] = {}
## The resources whose changes change it.
var resources: Dictionary[Resource, bool] = {}


## The collision layers that it is on, or 0 while it is switched off.
@abstract func layers() -> int


## Differs after any change that neither moves the node nor changes one of [member resources].
@abstract func fingerprint() -> Array


## Brings the forms, the poses and the resources up to date.
@abstract func read(from: _Forms) -> void


## Does a share of any searching that the fingerprint needs. Returns its cost; one shape is 1.
func look() -> float:
	return 1.0


func clear() -> void:
	for part: String in forms.keys():
		_remove(part)
	resources.clear()


func is_solid_in(root: Node) -> bool:
	var above := node
	while above != null and not (above.is_in_group(IGNORED) or above.is_in_group(SHIP_BODIES)):
		if above == root:
			return layers() & solid_layers != 0
		above = above.get_parent()
	return false


## The nearest node at or above it that is marked as a door, or null.
func door() -> Node:
	var above := node
	while above != null and not above.is_in_group(DOORS):
		above = above.get_parent()
	return above


func _add(part: String, form: _Form, pose := Transform3D.IDENTITY) -> void:
	if form != null:
		forms[part] = form
		poses[part] = pose
		changed_parts[part] = true


func _remove(part: String) -> void:
	if forms.erase(part):
		poses.erase(part)
		changed_parts[part] = true
