extends Node

var process_id: int = OS.get_process_id()
var visitors: Array[String]
