"""The game: cards, rules, shoe, steps and payouts. Standard library only."""
