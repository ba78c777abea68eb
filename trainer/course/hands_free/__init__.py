"""The drill with real chips: it says a bet, waits, and says the payout. It stores nothing."""
