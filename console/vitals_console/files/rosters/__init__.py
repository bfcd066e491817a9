"""Rosters and stat blocks, from the bytes of a file to characters in an encounter.

`sources` reads a workbook, Markdown or delimited text into sheets of rows. `grid` finds the
roster among them, and `columns` decides what each column means. `rows` turns a row into fields,
`blocks` does the same for a stat block, and `intake` adds them all and reports what it did.
"""
