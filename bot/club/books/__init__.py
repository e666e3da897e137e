"""The bank, bars, forgetting, hand histories and exports."""
