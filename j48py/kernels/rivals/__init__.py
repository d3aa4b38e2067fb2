"""The loops of the schemes that J48 is compared with: one file for each."""
