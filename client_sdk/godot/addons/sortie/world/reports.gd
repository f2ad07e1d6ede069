extends RefCounted
## The shots, hits and contacts since the last tick. They are only hints, so while the world has no
## server they are dropped.

var _next := SortieProto.TickPb.new()


func add_shot(shooter_id: int, position: Vector3, velocity: Vector3) -> void:
	var shot := SortieProto.ShotPb.new()
	shot.shooter_id = shooter_id
	shot.position = position
	shot.velocity = velocity
	_next.shots.append(shot)


func add_hit(ship_id: int, shooter_id: int) -> void:
	var hit := SortieProto.HitPb.new()
	hit.ship_id = ship_id
	hit.shooter_id = shooter_id
	_next.hits.append(hit)


func add_contact(ship_id: int, other_id: int) -> void:
	var contact := SortieProto.ContactPb.new()
	contact.ship_id = ship_id
	contact.other_id = other_id
	_next.contacts.append(contact)


func shift_origin(origin: Vector3) -> void:
	for shot in _next.shots:
		shot.position -= origin


## A tick with nothing but the reports.
func take() -> SortieProto.TickPb:
	var tick := _next
	_next = SortieProto.TickPb.new()
	return tick
