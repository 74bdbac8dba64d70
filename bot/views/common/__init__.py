"""What screens of every kind are made of."""
