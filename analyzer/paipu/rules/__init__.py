"""What is legal. Nothing here knows about logs."""
