"""The barometer: how often each situation happens, counted from the marks that are stored anyway."""
