extends "suite.gd"
## Levels and ships in 2D.

const Survey := preload("survey.gd")

const _ELL: PackedVector2Array = [
	Vector2(-80, -80), Vector2(80, -80), Vector2(80, -20), Vector2(-20, -20), Vector2(-20, 80),
	Vector2(-80, 80)
]

var _places: Dictionary[String, Vector3] = {}


func test_each_shape_is_where_godot_has_it() -> void:
	var rectangle := RectangleShape2D.new()
	rectangle.size = Vector2(140.0, 60.0)
	var circle := CircleShape2D.new()
	circle.radius = 60.0
	var capsule := CapsuleShape2D.new()
	capsule.height = 170.0
	capsule.radius = 40.0
	var convex := ConvexPolygonShape2D.new()
	convex.set_point_cloud([Vector2(-70, -40), Vector2(80, -20), Vector2(10, 70)])
	var segment := SegmentShape2D.new()
	segment.a = Vector2(-80.0, 10.0)
	segment.b = Vector2(70.0, -30.0)
	for shape: Shape2D in [rectangle, circle, capsule, convex, segment]:
		add_solid(shape, Vector2(10.0, -5.0), _add_spot(shape.get_class()))
	for mode: int in [CollisionPolygon2D.BUILD_SOLIDS, CollisionPolygon2D.BUILD_SEGMENTS]:
		var polygon := CollisionPolygon2D.new()
		polygon.polygon = _ELL
		polygon.set(&"build_mode", mode)
		var body := StaticBody2D.new()
		body.add_child(polygon)
		_add_spot("polygon %d" % mode).add_child(body)
	var map := _tile_map()
	_add_spot("tile map").add_child(map)
	var boundary := WorldBoundaryShape2D.new()
	boundary.distance = -20.0
	add_solid(boundary, Vector2(0.0, 3000.0))
	_places["boundary"] = Vector3(0.0, 0.0, 3000.0)
	var survey := Survey.new(self, true)
	await survey.compare(_places, 220.0, 8)
	map.erase_cell(Vector2i.ZERO)
	(map.get_parent() as Node2D).rotation = -1.0
	await run_for(0.5)
	await survey.compare({"edited tile map": _places["tile map"]}, 220.0, 8)


func test_each_body_flies_round_a_wall() -> void:
	var wall := RectangleShape2D.new()
	wall.size = Vector2(40.0, 300.0)
	var orders: Dictionary[SortiePilot, SortieOrder] = {}
	for body: Node2D in [RigidBody2D.new(), CharacterBody2D.new(), RigidBody2D.new()]:
		var start := Vector2(0.0, 1000.0 * orders.size())
		add_solid(wall, start + Vector2(400.0, 20.0))
		var pilot := add_pilot(start, 1, body)
		pilot.nose = SortieShip.Nose.UP if orders.size() == 2 else SortieShip.Nose.USUAL
		orders[pilot] = pilot.go_to(start + Vector2(900.0, 0.0))
	await run_for(1.5)
	for pilot in orders:
		var body := pilot.body as Node2D
		var nose := body.transform.x if pilot.nose == SortieShip.Nose.USUAL else -body.transform.y
		expect(nose.x > 0.5, "%s does not face the way that it goes" % body)
	for pilot in orders:
		await expect_outcome(orders[pilot], Outcome.ARRIVED)
		expect(absf(place_of(pilot).x - 900.0) < 40.0, "it is at %s" % place_of(pilot))
	expect_equal(touched, [], "what touched a wall")


func test_a_3d_sheet_is_refused() -> void:
	var pilot := add_pilot(Vector2.ZERO, 1, RigidBody2D.new())
	pilot.vehicle = hover_sheet()
	await run_for(0.1)
	expect_problem("SortiePlanar")
	expect(not pilot.is_in_world(), "it is in the world")


func _add_spot(label: String) -> Node2D:
	var spot := Node2D.new()
	spot.position = Vector2(2000.0 * _places.size(), 300.0)
	spot.rotation = 0.6
	spot.scale = Vector2.ONE * 1.2
	add_child(spot)
	_places[label] = Vector3(spot.position.x, 0.0, spot.position.y)
	return spot


func _tile_map() -> TileMapLayer:
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.tile_size = Vector2i(64, 64)
	map.tile_set.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 64, false, Image.FORMAT_L8))
	atlas.texture_region_size = Vector2i(64, 64)
	map.tile_set.add_source(atlas)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-30, -30), Vector2(30, -5), Vector2(-30, 30)])
	var turned := TileSetAtlasSource.TRANSFORM_TRANSPOSE | TileSetAtlasSource.TRANSFORM_FLIP_H
	map.set_cell(Vector2i.ZERO, 0, Vector2i.ZERO)
	map.set_cell(Vector2i(-1, 0), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_H)
	map.set_cell(Vector2i(-1, -1), 0, Vector2i.ZERO, turned)
	map.set_cell(Vector2i(0, -1), 0, Vector2i.ZERO, TileSetAtlasSource.TRANSFORM_FLIP_V)
	return map
