"""Building the Lambda bundle and deploying it."""
