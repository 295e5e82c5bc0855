"""The database: its rows, its connections and its queries."""
