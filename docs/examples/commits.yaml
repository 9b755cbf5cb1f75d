runs: { by: commit, date: date }
