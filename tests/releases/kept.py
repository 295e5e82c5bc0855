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
