"""Files that come from people or go to them: decks, spreadsheets and pictures."""
