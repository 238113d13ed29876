"""What the tables share: building and running programs, and printing Markdown."""
