extends "test_script.gd"
## Places the baked hall somewhere in a world, and looks for its landmark in the acoustics.


func run() -> void:
	var acoustics := EarshotScene.new()
	acoustics.update_budget_ms = INF
	root.add_child(acoustics)
	var hall := add_scene("res://levels/hall.tscn")
	hall.transform = Transform3D(Basis(Vector3.UP, 0.7), Vector3(100, -20, 40))
	var level: EarshotLevel = hall.get_node("Level")
	level.bake = load("res://levels/acoustics/hall.bake")
	level.design = load("res://levels/acoustics/hall.design.json")
	var bell: EarshotSource = hall.get_node("Bell")
	bell.stream = AudioStreamGenerator.new()
	bell.play()
	await until(acoustics.is_loaded, "the hall loads")

	# The test has pinned a probe beside the landmark's triangles, as Earshot read them.
	var landmark: Node3D = hall.get_node("Mirror/Turn/Landmark")
	var beside := landmark.global_position + hall.global_basis * Vector3(-1.5, -0.4, 0)
	var nearest_m := INF
	for probe: Vector3 in level.get_probes():
		nearest_m = minf(nearest_m, probe.distance_to(beside))
	expect_near(nearest_m, 0, 0.001, "the distance from the landmark's probe")

	# The landmark ends at z = 2.5, so it hides the bell just inside that edge and not just outside it.
	var ears: Node3D = hall.get_node("Ears")
	for z: float in [1.0, 2.3, 2.7]:
		ears.position = Vector3(1, 1.6, z)
		bell.position = Vector3(5, 1.6, z)
		await frames(3)
		var detour_m: float = bell.get_heard()["path_m"] - bell.get_heard()["distance_m"]
		expect((detour_m > 0.01) == (z < 2.5), "a detour of %f m suits z = %f" % [detour_m, z])

	var gate: EarshotDoor = hall.get_node("Gate")
	gate.leaf.position.x = 0.25
	await frames(2)
	expect_near(gate.openness, 0.25, 0.001, "the sliding door's openness")
