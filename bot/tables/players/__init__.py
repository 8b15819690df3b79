"""Who plays each seat, under what name, and with what standing orders."""
