class_name Ship
extends Mover

signal sunk

var is_wreck: bool
var heading: Vector2 = Vector2.RIGHT
var hull: int = 10:
	set(value):
		const WHOLE: int = 10
		hull = clampi(value, 0, WHOLE)


func _init() -> void:
	sunk.connect(_on_sunk)


func step(delta: float) -> void:
	super(delta)
	position += heading.normalized() * delta


func gap_to(other: Variant) -> float:
	var gap: float = INF
	if is_instance_valid(other):
		gap = other.global_position.x
	return gap


func sink() -> void:
	sunk.emit()
	queue_free.call_deferred()


func _on_sunk() -> void:
	is_wreck = true


func _draw() -> void:
	draw_line(Vector2.ZERO, Vector2.UP, Color.WHITE)
