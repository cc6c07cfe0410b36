"""Measures the anchors of the ratings, fits their parameters, and checks their predictions."""
