exec "${GODOT:-godot}" --headless -s check.gd
