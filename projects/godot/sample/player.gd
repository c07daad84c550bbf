extends CharacterBody3D
## Walks with WASD and looks with the mouse. A ray under the body carries it up and down steps.

const SPEED_M_S := 3.0
const TURN_RAD_PER_PIXEL := 0.003

@onready var _head: Node3D = $Head


func _physics_process(delta: float) -> void:
	var wish := Vector3(_axis(KEY_A, KEY_D), 0, _axis(KEY_W, KEY_S)).normalized()
	var fall := Vector3.ZERO if is_on_floor() else Vector3(0, velocity.y, 0) + get_gravity() * delta
	velocity = basis * wish * SPEED_M_S + fall
	move_and_slide()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		var motion: InputEventMouseMotion = event
		rotate_y(-motion.screen_relative.x * TURN_RAD_PER_PIXEL)
		_head.rotation.x = clampf(_head.rotation.x - motion.screen_relative.y * TURN_RAD_PER_PIXEL, -1.5, 1.5)


static func _axis(negative: Key, positive: Key) -> float:
	return float(Input.is_physical_key_pressed(positive)) - float(Input.is_physical_key_pressed(negative))
