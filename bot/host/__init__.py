"""The `mathclub` command, and whatever else is for the person who runs it."""
