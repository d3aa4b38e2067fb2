"""The sums behind an evaluation."""
