"""The story of a game, to keep: an animation of its maps, and a page with every step."""
