"""A course to reuse: what a class had, with its dates counted from its start."""
