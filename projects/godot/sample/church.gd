extends Node3D
## A walk through the demo church. This script loads the bake, and handles the keys that are not for walking.

const Player := preload("player.gd")
const SwingingLeaf := preload("swinging_leaf.gd")

const STEM := "res://acoustics/church"
const REACH_M := 4.0
const HELICOPTER_SPEED_M_S := 6.0
const KEYS := """WASD: walk    Mouse: look    Esc: free the mouse    E: open or shut a door    C: clap
F: game state "fight" (%s)    H: headphones (%s)    G: probes and arrival directions"""
const NO_BAKE := """The church has no bake yet, so its walls do not affect the sound.
Run these commands in the sample's folder. The game loads the bake as soon as it is there.

earshot-cli bake church/church.earshot --quality draft
earshot-cli export church/church.earshot --target game -o acoustics"""

var _problem := ""

@onready var _acoustics: EarshotScene = $Acoustics
@onready var _level: EarshotLevel = $Level
@onready var _player: Player = $Player
@onready var _clap: EarshotSource = $Player/Head/Clap
@onready var _flight: PathFollow3D = $Route/Flight
@onready var _porch: SwingingLeaf = $Porch/Leaf
@onready var _chapel: SwingingLeaf = $ChapelDoor/Leaf
@onready var _keys: Label = $Keys
@onready var _notice: Label = $Notice


func _ready() -> void:
	var building: MeshInstance3D = $Building
	building.create_trimesh_collision()
	for source: EarshotSource in [$Voice, $Rain, $Route/Flight/Helicopter]:
		source.stream.set(&"loop", true)
		source.play()
	_level.load_failed.connect(func(message: String) -> void: _problem = message)
	_level.loaded.connect(func() -> void: _problem = "")
	_look_for_bake()
	# The doors take the pose in which they start as shut, so they are opened only now.
	_porch.is_open = true
	_chapel.is_open = true


func _process(delta: float) -> void:
	_flight.progress += HELICOPTER_SPEED_M_S * delta
	_keys.text = KEYS % [_on_or_off(_acoustics.is_state_on("fight")),
			_on_or_off(_acoustics.output == EarshotScene.Output.HEADPHONES)]
	if _level.bake == null:
		_notice.text = NO_BAKE
	elif _problem.is_empty() and not _acoustics.is_loaded():
		_notice.text = "Loading the acoustics..."
	else:
		_notice.text = _problem


func _unhandled_key_input(event: InputEvent) -> void:
	var key: InputEventKey = event
	if not key.pressed or key.echo:
		return
	match key.keycode:
		KEY_C:
			_clap.play()
		KEY_E:
			for leaf: SwingingLeaf in [_porch, _chapel]:
				if leaf.global_position.distance_to(_player.global_position) < REACH_M:
					leaf.is_open = not leaf.is_open
		KEY_F:
			var is_fight := not _acoustics.is_state_on("fight")
			_acoustics.set_state("fight", is_fight)
			# The design shuts the porch during a fight, so the leaf shuts with it.
			_porch.is_open = not is_fight
		KEY_G:
			_acoustics.show_arrivals = not _acoustics.show_arrivals
			_level.show_probes = _acoustics.show_arrivals
		KEY_H:
			var has_speakers := _acoustics.output == EarshotScene.Output.SPEAKERS
			_acoustics.output = EarshotScene.Output.HEADPHONES if has_speakers else EarshotScene.Output.SPEAKERS


## A game would choose these files in the inspector. The sample comes without them, and a scene that names a missing
## file cannot be opened.
func _look_for_bake() -> void:
	if _level.bake != null:
		return
	if [STEM + ".bake", STEM + ".design.json", STEM + ".render"].all(FileAccess.file_exists):
		_level.bake = load(STEM + ".bake")
		_level.design = load(STEM + ".design.json")
		_level.render_data = load(STEM + ".render")


static func _on_or_off(is_on: bool) -> String:
	return "on" if is_on else "off"
