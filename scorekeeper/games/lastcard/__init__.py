"""Reads and scores the rounds of Last Card, and puts its rules into words."""
