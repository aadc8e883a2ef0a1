const LIMIT := 10
