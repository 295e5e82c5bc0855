"""Realms: peoples rise, conquer and decline on a map too small for them."""
