"""Reading players' results from a spreadsheet or from typed text.

A figure is a number in a cell. A reading is one way to interpret a table's columns, and the manager
is asked when more than one is possible.
"""
