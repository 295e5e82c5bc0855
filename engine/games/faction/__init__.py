"""Faction: two parties gerrymander a state."""
