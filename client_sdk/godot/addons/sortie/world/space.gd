@tool
extends RefCounted
## Lays Godot's 2D plane into the 3D space that pilots fly in: (x, y) is (x, 0, y), seen from above.


## From a Vector3, a Vector2 or a node's position. Anything else gives NAN.
static func vector_of(value: Variant) -> Vector3:
	if typeof(value) == TYPE_VECTOR3 or typeof(value) == TYPE_VECTOR3I:
		return value
	if typeof(value) == TYPE_VECTOR2 or typeof(value) == TYPE_VECTOR2I:
		var flat: Vector2 = value
		return lifted(flat)
	if is_instance_valid(value) and (value is Node3D or value is Node2D):
		var node: Node = value
		return pose_of(node).origin
	return Vector3(NAN, NAN, NAN)


static func lifted(flat: Vector2) -> Vector3:
	return Vector3(flat.x, 0.0, flat.y)


static func flattened(vector: Vector3) -> Vector2:
	return Vector2(vector.x, vector.z)


static func lifted_pose(flat: Transform2D) -> Transform3D:
	return Transform3D(lifted(flat.x), Vector3.UP, lifted(flat.y), lifted(flat.origin))


## The global transform of a Node3D or a Node2D.
static func pose_of(node: Node) -> Transform3D:
	if node is Node2D:
		return lifted_pose((node as Node2D).global_transform)
	return (node as Node3D).global_transform


static func local_pose_of(node: Node) -> Transform3D:
	if node is Node2D:
		return lifted_pose((node as Node2D).transform)
	return (node as Node3D).transform
