extends RefCounted
## Keeps each pilot's newest memory, for a saved game and for the next server.

const _Ledger := preload("../link/ledger.gd")

## As on the server. A much longer one would end the stream.
const MOST_BYTES := 256 * 1024

var _ledger: _Ledger


func _init(ledger: _Ledger) -> void:
	_ledger = ledger


## Returns false for one that is too long to be a memory.
func send(pilot: SortiePilot) -> bool:
	pilot._has_memory_to_load = false
	if pilot._memory.size() > MOST_BYTES:
		pilot._memory = PackedByteArray()
		return false
	forget(pilot)
	_ledger.send_and_keep(_Ledger._Section.MEMORIES, pilot.id, _change_for(pilot))
	return true


## [param epoch] is the ledger's, at the tick that the memory is of.
func take(pilot: SortiePilot, data: PackedByteArray, tick: int, epoch: int) -> void:
	if pilot == null or tick < pilot._memory_tick or pilot._has_memory_to_load:
		return
	pilot._memory = data
	_ledger.keep(_Ledger._Section.MEMORIES, pilot.id, _change_for(pilot), epoch)
	if tick >= pilot._teleport_tick:
		_ledger.erase(_Ledger._Section.TELEPORTS, pilot.id)


func forget(pilot: SortiePilot) -> void:
	pilot._memory_tick = _ledger.next_tick
	_ledger.erase(_Ledger._Section.MEMORIES, pilot.id)
	_ledger.erase(_Ledger._Section.TELEPORTS, pilot.id)


## Until a newer memory comes, a new server must hear of this after the old one.
func note_teleport(pilot: SortiePilot, change: SortieProto.ChangePb) -> void:
	pilot._teleport_tick = _ledger.next_tick
	_ledger.keep(_Ledger._Section.TELEPORTS, pilot.id, change)


static func _change_for(pilot: SortiePilot) -> SortieProto.ChangePb:
	var change := SortieProto.ChangePb.new()
	change.load_memory = SortieProto.MemoryPb.new()
	change.load_memory.ship_id = pilot.id
	change.load_memory.data = pilot._memory
	return change
