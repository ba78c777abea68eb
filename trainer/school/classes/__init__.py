"""Classes, their rules, and how trainees join them."""
