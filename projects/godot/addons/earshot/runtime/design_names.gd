@tool
extends RefCounted
## The names that the inspector offers. They come from the designs of the levels that the editor has loaded, so that a
## scene without a level of its own, such as an enemy's, has them too.

## The values are those of EarshotNameKind in the C API.
enum Kind { CATEGORIES, STATES, DOORS }

## The nodes in this group show names, and are refreshed when the names change.
const USERS := &"earshot_name_users"

## For each design's path, its list of names of each kind.
static var _by_design: Dictionary[String, Array] = {}


static func remember(design_path: String, world: EarshotNativeWorld, tree: SceneTree) -> void:
	_by_design[design_path] = Kind.values().map(world.names)
	tree.call_group(USERS, &"notify_property_list_changed")
	tree.call_group(USERS, &"update_configuration_warnings")


static func of(kind: Kind) -> PackedStringArray:
	var names := PackedStringArray()
	for lists: Array in _by_design.values():
		for name: String in lists[kind]:
			if not names.has(name):
				names.append(name)
	return names


## Returns true if a design has been loaded, and none has the name.
static func lacks(kind: Kind, name: String) -> bool:
	return not _by_design.is_empty() and not of(kind).has(name)


## Makes a text property offer the names as choices. Any other name can still be typed.
static func offer(kind: Kind, property: Dictionary) -> void:
	var choices := PackedStringArray()
	for name: String in of(kind):
		# Godot separates the choices with commas.
		if not name.contains(","):
			choices.append(name)
	property["hint"] = PROPERTY_HINT_ENUM_SUGGESTION
	property["hint_string"] = ",".join(choices)
