## No test loads this script. Godot rejects one of its mutants all the same.

const TITLE: String = "Sir" + " Robin"
