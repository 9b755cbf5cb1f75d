host: bench-1
recipe: Five rounds
