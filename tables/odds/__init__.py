"""Exact odds, by enumeration over a finite shoe. NumPy, and no Django.

This is the one second statement of the rules; tests hold it to the engine.
"""
