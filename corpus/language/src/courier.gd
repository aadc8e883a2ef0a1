class_name Courier
## Its work runs only on another thread.


static func deliver(a: int, b: int) -> int:
	var thread: Thread = Thread.new()
	thread.start(_work.bind(a, b))
	return thread.wait_to_finish()


static func _work(a: int, b: int) -> int:
	return a * b
