"""The studies behind docs/findings.md, one for each question that a game's authors left open."""
