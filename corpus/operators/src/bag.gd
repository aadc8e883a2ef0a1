class_name Bag

var items: Array[String] = ["rope"]


func share(coins: float, limit: int) -> int:
	return mini(floori(absf(coins)), limit)


func take(item: String) -> void:
	print("taking ", item)
	items.push_back(item)


func has_key() -> bool:
	return items.any(_is_key)


func contents() -> Array[String]:
	return items.duplicate()


# mutiny: ignore-function only the menu shows it
func title() -> String:
	return items.front()


func _is_key(item: String) -> bool:
	return item.ends_with("key")
