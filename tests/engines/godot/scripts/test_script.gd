extends SceneTree
## The base of the scripts that the tests run in Godot. A script passes if it prints "Finished" and no error.

## A wait that takes this long has failed. No test depends on being faster.
const PATIENCE_MS := 120_000


func _initialize() -> void:
	await process_frame
	await Callable(self, &"run").call()
	print("Finished")
	quit()


func expect(is_true: bool, claim: String) -> void:
	if not is_true:
		push_error("This is not so: " + claim)


func expect_near(actual: float, wanted: float, tolerance: float, subject: String) -> void:
	expect(absf(actual - wanted) <= tolerance, "%s is %f, within %f of %f" % [subject, actual, tolerance, wanted])


func until(condition: Callable, claim: String) -> void:
	var deadline_ms := Time.get_ticks_msec() + PATIENCE_MS
	await process_frame
	while not condition.call() and Time.get_ticks_msec() < deadline_ms:
		await process_frame
	var is_met: bool = condition.call()
	expect(is_met, claim)


func frames(count: int) -> void:
	for frame: int in count:
		await process_frame


func add_scene(path: String) -> Node3D:
	var packed: PackedScene = load(path)
	var scene: Node3D = packed.instantiate()
	root.add_child(scene)
	return scene


## Returns an effect that records what Godot's mixer gives to the speakers.
func add_capture(length_s: float) -> AudioEffectCapture:
	var capture := AudioEffectCapture.new()
	capture.buffer_length = length_s
	AudioServer.add_bus_effect(0, capture)
	return capture
