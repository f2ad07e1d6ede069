extends RefCounted
## Keeps the server's squads in step with the scene's.

signal refused(ship: Node, fault: String)

const _Ledger := preload("../link/ledger.gd")
const _OrderBook := preload("../orders/order_book.gd")
const _OrderDesk := preload("../orders/order_desk.gd")

const _MOST_MEMBERS := 32

var _ledger: _Ledger
var _desk: _OrderDesk
var _by_id: Dictionary[int, SortieSquad] = {}
# A squad's node may be freed before its members'.
var _books: Dictionary[int, _OrderBook] = {}
var _id_by_member: Dictionary[SortieShip, int] = {}
var _changed: Array[int] = []
var _next_id := 1


func _init(ledger: _Ledger, desk: _OrderDesk) -> void:
	_ledger = ledger
	_desk = desk


func find(id: int) -> SortieSquad:
	return _by_id[id] if _by_id.has(id) and is_instance_valid(_by_id[id]) else null


## Puts the ship in the squad that it should be in now, if any.
func enrol(ship: SortieShip) -> void:
	var squad := _squad_of(ship)
	if squad != null and ship in squad._members:
		return
	discharge(ship)
	if squad == null:
		return
	if squad._members.size() == _MOST_MEMBERS:
		refused.emit(ship, "squad %s has %d ships already; split it" % [squad.name, _MOST_MEMBERS])
	elif not squad._members.is_empty() and squad._members[0].team != ship.team:
		refused.emit(ship, "squad %s is of team %d" % [squad.name, squad._members[0].team])
	elif not squad._members.is_empty() and squad._members[0]._roster != ship._roster:
		refused.emit(ship, "squad %s is in another world" % squad.name)
	else:
		if _by_id.find_key(squad) == null:
			_form(squad, ship._roster)
		squad._members.append(ship)
		_note_change(squad.id)
		_id_by_member[ship] = squad.id


func discharge(ship: SortieShip) -> void:
	var squad := find(_id_by_member.get(ship, 0) as int)
	_id_by_member.erase(ship)
	if squad != null:
		squad._members.erase(ship)
		_note_change(squad.id)


func flush() -> void:
	while not _changed.is_empty():
		var id: int = _changed.pop_front()
		var squad := find(id)
		if squad == null or squad._members.is_empty():
			_books[id].end_all(SortieProto.Outcome.CANCELLED)
			_disband(id)
		else:
			_ledger.send_and_keep(_Ledger._Section.SQUADS, id, _change_for(id, squad))


func close() -> void:
	for id: int in _by_id.keys():
		_disband(id)


func _form(squad: SortieSquad, roster: Object) -> void:
	if _by_id.has(squad.id):
		refused.emit(squad, "another squad has id %d, so this one gets a new one" % squad.id)
	while squad.id <= 0 or _by_id.has(squad.id):
		squad.id = _next_id
		_next_id += 1
	_by_id[squad.id] = squad
	_books[squad.id] = squad._book
	squad._changed.connect(_note_change.bind(squad.id))
	_desk.attach(squad._book, roster)
	if squad.engages_at_start and not squad._has_started and squad.get_orders().is_empty():
		squad.engage()
	squad._has_started = true


func _note_change(id: int) -> void:
	if id not in _changed:
		_changed.append(id)


func _disband(id: int) -> void:
	if find(id) != null:
		find(id)._changed.disconnect(_note_change.bind(id))
	_desk.detach(_books[id])
	_by_id.erase(id)
	_books.erase(id)
	_ledger.erase(_Ledger._Section.SQUADS, id)
	_ledger.send(_change_for(id, null))


static func _change_for(id: int, squad: SortieSquad) -> SortieProto.ChangePb:
	var change := SortieProto.ChangePb.new()
	change.set_squad = SortieProto.SetSquadPb.new()
	change.set_squad.squad_id = id
	if squad != null:
		for member in squad.get_members():
			change.set_squad.member_ids.append(member.id)
		change.set_squad.formation = squad.formation
		change.set_squad.spacing_m = squad.spacing_m if squad.spacing_m > 0.0 else NAN
		change.set_squad.hold_fire = squad.holds_fire
	return change


static func _squad_of(ship: SortieShip) -> SortieSquad:
	var family := ship._sheet().family
	if family is SortieObstacleFamily or family is SortieMissileFamily:
		return null
	if is_instance_valid(ship.squad):
		return ship.squad
	var above := ship.get_parent()
	while above != null and above is not SortieSquad:
		above = above.get_parent()
	return above as SortieSquad
