"""Cthulhu 2210: a war for Earth, its seas and the Moon, while cults spread beneath it."""
