"""`/game find`: the queue of people who want a game, and the tables that it opens."""
