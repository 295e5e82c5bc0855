"""`/cthulhu`: its commands, the turn panel, secret choices and the companion."""
