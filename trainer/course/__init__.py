"""The course: practice, progress and the material that instructors add."""
