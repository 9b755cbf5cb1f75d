parameters: [runtime, workers]
