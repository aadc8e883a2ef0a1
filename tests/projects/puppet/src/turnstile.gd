class_name Turnstile


static func is_open() -> bool:
	return true
