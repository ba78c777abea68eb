"""Reading the house's manual."""
