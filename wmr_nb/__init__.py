"""Combine classifiers, annotators and judges by weighted voting."""

__version__ = "0.1.0"
