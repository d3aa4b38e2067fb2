"""LogitBoost, for SimpleLogistic and LMT."""
