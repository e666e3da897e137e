"""Reading results from a spreadsheet or a form, and asking where there is more than one reading."""
