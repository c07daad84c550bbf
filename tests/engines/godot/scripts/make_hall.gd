extends "test_script.gd"
## Makes a scene with one of each kind of geometry, saves it, and writes it as an Earshot project.

const ProjectWriter := preload("res://addons/earshot/editor/project_writer.gd")

const PATH := "res://levels/hall.tscn"
const PROJECT := "res://levels/earshot/hall.earshot"

var _hall := Node3D.new()


func run() -> void:
	_hall.name = "Hall"
	_add(EarshotLevel.new(), "Level", Vector3(1, 0.5, -2)).rotation_degrees.y = 90
	_add(EarshotListener.new(), "Ears", Vector3(0, 1.6, 1))
	var bell := EarshotSource.new()
	bell.category = "bells"
	bell.cone_enabled = true
	_add(bell, "Bell", Vector3(5, 1.6, 1))
	_add_still_geometry()
	_add_what_is_left_out()
	_add_navigation()
	var packed := PackedScene.new()
	packed.pack(_hall)
	_hall.free()
	DirAccess.make_dir_recursive_absolute(PROJECT.get_base_dir())
	ResourceSaver.save(packed, PATH)
	var hall := add_scene(PATH)
	await frames(2)

	for damaged: String in ["{\"format\": 1,", "{\"format\": 2, \"level\": {}}", "{\"format\": 1, \"level\": {}}"]:
		FileAccess.open(PROJECT, FileAccess.WRITE).store_string(damaged)
		var refusing := ProjectWriter.new()
		expect(not refusing.write(hall) and refusing.report[0].contains(PROJECT), "the refusal names the project")
		expect(FileAccess.get_file_as_string(PROJECT) == damaged, "a damaged project is kept")
	DirAccess.remove_absolute(PROJECT)
	expect(ProjectWriter.new().write(hall), "the project is written")


func _add_still_geometry() -> void:
	var shell := CSGBox3D.new()
	shell.size = Vector3(12.6, 4.6, 8.6)
	shell.material = _material("Old brick")
	var air := CSGBox3D.new()
	air.size = Vector3(12, 4, 8)
	air.material = shell.material
	air.operation = CSGShape3D.OPERATION_SUBTRACTION
	_add(air, "Air", Vector3.ZERO, _add(shell, "Shell", Vector3(0, 2, 0)))

	# In the scene's coordinates, the landmark is a slab of 1 by 4 by 3 m around (3, 2, 1).
	var mirror := _add(Node3D.new(), "Mirror", Vector3(1, 0, 0))
	mirror.scale.x = -1
	var turn := _add(Node3D.new(), "Turn", Vector3.ZERO, mirror)
	turn.basis = Basis(Vector3.UP, PI / 2).scaled(2 * Vector3.ONE)
	var landmark := _box(Vector3(1.5, 2, 0.5))
	landmark.material_override = _material("Märble \"white\"")
	_add(landmark, "Landmark", Vector3(-0.5, 1, -1), turn)

	var cube := BoxMesh.new()
	cube.material = _material("Oak")
	var grid := GridMap.new()
	grid.cell_size = Vector3.ONE
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, cube)
	grid.set_cell_item(Vector3i(0, 0, 0), 0)
	grid.set_cell_item(Vector3i(2, 0, 0), 0)
	_add(grid, "Grid", Vector3(-6, 0, -4))

	var benches := MultiMeshInstance3D.new()
	benches.multimesh = MultiMesh.new()
	benches.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	benches.multimesh.mesh = cube
	benches.multimesh.instance_count = 2
	benches.multimesh.buffer = [1, 0, 0, 0, 0, 1, 0, 0.5, 0, 0, 1, 0, 1, 0, 0, 2, 0, 1, 0, 0.5, 0, 0, 1, 0]
	_add(benches, "Benches", Vector3(-5, 0, 3))


func _add_what_is_left_out() -> void:
	_add(_box(), "Hidden").hide()
	_add(_box(), "Fern").add_to_group(&"earshot_left_out", true)
	var crate := RigidBody3D.new()
	crate.freeze = true
	_add(_box(), "Mesh", Vector3.ZERO, _add(crate, "Crate"))
	_add(_box(), "Mesh", Vector3.ZERO, _add(Node3D.new(), "Lift"))
	var rise := Animation.new()
	rise.track_set_path(rise.add_track(Animation.TYPE_VALUE), "Lift:position:y")
	var animations := AnimationPlayer.new()
	animations.add_animation_library("", AnimationLibrary.new())
	animations.get_animation_library("").add_animation("rise", rise)
	_hall.add_child(animations)
	animations.owner = _hall
	var door := EarshotDoor.new()
	_add(door, "Gate", Vector3(-2, 1.05, 0))
	door.motion = EarshotDoor.Motion.SLIDING
	door.leaf = _add(_box(), "Leaf", Vector3.ZERO, door)


func _add_navigation() -> void:
	var region := NavigationRegion3D.new()
	region.navigation_mesh = NavigationMesh.new()
	region.navigation_mesh.vertices = [Vector3(-1, 0, -1), Vector3(2, 0, -1), Vector3(2, 0, 3), Vector3(-1, 0, 3)]
	region.navigation_mesh.add_polygon([0, 1, 2, 3])
	_add(region, "Navigation")


func _add(node: Node3D, name: String, position := Vector3.ZERO, parent: Node = _hall) -> Node3D:
	node.name = name
	node.position = position
	parent.add_child(node)
	node.owner = _hall
	return node


func _box(size := Vector3.ONE) -> MeshInstance3D:
	var mesh := BoxMesh.new()
	mesh.size = size
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	return instance


func _material(name: String) -> Material:
	var material := StandardMaterial3D.new()
	material.resource_name = name
	return material
