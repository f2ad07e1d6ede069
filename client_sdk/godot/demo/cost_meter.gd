extends Node
## Measures the processor time that the add-on takes on each physics tick.
##
## The clock also runs while the system has given the core to another program, as it may to the
## server that the tick has just woken. Linux counts that wait, so there it is taken off.

const _SCHEDULER_COUNTS := "/proc/thread-self/schedstat"

var _world: SortieWorld
var _costs_usec := PackedFloat64Array()
var _waited_before_usec := 0.0


func _init(world: SortieWorld = null) -> void:
	_world = world


func _ready() -> void:
	process_physics_priority = _world.process_physics_priority + 1
	get_tree().physics_frame.connect(_note_start)


func _physics_process(_delta: float) -> void:
	var waited_usec := _waited_usec() - _waited_before_usec
	# A wait that was longer than the tick was not in it.
	if _world.has_server() and waited_usec < _world.last_tick_usec:
		_costs_usec.append(_world.last_tick_usec - waited_usec)


## The cost that this share of the ticks stayed under.
func percentile_ms(share: float) -> float:
	_costs_usec.sort()
	return _costs_usec[int(share * _costs_usec.size())] / 1000.0


func mean_ms() -> float:
	var total_usec := 0.0
	for cost in _costs_usec:
		total_usec += cost
	return total_usec / _costs_usec.size() / 1000.0


func _note_start() -> void:
	_waited_before_usec = _waited_usec()


func _waited_usec() -> float:
	var counts := FileAccess.open(_SCHEDULER_COUNTS, FileAccess.READ)
	return counts.get_line().get_slice(" ", 1).to_int() / 1000.0 if counts != null else 0.0
