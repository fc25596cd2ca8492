"""HTTP: the chat API, the widget and the console."""
