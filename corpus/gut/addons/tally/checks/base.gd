extends GutTest


func tally_of(amount: int) -> Tally:
	var tally := Tally.new()
	tally.add(amount)
	return tally
