@tool
extends RefCounted
## Passes on the native library's errors and warnings. Each function reads the latest call of its own thread.


## Returns the library's message about [param subject], or an empty string if there is no message.
static func message(subject: String) -> String:
	var text := EarshotNativeMessage.new().text()
	return "" if text.is_empty() else "%s: %s" % [subject, text]


## Prints the library's message as an error if the call failed, and otherwise as a warning. Returns [param is_ok].
static func outcome(is_ok: bool, subject: String) -> bool:
	var text := message(subject)
	if not is_ok:
		push_error("Earshot: " + text)
	elif not text.is_empty():
		push_warning("Earshot: " + text)
	return is_ok
