"""The shop's help centre: Markdown files in `LANGUAGE/help/`, cut into sections and searched."""
