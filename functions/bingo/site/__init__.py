"""The content, the templates and the static build."""
