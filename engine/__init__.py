"""The games and everything they stand on. Nothing in here knows about Discord."""
