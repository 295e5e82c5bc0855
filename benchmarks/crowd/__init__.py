"""People who play all six games through the stand-in for Discord."""
