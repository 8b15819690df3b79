"""`backlot bench long`: what a game costs at ten times its usual length."""
