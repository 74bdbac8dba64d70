"""Taking commands, taps and forms in, and answering them."""
