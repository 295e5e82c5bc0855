"""Intrigue: Influence inside crews, cliques and conspiracies."""
