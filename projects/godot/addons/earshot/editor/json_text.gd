@tool
extends RefCounted
## Writes JSON in the layout of Earshot's own files, with one property on each line.
##
## Godot reads every JSON number as a float. Whole numbers are written as integers again, because some keys need that.

const LARGEST_EXACT_INTEGER := 2.0 ** 53


static func of(value: Variant, indent := "") -> String:
	var inner := indent + "  "
	var items := PackedStringArray()
	if value is Dictionary:
		var object: Dictionary = value
		for key: String in object:
			items.append("%s%s: %s" % [inner, of(key), of(object[key], inner)])
		return "{}" if items.is_empty() else "{\n%s\n%s}" % [",\n".join(items), indent]
	if value is Array:
		var list: Array = value
		for item: Variant in list:
			items.append(of(item, inner))
		if list.any(func(item: Variant) -> bool: return item is Dictionary or item is Array):
			return "[\n%s%s\n%s]" % [inner, (",\n" + inner).join(items), indent]
		return "[%s]" % ", ".join(items)
	if value is float:
		var number: float = value
		if number == floorf(number) and absf(number) < LARGEST_EXACT_INTEGER:
			return str(int(number))
	return JSON.stringify(value, "", false, true)
