static func limit() -> int:
	return 10
