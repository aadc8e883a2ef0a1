class_name Harbour


static func prepare(dock: Dock) -> void:
	await dock.open()
	await dock.close()
