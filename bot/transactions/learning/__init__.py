"""Practice, decks and what each student knows."""
