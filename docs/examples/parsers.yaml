failed: error
