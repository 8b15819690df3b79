"""What `/stats` tells: leaderboards, and two people compared."""
