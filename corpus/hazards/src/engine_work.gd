class_name EngineWork
extends Node
## Needs the engine's thread pool, its physics and its timers.

var armed: bool


func doubled(values: Array[int]) -> Array[int]:
	var work: Callable = func(i: int) -> void:
		OS.delay_msec(20)
		values[i] *= 2
	WorkerThreadPool.wait_for_group_task_completion(
		WorkerThreadPool.add_group_task(work, values.size())
	)
	return values


func zone() -> Area2D:
	var area: Area2D = Area2D.new()
	var shape: CollisionShape2D = CollisionShape2D.new()
	shape.shape = CircleShape2D.new()
	area.add_child(shape)
	add_child(area)
	return area


func arm(seconds: float) -> void:
	await get_tree().create_timer(seconds).timeout
	armed = true
