extends RefCounted
## The server's requests for tiles of terrain, until the game has given their heights.

## More would make one frame late.
const _MOST_TILES_A_TICK := 2

## As SortieWorld.terrain_height.
var height_at := Callable()

var _waiting: Array[SortieProto.TileRequestPb] = []


func clear() -> void:
	_waiting.clear()


func take(reply: SortieProto.ReplyPb) -> void:
	for i in range(_waiting.size() - 1, -1, -1):
		if _waiting[i].id in reply.withdrawn_tiles:
			_waiting.remove_at(i)
	_waiting.append_array(reply.tile_requests)


## Those that are not ready go to the back of the queue.
func take_filled() -> Array[PackedByteArray]:
	var changes: Array[PackedByteArray] = []
	for i in mini(_MOST_TILES_A_TICK, _waiting.size()):
		var request: SortieProto.TileRequestPb = _waiting.pop_front()
		var tile := _fill(request)
		if tile == null:
			_waiting.append(request)
			continue
		var change := SortieProto.ChangePb.new()
		change.tile = tile
		changes.append(change.to_bytes())
	return changes


func _fill(request: SortieProto.TileRequestPb) -> SortieProto.TilePb:
	if not height_at.is_valid():
		return null
	var tile := SortieProto.TilePb.new()
	tile.id = request.id
	for i in range(0, request.places.size(), 3):
		var height: float = height_at.call(request.places[i], request.places[i + 2])
		if is_nan(height):
			return null
		tile.heights.append(height)
	return tile
