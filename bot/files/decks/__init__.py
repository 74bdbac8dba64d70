"""Reading a teacher's file of cards: into cells, then rows, then columns, and last into cards."""
