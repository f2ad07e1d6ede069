# Generated from proto/ by ./dev generate. Do not edit.
class_name SortieAirfield
extends RefCounted
## Where aircraft take off, land and park. With parking alone, it is a base for ships that need no
## runway. All positions are on the surface, which the host also sends as part of the level. Using a
## name again replaces it. A world has at most 1,000.

@warning_ignore_start("shadowed_global_identifier", "shadowed_variable_base_class")

## Up to 256 bytes.
var name: String = ""
## It takes this team and its allies. Default 0: every team.
var team: int = 0
## Up to 16.
var runways: Array[SortieRunway] = []
## Up to 1,000 points in all. They join each other, and the runways, where they cross or come
## within 5 m.
var taxiways: Array[SortieTaxiway] = []
## 1 to 256. With a runway, each must be within 200 m of a taxiway or a runway, to whose nearest
## point it is joined in a straight line.
var parking: Array[SortieParking] = []


func to_bytes() -> PackedByteArray:
	var out := SortieProto._Writer.new()
	if not name.is_empty():
		out.put_string(1, name)
	if team != 0:
		out.put_varint(2, team)
	for each in runways:
		out.put_bytes(3, each.to_bytes())
	for each in taxiways:
		out.put_bytes(4, each.to_bytes())
	for each in parking:
		out.put_bytes(5, each.to_bytes())
	return out.bytes
