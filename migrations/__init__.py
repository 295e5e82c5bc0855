"""Alembic migrations. They run at start, from `engine.store.database`."""
