"""Getting messages that answer no interaction to Discord, and keeping them up."""
