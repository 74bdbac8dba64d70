"""A class, its roster and its lesson."""
