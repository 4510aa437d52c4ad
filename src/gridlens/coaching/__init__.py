"""Help for a player: checks, hints and explanations of a puzzle that has been read and solved."""
