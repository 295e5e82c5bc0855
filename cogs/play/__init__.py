"""`/play`: the games side by side, and the shortest way into one."""
