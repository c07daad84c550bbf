extends AudioStreamPlayback
## Holds Godot's audio thread at the start of each block until the game has run one frame. The game then follows the
## audio clock exactly, however busy the machine is.

var _block_begun := Semaphore.new()
var _frame_ended := Semaphore.new()
var _is_pacing := true


class Stream extends AudioStream:
	var playback: AudioStreamPlayback

	func _instantiate_playback() -> AudioStreamPlayback:
		return playback


## Returns a player that must be put in the tree.
func make_player() -> AudioStreamPlayer:
	var stream := Stream.new()
	stream.playback = self
	var player := AudioStreamPlayer.new()
	player.stream = stream
	# A script cannot write to the buffer, which still holds another player's samples.
	player.volume_linear = 0
	player.autoplay = true
	return player


func wait_for_block() -> void:
	_block_begun.wait()


func release_block() -> void:
	_frame_ended.post()


## Releases the last block. The playback then ends.
func release_for_good() -> void:
	_is_pacing = false
	_frame_ended.post()


func _mix(_buffer: int, _rate_scale: float, frames: int) -> int:
	_block_begun.post()
	_frame_ended.wait()
	return frames if _is_pacing else 0


func _start(_from_pos: float) -> void:
	pass


func _stop() -> void:
	pass


func _is_playing() -> bool:
	return _is_pacing
