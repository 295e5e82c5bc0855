"""What `scripts/keep_release.py` kept of each release. None of those files may ever change."""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

RELEASES = sorted(each.parent for each in Path(__file__).parent.glob("*/database.sql.gz"))
EXPORTS = [file for release in RELEASES for file in sorted(release.glob("*.json.gz"))]


def unpack(release, database):
    with closing(sqlite3.connect(database)) as connection:
        dump = gzip.decompress((release / "database.sql.gz").read_bytes())
        connection.executescript(dump.decode())
    return str(database)


def contents_of(release):
    return json.loads((release / "contents.json").read_text("utf-8"))


def rows_of(file):
    """Everything in a SQLite file, whatever the order of its rows or the spacing of its JSON."""
    with closing(sqlite3.connect(file, detect_types=sqlite3.PARSE_DECLTYPES)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {n: sorted(connection.execute(f'SELECT * FROM "{n}"'), key=repr) for (n,) in names}


sqlite3.register_converter("JSON", lambda stored: ("JSON", json.loads(stored)))
