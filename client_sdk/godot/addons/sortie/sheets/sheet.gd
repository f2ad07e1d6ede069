@tool
@abstract
@icon("../icons/sheet.svg")
class_name SortieSheet
extends Resource
## A data sheet, a doctrine, or a part of either.
##
## A property with a tick box is null while it is not ticked, and the server then takes its default.
## A ship reads its sheet when it enters the world.

const _SheetField := preload("sheet_field.gd")
const _Writer := preload("../link/wire_writer.gd")

static var _fields_by_class: Dictionary[int, Array] = {}


func _validate_property(property: Dictionary) -> void:
	var property_name: StringName = property["name"]
	for field in _all_fields():
		if field.name == property_name:
			field.describe(property, get(property_name))


## What is missing or out of range, a sentence each.
func faults(path := "") -> PackedStringArray:
	var found := PackedStringArray()
	for field in _all_fields():
		var value: Variant = get(field.name)
		if value == null and not field.is_required:
			continue
		if field.kind == _SheetField._Kind.CHOICE and not is_instance_of(value, field.chosen):
			continue
		var fault := field.fault_in(value)
		if not fault.is_empty():
			found.append("%s%s %s" % [path, field.name, fault])
		var values := _each_of(value)
		for i in values.size():
			var label := path + field.name + ("[%d]" % i if value is Array else "")
			if values[i] is SortieSheet:
				var part: SortieSheet = values[i]
				found.append_array(part.faults(label + "."))
			elif values[i] == null:
				found.append(label + " is empty; fill it in, or remove it")
	return found


## As the protocol's message.
func to_bytes() -> PackedByteArray:
	var out := _Writer.new()
	for field in _all_fields():
		var values: Variant = get(field.name)
		if values == null:
			continue
		for value: Variant in _each_of(values):
			if field.kind == _SheetField._Kind.CHOICE and not is_instance_of(value, field.chosen):
				continue
			if field.numbers.size() == 1:
				_put(out, field, value)
			else:
				# A part that comes several times is merged.
				var part := _Writer.new()
				_put(part, field, value)
				out.put_bytes(field.numbers[0], part.bytes)
	return out.bytes


@abstract func _fields() -> Array[_SheetField]


func _all_fields() -> Array[_SheetField]:
	var of_class := (get_script() as Script).get_instance_id()
	if not _fields_by_class.has(of_class):
		_fields_by_class[of_class] = _fields()
	return _fields_by_class[of_class]


static func _each_of(value: Variant) -> Array:
	if value is Array:
		return value
	return [] if value == null else [value]


static func _put(out: _Writer, field: _SheetField, value: Variant) -> void:
	var number := field.numbers[-1]
	if field.is_number():
		var amount: float = value
		if field.is_optional() or amount != field.fill:
			out.put_float(number, amount)
	elif value is SortieSheet:
		var part: SortieSheet = value
		out.put_bytes(number, part.to_bytes())
	elif value is String:
		if not str(value).is_empty():
			out.put_string(number, str(value))
	elif value or (field.is_optional() and value != null):
		var whole: int = type_convert(value, TYPE_INT)
		out.put_varint(number, whole)
