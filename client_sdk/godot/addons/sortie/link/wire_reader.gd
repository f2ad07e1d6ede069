extends RefCounted
## Reads Protocol Buffers from one frame. On a damaged frame it sets [member is_damaged] and moves
## past the end, so that every loop over fields stops.

const _WireType := preload("wire_writer.gd")._WireType

var at := 0
var is_damaged := false

var _bytes: PackedByteArray
var _size: int


func _init(bytes: PackedByteArray) -> void:
	_bytes = bytes
	_size = bytes.size()


func take_varint() -> int:
	if at < _size and _bytes[at] < 0x80:
		at += 1
		return _bytes[at - 1]
	var value := 0
	var shift := 0
	while at < _size and shift < 64:
		var byte := _bytes[at]
		at += 1
		value |= (byte & 0x7f) << shift
		if byte < 0x80:
			return value
		shift += 7
	_give_up()
	return 0


func take_bool() -> bool:
	return take_varint() != 0


func take_float() -> float:
	return _bytes.decode_float(at - 4) if _advance(4) else 0.0


func take_double() -> float:
	return _bytes.decode_double(at - 8) if _advance(8) else 0.0


## Reads a length, and returns where that many bytes end.
func enter() -> int:
	var length := take_varint()
	if length < 0 or length > _size - at:
		_give_up()
		return at
	return at + length


func take_bytes() -> PackedByteArray:
	return _take_cells(1)


func take_string() -> String:
	return _take_cells(1).get_string_from_utf8()


func take_floats() -> PackedFloat32Array:
	return _take_cells(4).to_float32_array()


func take_doubles() -> PackedFloat64Array:
	return _take_cells(8).to_float64_array()


func take_fixed64s() -> PackedInt64Array:
	return _take_cells(8).to_int64_array()


func take_varints() -> PackedInt64Array:
	var until := enter()
	# Nearly always, each value is one byte, and no loop is needed.
	var each_byte := Array(_bytes.slice(at, until))
	if not each_byte.is_empty() and each_byte.max() < 0x80:
		at = until
		return PackedInt64Array(each_byte)
	var values := PackedInt64Array()
	while at < until:
		values.append(take_varint())
	return values


func take_vec3() -> Vector3:
	var until := enter()
	var value := Vector3.ZERO
	while at < until:
		var tag := take_varint()
		if tag & 7 == _WireType.FIXED64 and tag >> 3 in [1, 2, 3]:
			value[(tag >> 3) - 1] = take_double()
		else:
			skip(tag)
	return value


## Passes over a field from a later version of the protocol.
func skip(tag: int) -> void:
	match tag & 7:
		_WireType.VARINT:
			take_varint()
		_WireType.FIXED64:
			_advance(8)
		_WireType.DELIMITED:
			at = enter()
		_WireType.FIXED32:
			_advance(4)
		_:
			_give_up()


func _take_cells(cell_bytes: int) -> PackedByteArray:
	var until := enter()
	if is_damaged or (until - at) % cell_bytes != 0:
		_give_up()
		return PackedByteArray()
	var cells := _bytes.slice(at, until)
	at = until
	return cells


func _advance(count: int) -> bool:
	at += count
	if at > _size:
		_give_up()
	return not is_damaged


func _give_up() -> void:
	is_damaged = true
	at = _size + 1
