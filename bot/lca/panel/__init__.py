"""The GM's private panel, from which a whole film is run by buttons and forms."""
