"""State in, message out, and the paths by which messages reach Discord."""
