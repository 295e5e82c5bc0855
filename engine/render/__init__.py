"""Drawing: the theme, cached sprites, graph layout and charts. Runs in worker processes."""
