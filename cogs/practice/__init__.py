"""Practice against computer players, by DM."""
