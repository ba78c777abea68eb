"""One module for each skill, which lists it in `SKILLS`. The course finds them by itself."""
