parameters: [level]
