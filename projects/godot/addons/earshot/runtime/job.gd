@tool
extends RefCounted
## Runs one function on a worker thread. The owner must call [method finish] before it lets go of the job.

var _task: int


func _init(work: Callable) -> void:
	_task = WorkerThreadPool.add_task(work, false, "Earshot")


func is_done() -> bool:
	return WorkerThreadPool.is_task_completed(_task)


## Waits for the function to return.
func finish() -> void:
	WorkerThreadPool.wait_for_task_completion(_task)
