"""What every game is made of: actions, events, refusals, dice, house rules and names."""
