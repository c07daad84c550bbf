@tool
extends RefCounted
## Passes on the native library's errors and warnings. Each function reads the latest call of its own thread.

## The library is given bytes, so its messages start with one of these in place of a file's name.
const STAND_INS: Array[String] = ["the design in memory: ", "the reader's bake: ", "the render data: "]


## Returns the library's message about [param subject], or an empty string if there is no message.
static func message(subject: String) -> String:
	var text := EarshotNativeMessage.new().text()
	for stand_in: String in STAND_INS:
		text = text.trim_prefix(stand_in)
	return "" if text.is_empty() else "%s: %s" % [subject, text]


## Prints the library's message as an error if the call failed, and otherwise as a warning. Returns [param is_ok].
static func outcome(is_ok: bool, subject: String) -> bool:
	var text := message(subject)
	if not is_ok:
		push_error("Earshot: " + text)
	elif not text.is_empty():
		push_warning("Earshot: " + text)
	return is_ok
