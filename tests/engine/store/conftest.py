from tests.databases import either_database

__all__ = ["either_database"]
