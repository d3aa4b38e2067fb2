"""CSV files, and the sheets that are read as such. Nothing outside this package guesses at a file's meaning.

`reader` takes the steps in turn: `layout` finds the separator and the header, `rows` scans the cells, `types` gives
each column its type by the spellings in `shown`, and `totals` finds the rows that are no data.
"""
