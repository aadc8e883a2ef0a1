class_name Failing
## Only a test that always fails reaches it. A new script error in that test still counts.


static func is_over(value: int, limit: int) -> bool:
	return value > limit


static func name_of(node: Node) -> String:
	if not node:
		return ""
	return node.name
