"""Builds the world's provinces from Natural Earth. docs/world.md says how to run it."""
