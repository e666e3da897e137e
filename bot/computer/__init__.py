"""Draw odds and computer players, which see one seat's view and nothing else."""
