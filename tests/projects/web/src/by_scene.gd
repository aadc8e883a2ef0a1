extends Node

var limit: int = 10
