"""All that one WebSocket needs."""
