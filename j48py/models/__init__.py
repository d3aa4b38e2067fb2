"""What users train. Each scheme has a module, and an entry in `registry`."""
