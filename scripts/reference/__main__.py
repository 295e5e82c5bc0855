"""Writes them."""

from scripts.reference import pages

for path, text in pages().items():
    path.write_text(text, "utf-8", newline="\n")
