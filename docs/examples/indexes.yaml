columns:
  recall: { better: higher }
