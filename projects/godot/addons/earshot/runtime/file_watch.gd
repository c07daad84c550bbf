@tool
extends RefCounted
## Notices when a property names another file, or when that file has been written again.

const INTERVAL_MS := 250
const MISSING := -1

var path := ""

var _modified_s := MISSING
var _next_look_ms := 0


## Returns true once for each change. A resource of null stands for no file.
func has_changed(resource: Resource) -> bool:
	var new_path := "" if resource == null else resource.resource_path
	if new_path == path and (path.is_empty() or Time.get_ticks_msec() < _next_look_ms):
		return false
	_next_look_ms = Time.get_ticks_msec() + INTERVAL_MS
	var modified_s := FileAccess.get_modified_time(new_path) if FileAccess.file_exists(new_path) else MISSING
	# File times count whole seconds, so a file of this very second could change again without getting a new time.
	var is_settled := modified_s != int(Time.get_unix_time_from_system())
	if new_path == path and (modified_s == _modified_s or modified_s == MISSING or not is_settled):
		return false
	path = new_path
	_modified_s = modified_s if is_settled else MISSING
	return true
