"""Everything Discord: a cog for each game, the cogs that all games share, and their kit."""
