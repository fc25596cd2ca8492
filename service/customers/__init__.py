"""Who is asking, what they may send, and erasing what they sent."""
