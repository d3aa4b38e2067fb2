"""The HTML, style sheet and scripts of a page."""
