extends Node
## An autoload that the project names by its `uid://`.

var is_hard: bool = true
