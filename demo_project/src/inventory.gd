class_name Inventory
extends RefCounted
## What the player carries.

enum Item { RUM, GRENADE }

const CAPACITY: int = 3

var _items: Array[Item] = []


func count(item: Item) -> int:
	return _items.count(item)


## Returns whether there was room.
func add(item: Item) -> bool:
	if _items.size() >= CAPACITY:
		return false
	_items.append(item)
	return true


## Returns whether there was one to take.
func take(item: Item) -> bool:
	if not _items.has(item):
		return false
	_items.erase(item)
	return true
