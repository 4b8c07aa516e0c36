"""Pictures and print-outs. Pillow and the fonts load slowly, so routes import these on first use."""
