"""Paying each kind of stake."""
