const STATE: String = "old"
