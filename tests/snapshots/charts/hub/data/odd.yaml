loss: { lost: lost, of: sent }
columns:
  gain_pct: { better: higher }
