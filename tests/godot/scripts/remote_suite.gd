extends "suite.gd"
## Servers that the test starts on loopback, as an operator would elsewhere.

const Addresses := preload("res://addons/sortie/link/addresses.gd")
const Stream := preload("res://addons/sortie/link/stream.gd")

const _TOKEN := "a+token/of>the?test~~~"
const _GOAL := Vector3(0.0, 0.0, -200.0)

var _servers: Array[Dictionary] = []


func _exit_tree() -> void:
	for server in _servers:
		if OS.is_process_running(server["pid"] as int):
			OS.kill(server["pid"] as int)


func test_a_token_over_tls() -> void:
	var crypto := Crypto.new()
	var key := crypto.generate_rsa(2048)
	var certificate := crypto.generate_self_signed_certificate(
		key, "CN=localhost,O=Test,C=US", "20200101000000", "20990101000000"
	)
	key.save("user://server.key")
	certificate.save("user://server.crt")
	var flags := ["--tls-key", _path("server.key"), "--tls-cert", _path("server.crt")]
	world.address = _start(flags + _token_flags()).replace("ws://", "wss://")
	world.tls = TLSOptions.client(certificate, "localhost")
	world.token = _TOKEN
	await expect_outcome(add_pilot(Vector3.ZERO).go_to(_GOAL), Outcome.ARRIVED)


func test_a_wrong_token_is_final_and_is_not_repeated() -> void:
	world.address = _start(_token_flags())
	world.token = "some-other-long-token"
	var reason: String = await world.failed
	expect("token" in reason and world.token not in reason, "the reason is: " + reason)


func test_a_browsers_way_to_show_the_token() -> void:
	var socket := WebSocketPeer.new()
	socket.supported_protocols = Stream.protocols_for(_TOKEN)
	socket.connect_to_url(_start(_token_flags()))
	while socket.get_ready_state() == WebSocketPeer.STATE_CONNECTING:
		socket.poll()
	var request := SortieProto.FlyRequestPb.new()
	request.open = world._opening(1.0, false)
	socket.send(request.to_bytes())
	while socket.get_available_packet_count() == 0:
		socket.poll()
	var frame := socket.get_packet()
	var response := SortieProto.FlyResponsePb.read(SortieProto._Reader.new(frame), frame.size())
	expect(response.greeting != null, "it was not greeted")


func test_which_addresses_may_have_a_token() -> void:
	for url: String in ["ws://127.0.0.1:1", "ws://localhost:1", "ws://[::1]:1", "wss://a.test"]:
		expect_equal(Addresses.fault(url, "secret", false), "", url)
	for url: String in ["ws://a.test:1", "ws://127.a.test:1", "ws://localhost:1, ws://192.0.2.1:1"]:
		expect("in clear" in Addresses.fault(url, "secret", false), url + " is let through")
		expect_equal(
			Addresses.fault(url, "secret", true) + Addresses.fault(url, "", false), "", url
		)
	for url: String in ["a.test:7678", "ws://127.0.0.1:1@a.test", "wss://a.test/?token=secret"]:
		var fault := Addresses.fault(url, "", true)
		expect(not fault.is_empty() and "secret" not in fault, url + " gives: " + fault)


func test_moves_from_a_draining_a_frozen_and_a_dead_replica() -> void:
	var urls := PackedStringArray()
	for i in 4:
		urls.append(_start([]))
	world.address = ", ".join(urls)
	var order := add_pilot(Vector3.ZERO).go_to(2.0 * _GOAL)
	var causes: Dictionary[String, String] = {"TERM": "draining", "STOP": "silent", "KILL": "broke"}
	for signal_name in causes:
		await run_for(1.0)
		var at := urls.find(world._session.connection.stream.url)
		send_signal(_servers[at]["pid"] as int, signal_name)
		await world.connected
		await run_for(0.1)
		expect_problem(causes[signal_name])
	await expect_outcome(order, Outcome.ARRIVED)


func test_what_one_server_left_out_is_not_sent_to_the_next() -> void:
	world.address = _start(["--max-ships", "1", "--max-pieces", "1"]) + "," + _start([])
	var pilot := add_pilot(Vector3.ZERO)
	var extra := add_pilot(Vector3.UP * 50.0)
	add_solid(box(Vector3.ONE), Vector3.DOWN * 50.0)
	add_solid(box(Vector3.ONE * 40.0), _GOAL).get_parent().set(&"collision_layer", 2)
	await run_for(0.5)
	expect_problem("ship 2")
	expect_problem("pieces")
	expect_equal([pilot.is_in_world(), extra.is_in_world()], [true, false], "who is in the world")
	send_signal(_servers[0]["pid"] as int, "KILL")
	await world.connected
	await expect_outcome(pilot.go_to(_GOAL), Outcome.ARRIVED)
	expect_problem("has left the server")
	expect_equal(world.get_ships(), [pilot], "the ships")


func _path(file: String) -> String:
	return ProjectSettings.globalize_path("user://" + file)


func _token_flags() -> Array:
	FileAccess.open("user://tokens", FileAccess.WRITE).store_line(_TOKEN)
	return ["--token-file", _path("tokens")]


func _start(flags: Array) -> String:
	var doors := ["--listen", "127.0.0.1:0", "--ws-listen", "127.0.0.1:0", "--log-level", "error"]
	_servers.append(OS.execute_with_pipe(OS.get_environment("SORTIE_SERVER"), doors + flags))
	var output: FileAccess = _servers[-1]["stdio"]
	for i in 2:
		var line := output.get_line()
		if line.begins_with("websocket on "):
			return "ws://" + line.get_slice(" ", 2)
	expect(false, "the server did not start")
	return "ws://127.0.0.1:0"
