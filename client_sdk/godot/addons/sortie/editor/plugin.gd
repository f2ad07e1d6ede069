@tool
extends EditorPlugin
## What the add-on adds to the editor. Its nodes and resources work without this.

const _Debrief := preload("../explaining/debrief.gd")
const _ExportPlugin := preload("export_plugin.gd")
const _SheetInspector := preload("sheet_inspector.gd")

const _MENU_ITEM := "Open Sortie's Last Debrief"

var _exporter: _ExportPlugin
var _inspector: _SheetInspector


func _enter_tree() -> void:
	_exporter = _ExportPlugin.new()
	_inspector = _SheetInspector.new()
	add_export_plugin(_exporter)
	add_inspector_plugin(_inspector)
	add_tool_menu_item(_MENU_ITEM, _open_last_debrief)


func _exit_tree() -> void:
	remove_tool_menu_item(_MENU_ITEM)
	remove_inspector_plugin(_inspector)
	remove_export_plugin(_exporter)


func _open_last_debrief() -> void:
	var toaster := EditorInterface.get_editor_toaster()
	var recordings := _Debrief.recordings()
	if recordings.is_empty():
		var advice := "There is no recording. Turn on the SortieWorld's Records, and play."
		toaster.push_toast(advice, EditorToaster.SEVERITY_WARNING)
	else:
		toaster.push_toast("Writing the debrief.")
		_Debrief.show(await _Debrief.write(recordings[0]))
