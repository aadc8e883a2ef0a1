class_name ByName

const LIMIT: int = 10
