"""The whole truth of a game of Imperium, by topic."""
