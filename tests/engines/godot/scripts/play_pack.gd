extends "keep_script.gd"
## Plays the keep from an exported pack.


func run() -> void:
	await open_keep()
	expect(level.get_probes().size() > 0, "the bake is in the pack")
	print("Decay: %f" % heard("decay_s"))
	acoustics.output = EarshotScene.Output.HEADPHONES
	await acoustics.output_started
	expect(await settled_db() > -40, "the render data is in the pack")
