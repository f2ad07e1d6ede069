@tool
extends RefCounted
## How one property of a sheet is checked, shown and written.

enum _Kind { PLAIN, NUMBER, OPTIONAL_NUMBER, OPTIONAL_FLAG, CHOICE }

const _SheetField := preload("sheet_field.gd")

var name: StringName
## Its number in the message, after that of the part that holds it, if there is one.
var numbers: PackedInt32Array
var kind := _Kind.PLAIN
var is_required := false
var least := -INF
var most := INF
var unit := ""
## What the server takes for a number that is left out, and where an optional one starts.
var fill: Variant = null
## For a choice, the class that has this number.
var chosen: Script


static func plain(property: StringName, place: PackedInt32Array) -> _SheetField:
	var field := _SheetField.new()
	field.name = property
	field.numbers = place
	return field


static func required(property: StringName, place: PackedInt32Array) -> _SheetField:
	var field := plain(property, place)
	field.is_required = true
	return field


static func choice(property: StringName, place: PackedInt32Array, type: Script) -> _SheetField:
	var field := plain(property, place)
	field.kind = _Kind.CHOICE
	field.chosen = type
	return field


static func number(
	property: StringName, place: PackedInt32Array, low: float, high: float, suffix: String,
	usual: float
) -> _SheetField:
	var field := plain(property, place)
	field.kind = _Kind.NUMBER
	field.least = low
	field.most = high
	field.unit = suffix
	field.fill = usual
	return field


static func required_number(
	property: StringName, place: PackedInt32Array, low: float, high: float, suffix: String
) -> _SheetField:
	var field := number(property, place, low, high, suffix, NAN)
	field.is_required = true
	return field


static func optional_number(
	property: StringName, place: PackedInt32Array, low: float, high: float, suffix: String,
	usual: float
) -> _SheetField:
	var field := number(property, place, low, high, suffix, usual)
	field.kind = _Kind.OPTIONAL_NUMBER
	return field


static func optional_flag(
	property: StringName, place: PackedInt32Array, usual: bool
) -> _SheetField:
	var field := plain(property, place)
	field.kind = _Kind.OPTIONAL_FLAG
	field.fill = usual
	return field


func is_optional() -> bool:
	return kind == _Kind.OPTIONAL_NUMBER or kind == _Kind.OPTIONAL_FLAG


func is_number() -> bool:
	return kind == _Kind.NUMBER or kind == _Kind.OPTIONAL_NUMBER


## What is wrong with a value, as the end of a sentence, or nothing.
func fault_in(value: Variant) -> String:
	if value == null:
		return "is required" if is_required else ""
	if kind == _Kind.OPTIONAL_FLAG and typeof(value) != TYPE_BOOL:
		return "must be true, false or null"
	if not is_number():
		return ""
	if typeof(value) != TYPE_FLOAT and typeof(value) != TYPE_INT:
		return "must be a number or null"
	var amount: float = value
	if amount >= least and amount <= most:
		return ""
	return ("is %s; use %s to %s %s" % [amount, least, most, unit]).strip_edges()


## Has an optional property shown, and stored if it is set. Gives a number its unit and its range.
func describe(property: Dictionary, value: Variant) -> void:
	const LONGEST_SLIDER := 360.0
	if is_optional():
		property["type"] = TYPE_FLOAT if is_number() else TYPE_BOOL
		property["usage"] = PROPERTY_USAGE_EDITOR | PROPERTY_USAGE_SCRIPT_VARIABLE
		if value != null:
			property["usage"] |= PROPERTY_USAGE_STORAGE
	if is_number():
		var hint := "%f,%f,0.001" % [minf(least, 0.0), most]
		if most - least > LONGEST_SLIDER:
			hint += ",hide_slider"
		property["hint"] = PROPERTY_HINT_RANGE
		property["hint_string"] = hint + (",suffix:" + unit if unit else "")
