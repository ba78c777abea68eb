"""The illustrated guide to the game, made from any rule set."""
