"""One module for each table of docs/reference/speed.md."""
