extends SceneTree
## Runs the tests of one suite: godot --headless --fixed-fps 60 -s tests/run.gd -- SUITE [TEST]

const Suite := preload("suite.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var script := load("res://tests/%s_suite.gd" % arguments[0]) as GDScript
	if script == null or not script.can_instantiate():
		quit(1)
		return
	var failures := 0
	var runs := 0
	await process_frame
	for method in script.get_script_method_list():
		var test: String = method["name"]
		if test.begins_with("test_") and (arguments.size() == 1 or arguments[1] in test):
			var suite: Suite = script.new()
			root.add_child(suite)
			await suite.call(test)
			suite.finish()
			for failure in suite.failures:
				print("FAILED %s: %s" % [test, failure])
			failures += suite.failures.size()
			runs += 1
			suite.queue_free()
			await process_frame
	print("%d tests, %d failures" % [runs, failures])
	quit(1 if failures > 0 or runs == 0 else 0)
