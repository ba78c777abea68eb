"""The ledger of play chips. It knows nothing of blackjack."""
