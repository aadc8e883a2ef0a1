class_name Purse

var coins: int


func earn(amount: int) -> void:
	coins += amount


func can_pay(price: int) -> bool:
	return coins >= price


func is_empty() -> bool:
	return not coins
