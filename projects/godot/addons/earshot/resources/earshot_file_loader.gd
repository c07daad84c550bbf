@tool
class_name EarshotFileLoader
extends ResourceFormatLoader
## Lets Godot load bakes and render data as resources, and so also put them into an exported game.
##
## Godot registers this loader by itself, because the script has a class name.

const CLASSES: Dictionary[String, String] = {"bake": "EarshotBake", "render": "EarshotRenderData"}


func _get_recognized_extensions() -> PackedStringArray:
	return PackedStringArray(CLASSES.keys())


func _handles_type(type: StringName) -> bool:
	return type == &"Resource" or CLASSES.values().has(String(type))


func _get_resource_type(path: String) -> String:
	return "" if _get_resource_script_class(path).is_empty() else "Resource"


func _get_resource_script_class(path: String) -> String:
	return CLASSES.get(path.get_extension().to_lower(), "")


func _load(path: String, _original_path: String, _use_sub_threads: bool, _cache_mode: int) -> Variant:
	if not FileAccess.file_exists(path):
		return ERR_FILE_NOT_FOUND
	if _get_resource_script_class(path) == "EarshotBake":
		return EarshotBake.new()
	return EarshotRenderData.new()
