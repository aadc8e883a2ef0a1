class_name WindowsText


static func is_longer(word: String, limit: int) -> bool:
	return (
		"é😀".path_join(word).length() > limit
		and word != "😀"
	)
