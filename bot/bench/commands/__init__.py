"""`backlot bench commands`: what every command and control costs, on two sizes of server."""
