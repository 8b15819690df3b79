"""A game's one result: working it out, rating it, telling it and correcting it."""
