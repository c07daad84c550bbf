@tool
class_name EarshotBake
extends Resource
## A level's simulated acoustics: the file NAME.bake of Earshot's "game" export.
##
## The resource stands for its file. An [EarshotLevel] reads the contents on a loading thread.
