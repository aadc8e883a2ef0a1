class_name Mover
extends Node2D

var steps: int


func step(_delta: float) -> void:
	steps += 1
