"""Every benchmark, and the fake Discord that some of them run the bot against."""
