"""What `browser.py` plays. Each scene gets a new visitor and a new copy of the site."""
