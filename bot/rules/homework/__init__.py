"""What homework asks for, when it is due, and what a student's work comes to."""
