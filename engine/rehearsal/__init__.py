"""Many games between computer players, to learn what a house rule does."""
