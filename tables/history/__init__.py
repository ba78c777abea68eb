"""Each player's finished rounds: the list, the replay and the downloads."""
