"""State or an event in, a message out. Nothing here waits, or reads the database."""
