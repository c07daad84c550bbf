extends AnimatableBody3D
## A door's leaf, which swings about its own Y axis. It knows nothing of Earshot: the EarshotDoor watches it.

const SPEED_RAD_S := 1.2

var is_open := false


func _physics_process(delta: float) -> void:
	rotation.y = move_toward(rotation.y, PI / 2 if is_open else 0.0, SPEED_RAD_S * delta)
