@tool
class_name EarshotRenderData
extends Resource
## The filters for headphones and a design's recorded reverbs: the file NAME.render of Earshot's "game" export.
##
## The resource stands for its file. The [EarshotScene] reads the contents on a loading thread.
