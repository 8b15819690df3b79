"""The real bot in a Discord simulated by SimCord, and a page on which to play it.

SimCord has a page of its own, made for inspecting a message. It refuses a tap that meets a tick of
the clock, keeps a select's old values after an edit, and shows neither DMs nor threads.
"""
