@tool
extends EditorInspectorPlugin
## Gives each optional property of a sheet a tick box. Unticked, the server's default applies.

const _SheetField := preload("../sheets/sheet_field.gd")


func _can_handle(object: Object) -> bool:
	return object is SortieSheet


func _parse_property(
	object: Object,
	_type: Variant.Type,
	name: String,
	_hint_type: PropertyHint,
	_hint_string: String,
	_usage_flags: int,
	_wide: bool,
) -> bool:
	for field in (object as SortieSheet)._all_fields():
		if field.name == name and field.is_optional():
			add_property_editor(name, _OptionalEditor.new(field))
			return true
	return false


class _OptionalEditor:
	extends EditorProperty

	var _field: _SheetField
	var _tick := CheckBox.new()
	var _number := EditorSpinSlider.new()
	var _flag := CheckButton.new()

	func _init(field: _SheetField) -> void:
		_field = field
		_tick.toggled.connect(_on_ticked)
		_number.min_value = minf(field.least, 0.0)
		_number.max_value = field.most
		_number.step = 0.001
		_number.suffix = field.unit
		_number.flat = true
		_number.set(&"hide_slider", true)
		_number.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		_number.value_changed.connect(_set_value)
		_flag.toggled.connect(_set_value)
		var row := HBoxContainer.new()
		for control: Control in [_tick, _number, _flag]:
			row.add_child(control)
			add_focusable(control)
		add_child(row)

	func _update_property() -> void:
		var value: Variant = get_edited_object().get(get_edited_property())
		_tick.set_pressed_no_signal(value != null)
		_tick.text = "Override" if value == null else ""
		_number.visible = value != null and _field.is_number()
		_flag.visible = value != null and not _field.is_number()
		if _number.visible:
			_number.set_value_no_signal(value as float)
		elif _flag.visible:
			_flag.set_pressed_no_signal(value as bool)

	func _set_read_only(is_locked: bool) -> void:
		_tick.disabled = is_locked
		_flag.disabled = is_locked
		_number.read_only = is_locked

	func _on_ticked(is_ticked: bool) -> void:
		_set_value(_field.fill if is_ticked else null)

	func _set_value(value: Variant) -> void:
		emit_changed(get_edited_property(), value)
