extends RefCounted
## Writes the fields of one Protocol Buffers message.

enum _WireType { VARINT = 0, FIXED64 = 1, DELIMITED = 2, FIXED32 = 5 }

## The seven bits that are left when a number's sign has been shifted out.
const _UNSIGNED_AFTER_SHIFT := (1 << 57) - 1

static var _has_doubles := OS.has_feature("double")

var bytes := PackedByteArray()


## From the bytes of packed vectors, which hold floats or doubles as Godot was built.
static func floats_of(vectors: PackedByteArray) -> PackedFloat32Array:
	if _has_doubles:
		return PackedFloat32Array(Array(vectors.to_float64_array()))
	return vectors.to_float32_array()


static func doubles_of(vectors: PackedByteArray) -> PackedFloat64Array:
	if _has_doubles:
		return vectors.to_float64_array()
	return PackedFloat64Array(Array(vectors.to_float32_array()))


func put_varint(field: int, value: int) -> void:
	_append_varint(field << 3 | _WireType.VARINT)
	_append_varint(value)


func put_bool(field: int, value: bool) -> void:
	put_varint(field, int(value))


func put_float(field: int, value: float) -> void:
	_append_varint(field << 3 | _WireType.FIXED32)
	bytes.resize(bytes.size() + 4)
	bytes.encode_float(bytes.size() - 4, value)


func put_double(field: int, value: float) -> void:
	_append_varint(field << 3 | _WireType.FIXED64)
	bytes.resize(bytes.size() + 8)
	bytes.encode_double(bytes.size() - 8, value)


func put_bytes(field: int, value: PackedByteArray) -> void:
	_append_varint(field << 3 | _WireType.DELIMITED)
	_append_varint(value.size())
	bytes.append_array(value)


func put_string(field: int, value: String) -> void:
	put_bytes(field, value.to_utf8_buffer())


func put_vec3(field: int, value: Vector3) -> void:
	var message := PackedByteArray()
	message.resize(3 * 9)
	for axis in 3:
		message[9 * axis] = (axis + 1) << 3 | _WireType.FIXED64
		message.encode_double(9 * axis + 1, value[axis])
	put_bytes(field, message)


func put_quat(field: int, value: Quaternion) -> void:
	var message := PackedByteArray()
	message.resize(4 * 5)
	var parts := Vector4(value.x, value.y, value.z, value.w)
	for part in 4:
		message[5 * part] = (part + 1) << 3 | _WireType.FIXED32
		message.encode_float(5 * part + 1, parts[part])
	put_bytes(field, message)


func put_floats(field: int, values: PackedFloat32Array) -> void:
	put_bytes(field, values.to_byte_array())


func put_doubles(field: int, values: PackedFloat64Array) -> void:
	put_bytes(field, values.to_byte_array())


func put_fixed32s(field: int, values: PackedInt32Array) -> void:
	put_bytes(field, values.to_byte_array())


func put_fixed64s(field: int, values: PackedInt64Array) -> void:
	put_bytes(field, values.to_byte_array())


func put_varints(field: int, values: PackedInt64Array) -> void:
	var before := bytes
	bytes = PackedByteArray()
	for value in values:
		_append_varint(value)
	var column := bytes
	bytes = before
	put_bytes(field, column)


func _append_varint(value: int) -> void:
	while value < 0 or value > 0x7f:
		bytes.append(value & 0x7f | 0x80)
		value = value >> 7 & _UNSIGNED_AFTER_SHIFT
	bytes.append(value)
