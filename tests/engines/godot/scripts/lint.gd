extends "test_script.gd"
## Compiles every script of the project. The test has made the warnings errors, and Godot prints those.


func run() -> void:
	print("Scripts: %d" % _compile("res://"))


func _compile(folder: String) -> int:
	var count := 0
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			var script: GDScript = load(folder.path_join(file))
			expect(script != null and script.can_instantiate(), "%s compiles" % file)
			count += 1
	for inner: String in DirAccess.get_directories_at(folder):
		count += _compile(folder.path_join(inner))
	return count
