"""Tables: the one path that every action takes, from a person or a computer to the outbox."""
