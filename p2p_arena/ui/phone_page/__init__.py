"""The page that makes a phone a controller, and the QR code that leads to it."""
