"""Practice, and what each student knows."""
