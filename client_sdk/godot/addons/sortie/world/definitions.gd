extends RefCounted
## Names each different sheet once. Ships with equal sheets share what their pilots learn.

const _Ledger := preload("../link/ledger.gd")

var _ledger: _Ledger
var _vehicles: Dictionary[PackedByteArray, String] = {}
var _doctrines: Dictionary[PackedByteArray, String] = {}
var _count := 0


func _init(ledger: _Ledger) -> void:
	_ledger = ledger


## [param hull] is for a sheet that has none.
func vehicle_name(sheet: SortieVehicle, hull: SortieHull) -> String:
	var bytes := sheet.to_bytes()
	if hull != null:
		var addition := SortieVehicle.new()
		addition.hull = hull
		bytes += addition.to_bytes()
	if not _vehicles.has(bytes):
		var change := SortieProto.ChangePb.new()
		change.define_vehicle = SortieProto.DefineVehiclePb.new()
		change.define_vehicle.name = _new_name(sheet, "vehicle")
		change.define_vehicle.type = bytes
		_vehicles[bytes] = change.define_vehicle.name
		_ledger.send_and_keep(_Ledger._Section.DEFINITIONS, _vehicles[bytes], change)
	return _vehicles[bytes]


func doctrine_name(doctrine: SortieDoctrine) -> String:
	var bytes := doctrine.to_bytes()
	if not _doctrines.has(bytes):
		var change := SortieProto.ChangePb.new()
		change.define_doctrine = SortieProto.DefineDoctrinePb.new()
		change.define_doctrine.name = _new_name(doctrine, "doctrine")
		change.define_doctrine.doctrine = bytes
		_doctrines[bytes] = change.define_doctrine.name
		_ledger.send_and_keep(_Ledger._Section.DEFINITIONS, _doctrines[bytes], change)
	return _doctrines[bytes]


## The server has refused it. A later ship with the same sheet tries again, and so hears why.
func omit(name: String, tick: int) -> void:
	_ledger.omit(_Ledger._Section.DEFINITIONS, name, tick)
	for names: Dictionary in [_vehicles, _doctrines]:
		if names.find_key(name) != null:
			names.erase(names.find_key(name))


func _new_name(sheet: SortieSheet, usual: String) -> String:
	const LONGEST := 48
	var label := sheet.resource_name
	if label.is_empty() and not sheet.is_built_in():
		label = sheet.resource_path.get_file().get_basename()
	_count += 1
	return "%s %d" % [usual if label.is_empty() else label.left(LONGEST), _count]
