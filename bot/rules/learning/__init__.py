"""What a student's answers add up to: levels, practice and progress."""
