"""Results and score sheets from spreadsheets, checked as if they had been typed."""
